"""Writes the baseline site: stock Pyodide, with micropip installing the rules wheel."""

import shutil
import zipfile
from pathlib import Path

import icepool

from unnerved.compiler.library import build_library, download_tools
from unnerved.compiler.project import PYODIDE_DIRECTORY


def write_icepool_zip(zip_path: Path) -> None:
    package_directory = Path(icepool.__file__).parent
    with zipfile.ZipFile(zip_path, "w") as archive:
        for path in package_directory.rglob("*.py"):
            archive.write(path, path.relative_to(package_directory.parent))


def write_baseline(output_directory: Path) -> None:
    shutil.copytree(PYODIDE_DIRECTORY, output_directory)
    html = Path(__file__).with_name("baseline.html").read_text("utf-8")
    wheel_paths = {
        "MICROPIP_WHEEL": next(download_tools().glob("micropip-*.whl")),
        "RULES_WHEEL": next(build_library().glob("*.whl")),
    }
    for placeholder, wheel_path in wheel_paths.items():
        wheel_path.copy_into(output_directory)
        html = html.replace(placeholder, wheel_path.name)
    (output_directory / "index.html").write_text(html, "utf-8")
    write_icepool_zip(output_directory / "icepool.zip")
