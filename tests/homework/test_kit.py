"""A kit holds no solution, tells a student what to do, and runs on the student's own code."""

import ast
import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

from submissions import PLAIN, mistaken, solve, write

from minilearn.cli import main
from minilearn.homework.kit import PACKAGE, PROJECT, read
from minilearn.homework.tasks import TASKS, select

# Lines that solutions share with given code, and that give nothing away.
COMMONPLACE = {
    "break",
    "return self",
    "return w",
    "return X",
    "return Z",
    "n = len(y)",
    "low, high = map(float, self.feature_range)",
}


def kit(folder, *options, bodies=None):
    assert main(["homework", str(folder), *options]) == 0
    return write(folder, solve(bodies) if bodies else {})


def run(folder, *arguments, encoding="utf-8"):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding=encoding
    )


def states(output):
    return dict(re.findall(r"(?m)^ *\d+ (\w+) +(done|failing|not started|waiting for \w+)", output))


def statements(node):
    """Every statement under a node, each as the first line of its plain form."""
    found = [child for child in ast.walk(node) if isinstance(child, ast.stmt) and child != node]
    return {ast.unparse(statement).split("\n")[0] for statement in found}


def function_in(file, function):
    node = ast.parse(Path(file).read_text(encoding="utf-8"))
    for name in function.split("."):
        (node,) = [child for child in node.body if getattr(child, "name", None) == name]
    return node


def test_no_line_of_a_solution_survives_in_a_blank_kit(tmp_path):
    sources = [path.read_text(encoding="utf-8") for path in kit(tmp_path).rglob("*.py")]
    in_the_kit = set().union(*(statements(ast.parse(source)) for source in sources))
    survivors = set()
    for task in TASKS:
        for function in task.functions:
            solution = function_in(PACKAGE.parent / task.file, function)
            stub = function_in(tmp_path / task.file, function)
            assert ast.get_docstring(stub) == ast.get_docstring(solution)
            assert len(stub.body) <= 3
            survivors |= (statements(solution) - statements(stub)) & in_the_kit
    assert survivors <= statements(ast.parse("\n".join(COMMONPLACE)))  # as this Python spells them
    assert not re.search(
        "centre\\(|centre\\.|compare_scaling|measure_leak|accelerat|active.set", "".join(sources)
    )


def test_a_kits_docstrings_name_only_files_that_it_has(tmp_path):
    files = list((kit(tmp_path) / "minilearn").rglob("*.py"))
    named = {name for file in files for name in re.findall(r"\w+\.py\b|\bfast/", read(file))}
    assert named <= {file.name for file in files}


def test_a_blank_kit_says_what_to_do_first(tmp_path):
    tests, demo = run(kit(tmp_path), "-m", "pytest"), run(tmp_path, "demo.py")
    assert states(tests.stdout) == {task.name: "not started" for task in TASKS}
    assert tests.stdout.endswith("Next: work on r2, in minilearn/metrics.py.\n")
    assert (tests.returncode, demo.returncode) == (1, 1)
    assert len(tests.stdout.splitlines()) < 24
    assert demo.stderr.startswith("Not yet.")


def test_a_right_solution_passes_the_tests(tmp_path):
    tests = run(kit(tmp_path, bodies=PLAIN), "-m", "pytest")
    assert (tests.returncode, set(states(tests.stdout).values())) == (0, {"done"}), tests.stdout


def test_the_worked_examples_hold_in_the_key(tmp_path):
    tests = run(kit(tmp_path, "--solved"), "-m", "pytest", "--doctest-modules", "minilearn")
    assert tests.returncode == 0, tests.stdout


def test_the_key_reproduces_the_article(tmp_path):
    output = run(kit(tmp_path, "--solved"), "demo.py").stdout
    assert "0.401830  0.518993  0.547625" in output  # the exact optimum, from scikit-learn
    assert "0.401789  0.518998  0.547743" in output
    scale, *leaks = map(float, re.findall(r"(?m)[-+]\d\.\d+$", output))
    assert abs(scale) < 0.001
    assert [leak > 0.05 for leak in leaks] == [True] * 3


def test_the_keys_answers_hold():
    text = (
        (PROJECT / "ANSWERS.md")
        .read_text(encoding="utf-8")
        .replace("```pycon", "")
        .replace("```", "")
    )
    test = doctest.DocTestParser().get_doctest(text, {}, "ANSWERS.md", None, 0)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, text.count(">>> "))


def test_the_leaky_scripts_print_what_the_key_says(capsys):
    assignment, answers = (read(PROJECT / name) for name in ("ASSIGNMENT.md", "ANSWERS.md"))
    exec("".join(re.findall(r"(?ms)^```python\n(.*?)^```", assignment)), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"`([ABC]: .*?)`", answers)


def test_each_task_names_a_chapter_of_the_guide():
    chapters = re.findall(r"- Guide: `(.*)`", read(PROJECT / "ASSIGNMENT.md"))
    assert len(chapters) == len(TASKS)
    assert set(chapters) <= {path.name for path in (PACKAGE.parent / "docs/guide").iterdir()}


def test_a_mistake_is_shown_once_and_the_tasks_that_need_it_wait(tmp_path):
    bodies = mistaken("hard")
    bodies["soft_threshold"] = "print('α is', t)\n" + bodies["soft_threshold"]
    names = "tests/test_threshold.py", "tests/test_sweep.py"
    arguments = "-m", "pytest", *names
    output = run(kit(tmp_path, bodies=bodies), *arguments, encoding="cp1252").stdout
    for line in "Input     z = 5.0", "Expected  3", "Got       5.0", "Printed   \\u03b1 is 2.0":
        assert f"\n  {line}\n" in output
    assert output.count("Hint") == 1
    assert states(output) == {"threshold": "failing", "sweep": "waiting for threshold"}


def test_a_syntax_error_is_one_message(tmp_path):
    result = run(write(kit(tmp_path), {"minilearn/metrics.py": "\nif True"}), "-m", "pytest")
    assert result.returncode
    assert re.search(r"SyntaxError.*\n.*metrics.py, line 2", result.stdout)
    assert len(result.stdout.splitlines()) < 10


def test_a_shorter_assignment_gives_the_other_tasks_working(tmp_path):
    chosen = select(["sweep", "minmax,r2"])
    output = run(kit(tmp_path, "--tasks", "sweep", "minmax,r2"), "-m", "pytest").stdout
    assert states(output) == {task.name: "not started" for task in chosen}
    assert (tmp_path / "ASSIGNMENT.md").read_text(encoding="utf-8").count("## Task") == 3
    code = "import minilearn as m; print(m.StandardScaler().fit_transform([[0], [4]]).ravel())"
    assert run(tmp_path, "-c", code).stdout.strip() == "[-1.  1.]"


def test_the_kits_lasso_runs_the_students_sweep(tmp_path):
    kit(tmp_path, "--tasks", "sweep")
    for model in "Lasso(0.1)", "LassoCV(alphas=2, cv=2)":
        code = f"from minilearn import *; {model}.fit([[0], [1], [2], [4]], [0, 1, 2, 4])"
        assert "write sweep" in run(tmp_path, "-c", code).stderr


def test_nothing_is_overwritten(tmp_path, capsys):
    (tmp_path / "demo.py").write_text("mine")
    assert main(["homework", str(tmp_path)]) == main(["homework", str(tmp_path / "demo.py")]) == 1
    assert "not an empty folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
