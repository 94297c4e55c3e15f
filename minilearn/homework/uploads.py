"""From a course site's download to the text of each student's files. Zips are read in memory."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

MOST_BYTES = 100_000_000  # for one upload, unpacked; a kit has about a thousandth of this
MOST_NESTING = 3  # zips within zips

# What a site puts before the name of a student's file. Each pattern's group names the student.
MOODLE = r"(.+?)_assignsubmission_[a-z]+_?"
CANVAS = r"((?:.*?_)??(?:anon_[A-Za-z0-9]+|\d+))_(?:\d+_|(?=(?:text|link)\.html$))"
PREFIX = re.compile(f"{MOODLE}|{CANVAS}")
GRADESCOPE = "submission_metadata.yml"  # beside the folders submission_123 of an export

WORTH_READING = re.compile(r"(?i)(\.py|\.zip|homework\.json|(answers|assignment).*\.(md|txt))$")
MAY_BE_WORK = re.compile(r"(?i)\.(py|ipynb|zip|rar|7z|tar|gz|tgz)(\.txt)?$")
NOT_THEIRS = re.compile(r"\.[^.].*|__MACOSX|__pycache__|site-packages")  # a folder or a file
DRAFT = re.compile(r"(?i)(?<![a-z])(old|bak|backups?|drafts?)(?![a-z])")

Opener = Callable[[], IO[bytes]]


class Upload:
    """What one student handed in: the text of each file that matters, by its path."""

    def __init__(self, name: str, paths: list[Path]):
        self.name = name
        self.id = site_number(paths[0].name) if paths else ""
        self.files: dict[PurePosixPath, str] = {}
        self.unread: list[PurePosixPath] = []  # files that may hold work, such as notebooks
        self.problems: list[str] = []
        self.room = MOST_BYTES
        for path in paths:
            for inner, opener in files_in(path):
                self.read(inner, opener, nesting=0)

    def read(self, path: PurePosixPath, opener: Opener, nesting: int) -> None:
        if any(map(NOT_THEIRS.fullmatch, path.parts)):
            return
        if not WORTH_READING.search(path.name) or (is_zip(path) and nesting == MOST_NESTING):
            self.unread += [path] if MAY_BE_WORK.search(path.name) else []
            return
        try:
            with opener() as file:
                if not is_zip(path):
                    self.files[prefix_as_folder(path)] = decode(self.take(file))
                else:
                    archive = zipfile.ZipFile(io.BytesIO(self.take(file)) if nesting else file)
                    for member in archive.infolist():
                        inner = path / member.filename.replace("\\", "/").lstrip("/")
                        self.read(inner, partial(archive.open, member), nesting + 1)
        except Exception as error:  # each way of compressing has errors of its own
            self.unread.append(path)
            self.problems.append(f"cannot read {path} ({error})")

    def take(self, file: IO[bytes]) -> bytes:
        data = file.read(self.room + 1)
        if len(data) > self.room:
            self.room = 0
            raise ValueError(f"the upload unpacks to over {MOST_BYTES:,} bytes")
        self.room -= len(data)
        return data

    def outermost(self, pattern: str) -> str:
        """The text of the outermost file of such a name, drafts last, or ''."""
        paths = [path for path in self.files if re.fullmatch(pattern, path.name, re.IGNORECASE)]
        paths.sort(key=lambda path: (is_draft(path), len(path.parts)))
        return self.files[paths[0]] if paths else ""


def gather(paths: list[Path]) -> tuple[list[Upload], list[Path]]:
    """One upload for each student, and the paths that are nobody's."""
    groups: dict[Path, list[Path]] = {}
    strays = []
    for path in chain.from_iterable(map(unwrapped, paths)):
        prefix = PREFIX.match(path.name)
        if prefix and (prefix[1] or path.is_file()):
            key = path.parent / (prefix[1] or prefix[2])
            # Canvas numbers each file anew, so hw_1_2_a.zip and hw_1_2_b.zip are two students'.
            alike = [other for other in groups.get(key, []) if other.name.startswith(prefix[0])]
            is_second_zip = prefix[2] and is_zip(path) and any(map(is_zip, alike))
            groups.setdefault(path if is_second_zip else key, []).append(path)
        elif NOT_THEIRS.fullmatch(path.name) or not (
            path.is_dir() or MAY_BE_WORK.search(path.name)
        ):
            strays.append(path)
        else:
            groups.setdefault(path, []).append(path)

    labels = [key if len(group) > 1 else group[0] for key, group in groups.items()]
    names = [label.name or label.resolve().name for label in labels]
    if len(set(names)) < len(names):
        names = list(map(str, labels))
    return list(map(Upload, names, groups.values())), strays


def unwrapped(path: Path) -> list[Path]:
    return sorted(path.iterdir()) if (path / GRADESCOPE).is_file() else [path]


def site_number(name: str) -> str:
    """The number by which a site knows whose file or folder this is, or ''."""
    if prefix := PREFIX.match(name):
        return "".join(re.findall(r"_(\d+)$", prefix[1] or prefix[2]))
    return "".join(re.findall(r"^submission_(\d+)$", name))


def files_in(path: Path) -> Iterator[tuple[PurePosixPath, Opener]]:
    if path.is_file():
        yield PurePosixPath(path.name), partial(io.FileIO, path)
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not NOT_THEIRS.fullmatch(name))
        for file in filter(Path.is_file, [Path(folder, name) for name in sorted(names)]):
            yield PurePosixPath(*file.relative_to(path).parts), partial(io.FileIO, file)


def is_zip(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip"


def is_draft(path: PurePosixPath) -> bool:
    return bool(DRAFT.search(str(path)))


def prefix_as_folder(path: PurePosixPath) -> PurePosixPath:
    """name_1_2_metrics.py becomes name_1/metrics.py."""
    if prefix := PREFIX.match(path.name):
        return path.parent / (prefix[1] or prefix[2]) / path.name[prefix.end() :]
    return path


def decode(data: bytes) -> str:
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read()
