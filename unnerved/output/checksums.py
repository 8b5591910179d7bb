"""The checksum file, which lists the files that this program wrote in a directory."""

import hashlib
import json
from itertools import starmap
from pathlib import Path

from unnerved.errors import CliError

CHECKSUM_FILE_NAME = ".unnerved-checksums.json"

# SHA-256 digests by POSIX path, relative to the directory of the checksum file.
type Checksums = dict[str, str]


def compute_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def compute_checksums(directory: Path) -> Checksums:
    paths = sorted(path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): compute_checksum(path) for path in paths}


def read_checksums(directory: Path) -> Checksums:
    """Return the stored checksums, or none if `directory` has no checksum file."""
    path = directory / CHECKSUM_FILE_NAME
    if not path.exists(follow_symlinks=False):
        return {}
    try:
        content = None if path.is_symlink() else json.loads(path.read_bytes())
    except ValueError, IsADirectoryError:
        content = None
    match content:
        case {"sha256": dict(checksums)} if all(starmap(_is_valid_entry, checksums.items())):
            return checksums
    raise CliError(
        f"{path} is not a checksum file that Unnerved wrote, so nothing was changed. Move it first."
    )


def _is_valid_entry(relative_path: str, checksum: object) -> bool:
    path = Path(relative_path)
    return isinstance(checksum, str) and not path.anchor and ".." not in path.parts


def write_checksums(directory: Path, checksums: Checksums) -> None:
    text = json.dumps({"sha256": checksums}, indent=1, sort_keys=True)
    (directory / CHECKSUM_FILE_NAME).write_text(text + "\n", "utf-8")
