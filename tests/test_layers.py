"""What import-linter can't see: who uses its exceptions, and whether class names repeat."""

import ast
from collections import Counter
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src" / "ramita"
MODULES = {path: ast.parse(path.read_bytes()) for path in sorted(SOURCE.rglob("*.py"))}
CONVENIENCES = {"__str__", "why", "to_text", "to_html", "_repr_html_", "_repr_svg_"}
SHOWING = ("ramita.report", "ramita.plot")
ABOVE_STUDY = {"app", "cli", "export", "plot", "report", "__init__.py"}


def imports_outside_conveniences(node):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ImportFrom):
            yield child.module
        elif not (isinstance(child, ast.FunctionDef) and child.name in CONVENIENCES):
            yield from imports_outside_conveniences(child)


def test_only_convenience_methods_import_the_displays_from_below():
    found = [
        (path.name, imported)
        for path, module in MODULES.items()
        if path.relative_to(SOURCE).parts[0] not in ABOVE_STUDY
        for imported in imports_outside_conveniences(module)
        if imported.startswith(SHOWING)
    ]
    assert found == []


def test_no_two_classes_share_a_name():
    nodes = (node for module in MODULES.values() for node in ast.walk(module))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
