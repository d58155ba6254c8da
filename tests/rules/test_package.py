import ast
import doctest
import importlib
import pkgutil
from pathlib import Path

import rules

MODULES = [
    rules,
    *(importlib.import_module(m.name) for m in pkgutil.walk_packages(rules.__path__, "rules.")),
]


def imported_packages(module):
    for node in ast.walk(ast.parse(Path(module.__file__).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_rules_import_neither_django_nor_the_web_app():
    packages = {package for module in MODULES for package in imported_packages(module)}
    assert "pydantic" in packages
    assert [name for name in packages if name.startswith(("django", "traitsheet"))] == []


def test_the_examples_in_the_docstrings_are_true():
    results = {module.__name__: doctest.testmod(module) for module in MODULES}
    assert sum(result.attempted for result in results.values()) > 0
    assert [name for name, result in results.items() if result.failed] == []
