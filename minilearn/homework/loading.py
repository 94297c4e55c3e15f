"""Importing a student's files so that a fault costs only the statement that it is in.

A syntax error in one function, a package that the grader lacks, or scratch code that crashes
would otherwise stop the whole of minilearn from loading.
"""

import __future__

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

from .cutting import names_defined, names_used

DEFINITION = re.compile(r"(?m)^(@.*\n)*(def|class) ")
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag  # a type hint then never fails


class Importer:
    """Goes on sys.meta_path, and loads each module under root. Faults are passed to report.

    A file runs on top of the kit's own, from given, so whatever it lacks is as it was handed out.
    """

    def __init__(self, root: Path, given: Path, report: Callable[[str, BaseException], None]):
        self.root, self.given, self.report = root, given, report
        self.modules: list[ModuleType] = []

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin and Path(spec.origin).is_relative_to(self.root)):
            return None
        spec.loader = SourceFileLoader(name, spec.origin)
        spec.loader.exec_module = self.execute  # type: ignore[method-assign]
        return spec

    def execute(self, module: ModuleType) -> None:
        self.modules.append(module)
        file = Path(str(module.__file__)).relative_to(self.root)
        for path in filter(Path.exists, [self.given / file, self.root / file]):
            for block in blocks(path.read_text(encoding="utf-8")):
                with self.forgiving(path):
                    for statement in ast.parse(block, path).body:
                        drop_unused_imports(statement)
                        tree = ast.Module([statement], [])
                        with self.forgiving(path):
                            exec(compile(tree, path, "exec", LAZY_ANNOTATIONS), vars(module))

    @contextmanager
    def forgiving(self, path: Path) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.report(path.relative_to(self.root).as_posix(), error)


def blocks(source: str) -> list[str]:
    """The whole source if it parses; or else each definition apart, on its own line numbers."""
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        cuts = [0, *(match.start() for match in DEFINITION.finditer(source)), len(source)]
        return ["\n" * source.count("\n", 0, a) + source[a:b] for a, b in pairwise(cuts)]
    return [source]


def drop_unused_imports(statement: ast.stmt) -> None:
    """An import that a function makes and never uses must not be able to fail it."""
    if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return
    for node in ast.walk(statement):
        body: Any = getattr(node, "body", None)
        for i, line in enumerate(body if isinstance(body, list) else []):
            is_import = isinstance(line, ast.Import | ast.ImportFrom)
            if is_import and not names_defined(line) & names_used(statement):
                body[i] = ast.copy_location(ast.Pass(), line)
