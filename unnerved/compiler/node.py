"""Runs the system's Node.js and npm.

`./dev` imports this module before it has installed anything, so it uses only the standard library.
"""

import json
import shutil
import subprocess
import sys

from unnerved.compiler.project import COMPILER_DIRECTORY, PROJECT_ROOT
from unnerved.errors import CliError

INSTALL_HINT = "Install it from https://nodejs.org/ and put it on the PATH."


def find_node() -> str:
    """Return the path of `node`. Raise if it is missing or older than package.json's `engines`."""
    engines = json.loads((PROJECT_ROOT / "package.json").read_bytes())["engines"]
    minimum_major = int(engines["node"].removeprefix(">="))
    requirement = f"Node.js {minimum_major} or newer is required"
    node_path = shutil.which("node")
    if node_path is None:
        raise CliError(f"{requirement}, but `node` was not found. {INSTALL_HINT}")
    process = subprocess.run([node_path, "--version"], stdout=subprocess.PIPE, text=True)
    if process.returncode:
        raise CliError(f"{requirement}, but `{node_path} --version` failed. {INSTALL_HINT}")
    version = process.stdout.strip().removeprefix("v")
    if int(version.partition(".")[0]) < minimum_major:
        raise CliError(f"{requirement}, but {node_path} is version {version}. {INSTALL_HINT}")
    return node_path


def find_npm() -> str:
    npm_path = shutil.which("npm")
    if npm_path is None:
        raise CliError(f"npm is required, but was not found. It comes with Node.js. {INSTALL_HINT}")
    return npm_path


def install_npm_packages(*npm_options: str) -> None:
    """Replace node_modules with the packages in package-lock.json."""
    print("Installing the npm packages into node_modules ...", file=sys.stderr, flush=True)
    command = [find_npm(), "ci", "--ignore-scripts", "--loglevel=error", *npm_options]
    if subprocess.run(command, cwd=PROJECT_ROOT).returncode:
        raise CliError("`npm ci` failed.")


def install_build_dependencies() -> None:
    """Check Node.js, and install package.json's `dependencies` if any is missing or outdated."""
    find_node()
    command = [find_npm(), "ls", "--omit=dev"]
    if subprocess.run(command, cwd=PROJECT_ROOT, capture_output=True).returncode:
        install_npm_packages("--omit=dev")


def run_node_script(script_name: str, parameters: object) -> None:
    """Run a script in this package, passing `parameters` as JSON on its standard input."""
    process = subprocess.run(
        [find_node(), COMPILER_DIRECTORY / script_name],
        input=json.dumps(parameters, default=str),
        encoding="utf-8",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if process.returncode:
        raise CliError(f"The build failed in {script_name}:\n{process.stdout}")
