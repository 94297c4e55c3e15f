"""Right work gets its marks, and wrong work does not."""

import subprocess
import sys
from itertools import zip_longest
from pathlib import PurePosixPath

import pytest
from submissions import (
    FORMAT_1,
    LOOPS,
    MISTAKES,
    PLACEHOLDERS,
    PLAIN,
    TASK_OF,
    mistaken,
    released,
    solve,
    write,
)

from minilearn.cli import main
from minilearn.homework import grader
from minilearn.homework.tasks import TASKS, select
from minilearn.homework.uploads import Upload

DESCENT = "minilearn/linear_model/descent.py"


def grades(kits, names="all"):
    uploads = [Upload("student", []) for _ in kits]
    for upload, files in zip(uploads, kits, strict=True):
        upload.files = {PurePosixPath(name): text for name, text in files.items()}
    return list(grader.grade_all(uploads, select([names])))


def losses(files, names="all"):
    (grade,) = grades([files], names)
    assert grade.marks, grade.notes
    return {mark.task.name: mark for mark in grade.marks if mark.points < mark.task.points}


@pytest.fixture(scope="module")
def marks_of_mistakes():
    """Each submission has one mistake in every task, so these marks show them kept apart too."""
    by_task = [[name for name in MISTAKES if TASK_OF[MISTAKES[name][0]] == t] for t in TASKS]
    batches = list(zip_longest(*by_task))
    found = grades([solve(mistaken(*filter(None, batch))) for batch in batches])
    return [
        pair
        for batch, grade in zip(batches, found, strict=True)
        for pair in zip(batch, grade.marks, strict=True)
    ]


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_known_mistake_costs_points_and_gets_a_fitting_hint(marks_of_mistakes, mistake):
    mark = dict(marks_of_mistakes)[mistake]
    assert mark.points < mark.task.points
    assert MISTAKES[mistake][3] in " ".join(mark.details.partition("Hint")[2].split()), mark.details


def test_a_right_task_loses_nothing_amid_wrong_ones(marks_of_mistakes):
    right = [mark for mistake, mark in marks_of_mistakes if mistake is None]
    assert right
    assert [mark for mark in right if mark.points < mark.task.points] == []


def test_a_forgotten_return_self_costs_one_test(marks_of_mistakes):
    assert 9 < dict(marks_of_mistakes)["no return self"].points < 10


def test_placeholders_earn_nothing_and_a_solution_with_loops_everything():
    kits = [solve(bodies) for bodies in ({}, PLACEHOLDERS, LOOPS)]
    assert [grade.points for grade in grades(kits)] == [0, 0, 110]


def test_a_stand_in_never_costs_anything():
    """descend needs the student's own sweep, although that has a mistake."""
    bodies = mistaken("aliases w")
    bodies["descend"] = bodies["descend"].replace("(X, y, w, alpha)", "(X, y, +w, alpha, True)")
    files = solve(bodies)
    files[DESCENT] += "\nplain = sweep\ndef sweep(X, y, w, a, quiet=0): return plain(X, y, w, a)\n"
    assert list(losses(files, "sweep stopping")) == ["sweep"]


def test_a_fault_costs_only_its_task_and_gets_no_hint():
    faults = {
        "SyntaxError": "return (z - t",
        "SystemExit": "raise SystemExit(0)",
        "abruptly": "import os; os._exit(0)",
        "scikit-learn": "import sklearn.utils as s; return s.f(z)",
    }
    if sys.platform == "linux":
        faults["MemoryError"] = "return np.zeros(2**28).size"
    files = solve(PLAIN | {"soft_threshold": "HERE"})
    kits = [files | {DESCENT: files[DESCENT].replace("HERE", body)} for body in faults.values()]
    for words, grade in zip(faults, grades(kits, "threshold sweep"), strict=True):
        assert [mark.points for mark in grade.marks] == [0, 15], words
        assert words in grade.marks[0].details
        assert "Hint" not in grade.marks[0].details


def test_the_limit_stops_a_loop_but_does_not_count_waiting():
    script = """if True:
        import time
        from minilearn.homework.diagnosis import time_limit
        with time_limit(seconds=0.2):
            time.sleep(0.4)
            print("waited")
            while True: pass
    """
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, cwd=grader.PACKAGE.parent, capture_output=True, text=True)
    assert result.stdout == "waited\n"
    assert "TooSlow" in result.stderr


def test_what_the_tasks_do_not_use_cannot_fail_them():
    files = solve(PLAIN | {"soft_threshold": "import absent\n" + PLAIN["soft_threshold"]})
    files[DESCENT] = "import sklearn\nimport absent\n" + files[DESCENT] + "\nprint(input())\n"
    files["minilearn/metrics.py"] = "def r2_score(:"
    del files["minilearn/preprocessing.py"]
    lost = losses(files, "r2 minmax threshold comparison")
    assert list(lost) == ["r2", "minmax"]
    assert "missing" in lost["minmax"].reason


def test_helpers_are_found_wherever_the_kit_finds_them():
    files = solve({"soft_threshold": "from ..mine import shrink; return shrink(z, t)"})
    files["minilearn/mine.py"] = "from .tools.descent import shrink"
    files["minilearn/tools/descent.py"] = "from beside import shrink"
    files["minilearn/statistics.py"] = "# not the one that the tests import"
    files["beside.py"] = "from minilearn.bookkeeping.checks import shrink"
    files["minilearn/_checks.py"] += "\ndef shrink(z, t): return z - np.clip(z, -t, t)\n"
    assert list(losses(files, "r2 threshold")) == ["r2"]  # which is not written


def test_the_students_own_tests_are_not_used():
    files = solve(mistaken("hard")) | {"tests/test_threshold.py": "def test_nothing(): pass"}
    assert losses(files | {"support.py": "def expect(*a, **k): pass"}, "threshold")


def test_kits_of_format_1_grade_whole(tmp_path, gradebook):
    key = released("key")
    loose = {PurePosixPath(task.file).name: key[task.file] for task in TASKS if task.file in key}
    write(tmp_path / "class/key", key)
    write(tmp_path / "class/loose", loose)
    write(tmp_path / "class/right", solve(FORMAT_1, released("blank")))
    rows = gradebook(tmp_path / "class/*")
    assert [rows[name]["total"] for name in ("key", "loose", "right")] == ["100"] * 3
    points = [10, 10, 10, 10, 5, 15, 10, 5, 10, 15]
    assert list(rows["key"].values()) == ["key", *map(str, points), "100", ""]


def test_a_short_kit_of_format_1_keeps_its_tasks(tmp_path, gradebook):
    wrong = FORMAT_1 | {"update_weight": "return 0", "sweep": "return w"}
    rows = gradebook(write(tmp_path / "short", solve(wrong, released("short"))))
    assert list(rows["short"].items())[1:4] == [("standard", "10"), ("sweep", "0"), ("total", "10")]


def test_format_1_is_not_asked_for_tuning():
    (grade,) = grades([released("key")], "threshold tuning")
    assert [(mark.task.name, mark.points) for mark in grade.marks] == [("threshold", 5)]


def test_a_broken_tool_stops_the_run_and_blames_nobody(tmp_path, monkeypatch, capsys):
    tools = write(tmp_path / "tools", {"pytest.py": "raise ImportError('half installed')"})
    monkeypatch.setenv("PYTHONPATH", str(tools))
    assert main(["grade", str(write(tmp_path / "work", solve(PLAIN)))]) == 1
    output = capsys.readouterr()
    assert output.out == ""
    assert "half installed" in output.err
