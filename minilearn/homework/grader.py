"""Grade uploads. Each runs in a process and a folder of its own. This is no sandbox."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from ..bookkeeping.text import some
from . import format1
from .copies import find_work
from .diagnosis import Result, field
from .kit import PACKAGE, TESTS, package_files, read, write_files
from .manifest import MANIFEST, NewerFormat, carried, tasks_of_most
from .tasks import Task
from .uploads import Upload

LOG = "results.jsonl"
GIVEN = ".given"  # the folder for the files as they were handed out
ENVIRONMENT = {
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",  # idle threads would count as processor time
    "PYTHONBREAKPOINT": "0",  # neither a breakpoint() nor a figure waits for anyone
    "MPLBACKEND": "Agg",
}
CRASH = "Python ended abruptly, or hung, in this test"
MISSING, NOT_WRITTEN = "its file is missing", "not written"


class Mark(NamedTuple):
    task: Task
    points: float
    reason: str  # one line
    details: str = ""


class Grade(NamedTuple):
    upload: Upload
    marks: list[Mark]  # none, if it could not be graded
    notes: list[str]

    @property
    def points(self) -> float:
        return round(sum(mark.points for mark in self.marks), 2)


def check_the_key(tasks: list[Task]) -> None:
    """Stop if right work would lose marks here, as it does when a tool is broken."""
    try:
        results = run_tests(package_files(blank=[]), tasks)
        if failed := [result for result in results if result.outcome != "passed"]:
            raise ValueError(" ".join(f"{failed[0].test}: {failed[0].message or CRASH}".split()))
    except ValueError as error:
        raise ValueError(
            f"nobody was graded, because the key itself fails here ({error}); "
            "repair the tools: python -m pip install --force-reinstall numpy pytest hypothesis"
        ) from None


def grade_all(uploads: list[Upload], tasks: list[Task]) -> Iterator[Grade]:
    """Each upload's grade, in order."""
    given = package_files(blank=tasks)
    for file, addition in format1.ADDITIONS.items():
        given[file] = given.get(file, "") + addition
    usual = tasks_of_most(uploads)
    with ThreadPoolExecutor(usable_cores()) as pool:
        yield from pool.map(lambda upload: grade(upload, tasks, usual, given), uploads)


def usable_cores() -> int | None:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()


def grade(upload: Upload, tasks: list[Task], usual: list[Task], given: dict[str, str]) -> Grade:
    """Our tests run on the student's files. Ours fill in for any that were not handed in."""
    notes = [some(upload.problems, 1)] if upload.problems else []
    excused = format1.LACKS if format1.recognise(upload) else set()
    if not_set := [task for task in tasks if task.name in excused]:
        notes.append(f"the kit has format 1, which did not set {not_set[0].name}")
        tasks = [task for task in tasks if task not in not_set]
    try:
        notes += remarks_on_list(upload, expected=[tasks, usual])
        work = find_work(upload, tasks)
        handed_out = {f"{GIVEN}/{file}": given[file] for file in given.keys() & work.files.keys()}
        results = run_tests(work.guesses | given | work.files | handed_out, tasks)
    except (ValueError, OSError) as error:
        return Grade(upload, [], [f"needs a look: {error}", *notes])

    marks = [
        mark(task, results, excused) if task.file in work.files else Mark(task, 0, MISSING)
        for task in tasks
    ]
    if upload.problems and any(mark.reason in (MISSING, NOT_WRITTEN) for mark in marks):
        return Grade(upload, [], ["needs a look: some work may be in what was not read", *notes])
    if missing := sorted({task.file for task in tasks} - work.files.keys()):
        notes.append(f"missing {some(missing, 2)}")
    notes += [f"{r.task} crashed or hung" for r in results if r.outcome == "crashed"]
    return Grade(upload, marks, work.notes + notes)


def remarks_on_list(upload: Upload, expected: list[list[Task]]) -> list[str]:
    try:
        listed = carried(upload)
    except NewerFormat:
        raise
    except ValueError:
        return [f"its {MANIFEST} cannot be read"]
    if listed and listed not in expected:
        return [f"its {MANIFEST} has other tasks or points; check that none came solved"]
    return []


def mark(task: Task, results: list[Result], excused: set[str]) -> Mark:
    """Each test that passes earns an equal share of the points."""
    tests = set(re.findall(r"(?m)^def (test_\w+)", read(TESTS / f"test_{task.name}.py"))) - excused
    own = [result for result in results if result.task == task.name and result.test in tests]
    failed = [result for result in own if result.outcome != "passed"]
    faults = [result.message for result in results if result.outcome == f"fault in {task.file}"]
    if not faults and all(result.outcome == "not written" for result in own):
        return Mark(task, 0, NOT_WRITTEN)

    details = ""
    if failed:
        details = "".join(f"  Part of the file could not be loaded:\n{fault}" for fault in faults)
        first = failed[0]
        if not (faults and first.outcome == "not written"):  # a stub stands in for what is unread
            details += f"  First failure: {first.test}\n"
            details += first.message or field("Error", CRASH)
    n_passed = len(own) - len(failed)
    points = round(task.points * n_passed / len(tests), 2)
    return Mark(task, points, f"{n_passed} of {len(tests)} tests pass", details)


def run_tests(files: dict[str, str], tasks: list[Task]) -> list[Result]:
    """The result of each test that was run. If a process ends early, another takes over."""
    names = [task.name for task in tasks]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        root = Path(folder).resolve()
        write_files(root, files | {LOG: ""})
        results: list[Result] = []
        begun: set[str] = set()
        while len(begun) < len(tasks):
            with (root / "errors.txt").open("wb") as errors:
                subprocess.run(
                    [sys.executable, "-m", "minilearn.homework.runner", root, *names],
                    cwd=PACKAGE.parent,
                    env=os.environ | ENVIRONMENT,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=errors,
                )
            results = read_log(root)
            before, begun = begun, {result.task for result in results if result.task}
            if begun == before:
                said = (root / "errors.txt").read_text("utf-8", "replace").strip().splitlines()
                raise ValueError(f"the tests did not start: {said[-1] if said else 'Python ended'}")
    return results


def read_log(root: Path) -> list[Result]:
    """The last that was recorded about each test."""
    results = [Result(*json.loads(line)) for line in read(root / LOG).splitlines()]
    return list({(r.task, r.test or r.message): r for r in results}.values())
