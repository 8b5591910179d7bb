"""The installed wheel works without the source tree, Node.js or the build's packages."""

import os
import subprocess
import sys
import venv

from unnerved.compiler.project import PROJECT_ROOT
from unnerved.output.checksums import CHECKSUM_FILE_NAME
from unnerved.products.builder import PRODUCT_FILE_NAMES


def install_wheel(wheel_directory, venv_directory):
    """Build the wheel, install it alone in a new environment, and return that one's `bin`."""
    build_command = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-t",
        "wheel",
        "-d",
        wheel_directory,
    ]
    subprocess.run(build_command, cwd=PROJECT_ROOT, check=True)
    venv.create(venv_directory, symlinks=os.name != "nt")
    pip_command = [sys.executable, "-m", "pip", "--python", venv_directory, "install", "--no-index"]
    subprocess.run([*pip_command, *wheel_directory.glob("*.whl")], check=True)
    return venv_directory / ("Scripts" if os.name == "nt" else "bin")


def test_installed_wheel_works_with_only_python(tmp_path):
    bin_directory = install_wheel(tmp_path / "wheel", tmp_path / "venv")

    def run_installed(program, *arguments):
        environment = os.environ | {"PATH": str(bin_directory)}
        command = [bin_directory / program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    run_installed("unnerved", "build")
    expected_names = {*PRODUCT_FILE_NAMES.values(), CHECKSUM_FILE_NAME}
    assert {path.name for path in (tmp_path / "dist").iterdir()} == expected_names
    script = "import py_rules; print(py_rules.Table().run('/unnerved help')['text'])"
    assert "/morale" in run_installed("python", "-c", script)
