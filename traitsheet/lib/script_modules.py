"""Joins JavaScript modules into one script, in which each still has a scope of its own.

A browser would need a request for each. Only named imports and exported declarations are
understood, and anything else is an error.
"""

import re
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import (?:\{([\w\s,]+)\} from )?"\./([\w-]+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|function|async function) (\w+))", re.MULTILINE)
_OTHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def join_modules(entry: Path) -> str:
    """The entry and all that it imports. A cycle or a missing name raises `ValueError`."""
    sources: dict[str, str] = {}
    _read(entry, sources)
    needs = {name: [m[2] for m in _IMPORT.finditer(text)] for name, text in sources.items()}
    scopes = [_scope(name, sources) for name in TopologicalSorter(needs).static_order()]
    return "\n".join(["const modules = {};", *scopes])


def _read(path: Path, sources: dict[str, str]) -> None:
    sources[path.stem] = path.read_text(encoding="utf-8")
    for _, other in _IMPORT.findall(sources[path.stem]):
        if other not in sources:
            _read(path.with_stem(other), sources)


def _exports(text: str) -> list[str]:
    return [name for _, name in _EXPORT.findall(text)]


def _scope(name: str, sources: dict[str, str]) -> str:
    def linked(statement: re.Match[str]) -> str:
        wanted, other = (statement[1] or "").replace(",", " ").split(), statement[2]
        if missing := sorted({*wanted} - {*_exports(sources[other])}):
            raise ValueError(f"{name}.js imports {missing[0]}, which {other}.js does not export.")
        return f'const {{ {", ".join(wanted)} }} = modules["{other}"];\n' if wanted else ""

    body = _EXPORT.sub(r"\1", _IMPORT.sub(linked, sources[name]))
    if statement := _OTHER.search(body):
        raise ValueError(f"{name}.js has a statement that cannot be joined: {statement[0]}")
    offered = ", ".join(_exports(sources[name]))
    return f'modules["{name}"] = (() => {{\n{body}return {{ {offered} }};\n}})();'
