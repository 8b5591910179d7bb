"""A cache of slow build steps, keyed by a hash of each step's inputs."""

import hashlib
import shutil
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from unnerved.compiler.project import PROJECT_ROOT

CACHE_DIRECTORY = PROJECT_ROOT / "build/cache"
MAX_IDLE_SECONDS = 3600
PARTIAL_SUFFIX = ".part"
HASH_LENGTH = 12


def hash_inputs(inputs: Iterable[Path | str]) -> str:
    """Return a short hash of `inputs`: each string, and each file's name and content."""
    hasher = hashlib.sha256()
    for build_input in inputs:
        if isinstance(build_input, str):
            hasher.update(hashlib.sha256(build_input.encode()).digest())
        else:
            hasher.update(build_input.name.encode())
            hasher.update(hashlib.sha256(build_input.read_bytes()).digest())
    return hasher.hexdigest()[:HASH_LENGTH]


def evict_stale_entries(step_name: str) -> None:
    """Delete the step's incomplete entries, and those unused for MAX_IDLE_SECONDS."""
    pattern = f"{step_name}-{'[0-9a-f]' * HASH_LENGTH}"
    for entry_directory in [
        *CACHE_DIRECTORY.glob(pattern),
        *CACHE_DIRECTORY.glob(pattern + PARTIAL_SUFFIX),
    ]:
        idle_seconds = time.time() - entry_directory.stat().st_mtime
        if entry_directory.suffix == PARTIAL_SUFFIX or idle_seconds > MAX_IDLE_SECONDS:
            shutil.rmtree(entry_directory)


def run_cached_step(
    step_name: str,
    write_output: Callable[[Path], None],
    *,
    inputs: Iterable[Path | str],
    progress_message: str,
) -> Path:
    """Return the directory that `write_output` fills, calling it only if `inputs` are not cached.

    A file lock makes this safe for concurrent processes.
    """
    CACHE_DIRECTORY.mkdir(parents=True, exist_ok=True)
    entry_directory = CACHE_DIRECTORY / f"{step_name}-{hash_inputs(inputs)}"
    with FileLock(CACHE_DIRECTORY / f"{step_name}.lock"):
        if not entry_directory.exists():
            print(f"{progress_message} ...", file=sys.stderr, flush=True)
            evict_stale_entries(step_name)
            partial_directory = entry_directory.with_suffix(PARTIAL_SUFFIX)
            partial_directory.mkdir()
            write_output(partial_directory)
            partial_directory.rename(entry_directory)
        entry_directory.touch()
    return entry_directory
