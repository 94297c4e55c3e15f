"""The tasks, in teaching order.

A task's tests are tests/tasks/test_<name>.py, and its words are in project/ASSIGNMENT.md.
"""

from collections.abc import Iterable
from typing import NamedTuple


class Task(NamedTuple):
    name: str
    points: float
    file: str
    functions: tuple[str, ...]  # what the student writes; a method is "Class.method"
    needs: tuple[str, ...] = ()  # the tasks whose code it runs, directly or not

    @property
    def definitions(self) -> set[str]:
        """The top-level functions and classes that belong to this task."""
        return {function.split(".")[0] for function in self.functions}


def methods(owner: str, *names: str) -> tuple[str, ...]:
    return tuple(f"{owner}.{name}" for name in names)


SCALERS, STEPS = "minilearn/preprocessing.py", "minilearn/steps.py"
LINEAR = "minilearn/linear_model"
STEP = "fit", "transform"
SCALING = *STEP, "inverse_transform"
DESCENT = "threshold", "sweep", "optimality", "stopping"
LASSO = *DESCENT, "lasso"
PIECES = "standard", *LASSO, "steps"

TASKS = (
    Task("r2", 10, "minilearn/metrics.py", ("r2_score",)),
    Task("standard", 10, SCALERS, methods("StandardScaler", *SCALING)),
    Task("minmax", 10, SCALERS, methods("MinMaxScaler", *SCALING)),
    Task("kfold", 10, "minilearn/model_selection.py", ("KFold.split",)),
    Task("threshold", 5, f"{LINEAR}/descent.py", ("soft_threshold",)),
    Task("sweep", 15, f"{LINEAR}/descent.py", ("update_weight", "sweep"), ("threshold",)),
    Task("optimality", 10, f"{LINEAR}/optimality.py", ("objective", "alpha_max", "violations")),
    Task("stopping", 5, f"{LINEAR}/descent.py", ("descend",), ("threshold", "sweep", "optimality")),
    Task("lasso", 10, f"{LINEAR}/lasso.py", ("Lasso.fit", "Lasso.predict"), DESCENT),
    Task("steps", 10, STEPS, methods("SelectKBest", *STEP) + methods("MeanEncoder", *STEP)),
    Task("pipeline", 10, STEPS, methods("Pipeline", *STEP, "predict"), ("minmax", *PIECES)),
    Task("comparison", 15, "minilearn/comparison.py", ("predict_fold", "predict_one_way"), PIECES),
    Task("tuning", 10, f"{LINEAR}/lasso_cv.py", ("LassoCV.fit",), ("kfold", *LASSO)),
)


def select(names: Iterable[str]) -> list[Task]:
    """The named tasks in teaching order, or all for 'all'. Commas also separate names."""
    known = [task.name for task in TASKS]
    wanted = " ".join(names).replace(",", " ").lower().split()
    wanted = known if wanted == ["all"] else wanted
    if unknown := [name for name in wanted or [""] if name not in known]:
        raise ValueError(f"there is no task {unknown[0]!r}; choose from: {' '.join(known)}")
    return [task for task in TASKS if task.name in wanted]
