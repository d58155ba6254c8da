"""Prints a pin to the lowest version that pyproject.toml allows of each runtime dependency."""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet


def pinned(line: str) -> Requirement:
    requirement = Requirement(line)
    bounds = [each.version for each in requirement.specifier if each.operator in (">=", "~=", "==")]
    if len(bounds) != 1:
        sys.exit(f"In pyproject.toml, {line} needs one lower bound that names a release.")
    requirement.specifier = SpecifierSet(f"=={bounds[0]}")
    return requirement


if __name__ == "__main__":
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [lines for name, lines in project["optional-dependencies"].items() if name != "dev"]
    for lines in [project["dependencies"], *extras]:
        print(*map(pinned, lines), sep="\n")
