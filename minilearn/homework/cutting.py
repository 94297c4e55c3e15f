"""Cutting Python source along its syntax tree. What is not cut keeps its comments and layout."""

import ast
import posixpath
import re
import textwrap
import threading

SPARE_LINES = r"(?<=\n\n\n)\n+|(?<=\n\n)\n+(?=from |import )"  # blank, and left by a cut
PARSING = threading.Lock()  # on Python 3.11, two threads in ast.parse can raise a SystemError


def parse(source: str) -> ast.Module:
    with PARSING:
        return ast.parse(source)


def find(source: str, function: str) -> ast.FunctionDef:
    """The definition of a function, or of "Class.method". Of two, the last is the one that runs."""
    node: ast.AST = parse(source)
    for name in function.split("."):
        node = {getattr(child, "name", None): child for child in ast.iter_child_nodes(node)}[name]
    if not isinstance(node, ast.FunctionDef):
        raise KeyError(function)
    return node


def with_body(source: str, function: str, body: str, keep: int = 1) -> str:
    """The source with a new body for one function, after its first statements: the docstring."""
    node = find(source, function)
    last_kept = node.body[keep - 1]
    lines = source.split("\n")
    lines[last_kept.end_lineno : node.end_lineno] = [
        textwrap.indent(textwrap.dedent(body).rstrip(), " " * last_kept.col_offset)
    ]
    return "\n".join(lines)


def names_used(node: ast.AST) -> set[str]:
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def names_defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return set(map(bound_name, aliases))
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            return names_used(target)
    return set()


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.split(".")[0]


def reachable(files: dict[str, str], roots: list[tuple[str, str]]) -> dict[str, set[str]]:
    """For each file, the top-level names that the roots lead to. A root is (file, name)."""
    found: dict[str, set[str]] = {}
    trees: dict[str, ast.Module] = {}
    to_visit = list(roots)
    while to_visit:
        file, name = to_visit.pop()
        if file not in found:
            found[file], trees[file] = set(), parse(files[file])
        if name in found[file]:
            continue
        for statement in [s for s in trees[file].body if name in names_defined(s)]:
            found[file].add(name)
            to_visit += [(file, used) for used in names_used(statement)]
            if isinstance(statement, ast.ImportFrom) and statement.level:
                up = "/.." * statement.level
                path = posixpath.normpath(f"{file}{up}/{str(statement.module).replace('.', '/')}")
                other = f"{path}.py" if f"{path}.py" in files else f"{path}/__init__.py"
                to_visit += [(other, a.name) for a in statement.names if bound_name(a) == name]
    return found


def only(source: str, names: set[str]) -> str:
    """The source without the top-level definitions and imports of any other name."""
    lines = source.split("\n")
    for statement in reversed(parse(source).body):
        defined = names_defined(statement) - {"annotations"}  # from __future__: never named again
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        if defined and not defined & names:
            del lines[first - 1 : statement.end_lineno]
        elif defined - names and isinstance(statement, ast.ImportFrom):
            statement.names = [alias for alias in statement.names if bound_name(alias) in names]
            lines[first - 1 : statement.end_lineno] = [ast.unparse(statement)]
    return re.sub(SPARE_LINES, "", "\n".join(lines)).rstrip() + "\n"
