"""The formats of kit. A format is its key: the tasks, the solved package, and the tests.

Today's key is cut from the source. Each earlier one is stored whole in project/formats, so no
change to the library can change its marks.
"""

import json
import re
import zipfile
from functools import cache
from typing import NamedTuple

from .kit import PROJECT, kit_files
from .manifest import MANIFEST
from .tasks import TASKS, Task

LANDMARK = re.compile(r"from \.[\w.]*|def \w+|class \w+\(\w*")


class Format(NamedTuple):
    number: int
    tasks: list[Task]
    key: dict[str, str]  # text, by its path in a kit

    def tasks_among(self, wanted: list[Task]) -> list[Task]:
        """This format's own version of each wanted task that it has, at the wanted points."""
        points = {task.name: task.points for task in wanted}
        return [t._replace(points=points[t.name]) for t in self.tasks if t.name in points]


@cache
def all_formats() -> list[Format]:
    keys = [kit_files(list(TASKS), solved=True)]
    for path in (PROJECT / "formats").glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            keys.append({name: archive.read(name).decode() for name in archive.namelist()})
    manifests = [json.loads(key[MANIFEST]) for key in keys]
    return [
        Format(manifest["format"], [Task(**entry) for entry in manifest["tasks"]], key)
        for manifest, key in zip(manifests, keys, strict=True)
    ]


def recognise(files: dict[str, str]) -> Format:
    """The newest format that has most of these files' imports and definitions.

    homework.json would say, but it may be missing, or edited.
    """

    def shared(kit: Format) -> int:
        return sum(
            len(set(LANDMARK.findall(text)) & set(LANDMARK.findall(kit.key.get(file, ""))))
            for file, text in files.items()
        )

    return max(all_formats(), key=lambda kit: (shared(kit), kit.number))
