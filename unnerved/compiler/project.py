"""Paths and metadata of the source tree."""

import json
import tomllib
from pathlib import Path
from typing import Any

COMPILER_DIRECTORY = Path(__file__).parent
PROJECT_ROOT = COMPILER_DIRECTORY.parents[1]
WEB_DIRECTORY = PROJECT_ROOT / "web"
NODE_MODULES = PROJECT_ROOT / "node_modules"
PYODIDE_DIRECTORY = NODE_MODULES / "pyodide"


def read_pyproject() -> dict[str, Any]:
    return tomllib.loads((PROJECT_ROOT / "pyproject.toml").read_text("utf-8"))


def get_project_version() -> str:
    return str(read_pyproject()["project"]["version"])


def get_pyodide_requirements() -> list[str]:
    """Return the pinned requirements that the build installs inside Pyodide."""
    return list(read_pyproject()["dependency-groups"]["pyodide"])


def get_pyodide_python_version() -> str:
    """Return the major and minor version, such as "3.14"."""
    version = json.loads((PYODIDE_DIRECTORY / "pyodide-lock.json").read_bytes())["info"]["python"]
    return ".".join(version.split(".")[:2])
