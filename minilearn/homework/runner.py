"""Runs the tasks' tests on one student's code: python -m minilearn.homework.runner DIR TASK...

DIR holds three folders: the student's work, its changed files as they were given, and the key.

A test passes if it passes in either of two ways. First the key's code stands in for each other
task that has not passed, so that one mistake costs one task. Then the student's code runs as it is,
so that a stand-in never costs anything. A leak gets no second try: another mistake could hide it.
"""

import faulthandler
import importlib
import json
import os
import sys
import warnings
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from .diagnosis import Result, diagnose, set_rules, time_limit
from .grader import LOG, read_log
from .loading import Importer
from .manifest import MANIFEST
from .tasks import Task

EXAMPLES = 25  # more than a kit draws, so that its answers cannot be looked up
SECONDS = 8  # for each test; a kit allows less, for fewer examples
SECONDS_AGAIN = 0.5  # for the second try of a fixed example, amid code known to be wrong
MOST_MEMORY = 2**29  # bytes; the key needs a fifth of this, and Gradescope allows 768 MB
PATIENCE = 30  # seconds on the clock for one test, for code that sleeps or cannot be interrupted
STDERR = 2  # by its number, since a student's code may replace sys.stderr


class Runner:
    def __init__(self, root: Path):
        self.root = root
        manifest = json.loads((root / "key" / MANIFEST).read_bytes())
        self.tasks = [Task(**entry) for entry in manifest["tasks"]]
        self.ours = definitions(root / "key", self.tasks)

        self.importer = Importer(root / "work", root / "given", self.record_fault)
        sys.meta_path.insert(0, self.importer)
        with time_limit(SECONDS):
            self.theirs = definitions(root / "work", self.tasks)
        sys.path.insert(0, str(root / "key" / "tests"))

    def run(self, task: Task) -> None:
        earlier = read_log(self.root)
        if any(result.task == task.name for result in earlier):  # in an earlier process
            return
        passed = {r.task for r in earlier} - {r.task for r in earlier if r.outcome != "passed"}
        unproven = [other for other in self.tasks if other != task and other.name not in passed]
        stuck = {r.task for r in earlier if r.outcome in ("over limit", "crashed")}
        unusable = [other for other in unproven if other.name in stuck]

        module = importlib.import_module(f"test_{task.name}")
        self.importer.modules.append(module)
        own_outcome = ""
        for name in [name for name in vars(module) if name.startswith("test_")]:
            test = getattr(module, name)
            self.record(Result(task.name, name, "crashed"))  # which stands, if no result follows
            outcome, message = self.attempt(test, unproven, SECONDS)
            if outcome not in ("passed", "leak") and "over limit" not in (outcome, own_outcome):
                seconds = SECONDS if hasattr(test, "hypothesis") else SECONDS_AGAIN
                own_outcome, _ = self.attempt(test, unusable, seconds)
                outcome = "passed" if own_outcome == "passed" else outcome
            self.record(Result(task.name, name, outcome, message))
            if outcome == "over limit":
                sys.exit()  # the next task gets a new process, and all of its memory

    def attempt(self, test: Any, stand_ins: list[Task], seconds: float) -> tuple[str, str]:
        faulthandler.dump_traceback_later(PATIENCE, file=STDERR, exit=True)
        swaps = {
            id(theirs): ours
            for task in stand_ins
            for theirs, ours in zip(self.theirs[task.name], self.ours[task.name], strict=True)
        }
        with ExitStack() as undo:
            for names in map(vars, self.importer.modules):
                theirs = {name: value for name, value in names.items() if id(value) in swaps}
                names.update({name: swaps[id(value)] for name, value in theirs.items()})
                undo.callback(names.update, theirs)
            try:
                with time_limit(seconds):
                    test()
            except BaseException as error:
                return diagnose(error, self.root / "work", test)
        return "passed", ""

    def record_fault(self, file: str, error: BaseException) -> None:
        self.record(Result("", "", f"fault in {file}", diagnose(error, self.root / "work")[1]))

    def record(self, result: Result) -> None:
        with (self.root / LOG).open("a", encoding="utf-8") as log:
            print(json.dumps(result), file=log)


def definitions(folder: Path, tasks: list[Task]) -> dict[str, list[object]]:
    """Each task's functions and classes. From here on, minilearn is the one in this folder."""
    for name in [name for name in sys.modules if name.split(".")[0] == "minilearn"]:
        del sys.modules[name]
    sys.path[0] = str(folder)
    found = {}
    for task in tasks:
        module = importlib.import_module(task.file.removesuffix(".py").replace("/", "."))
        found[task.name] = [getattr(module, name) for name in sorted(task.definitions)]
    return found


if __name__ == "__main__":
    root = Path(sys.argv[1])
    os.chdir(root / "work")
    set_rules(EXAMPLES)
    warnings.simplefilter("ignore")
    if sys.platform == "linux":  # macOS does not enforce this limit, and Windows has none
        import resource

        with suppress(ValueError):  # a lower one is set already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    faulthandler.dump_traceback_later(PATIENCE, file=STDERR, exit=True)
    runner = Runner(root)
    for task in runner.tasks:
        if task.name in sys.argv[2:]:
            runner.run(task)
