"""Combines a host's own part with the parts that all hosts share."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Exists only in an installed wheel. See hatch_build.py.
PREBUILT_DIRECTORY = Path(__file__).parents[1] / "prebuilt"


def write_part(part_name: str, output_directory: Path) -> None:
    """Copy the part from the wheel or, in a source tree, compile it."""
    output_directory.mkdir(parents=True, exist_ok=True)
    if PREBUILT_DIRECTORY.exists():
        shutil.copytree(PREBUILT_DIRECTORY / part_name, output_directory, dirs_exist_ok=True)
    else:
        from unnerved.compiler.parts import PART_WRITERS  # the wheel omits this package

        PART_WRITERS[part_name](output_directory)


def assemble_host(host_name: str, output_directory: Path) -> None:
    """Write every file of "module", "site" or "roll20" into the empty `output_directory`."""
    # The host's part goes first, because the site's service worker lists the directory's files.
    write_part(host_name, output_directory)
    write_part("runtime", output_directory / "runtime")
    write_part("notices", output_directory)


@contextmanager
def assemble_temporary_host(host_name: str) -> Iterator[Path]:
    """Yield a temporary directory that `assemble_host` has filled."""
    with tempfile.TemporaryDirectory(prefix="unnerved-") as temporary_directory:
        host_directory = Path(temporary_directory, host_name)
        assemble_host(host_name, host_directory)
        yield host_directory
