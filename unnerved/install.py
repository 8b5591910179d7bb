"""Installs the module into Foundry's user data directory."""

from pathlib import Path

from unnerved.errors import CliError
from unnerved.output.update import update_directory
from unnerved.output.version_1 import MODULE_ID, find_installed_files
from unnerved.products.assembly import assemble_temporary_host

PACKAGE_DIRECTORY_NAMES = ("modules", "systems", "worlds")


def is_foundry_data_directory(directory: Path) -> bool:
    # Foundry creates the three package directories at its first start. Until then, Data is empty.
    package_directory_count = sum((directory / name).is_dir() for name in PACKAGE_DIRECTORY_NAMES)
    if package_directory_count >= 2:
        return True
    is_named_data = directory.name.lower() == "data" and directory.is_dir()
    return is_named_data and (package_directory_count == 1 or not any(directory.iterdir()))


def find_modules_directory(foundry_directory: Path) -> Path:
    """Return `Data/modules`, given Foundry's user data directory, `Data` or `Data/modules`."""
    directory = foundry_directory.expanduser().resolve()
    if not directory.is_dir():
        raise CliError(f"There is no directory {directory}.")
    candidates = [
        directory / "Data",
        directory.parent if directory.name == "modules" else directory,
    ]
    for candidate in candidates:
        if is_foundry_data_directory(candidate):
            return candidate / "modules"
    raise CliError(
        f"{directory} is not Foundry's user data directory: Data/worlds is not in it. "
        'Foundry shows the right one as "User Data Path" in its configuration.'
    )


def install_module(foundry_directory: Path) -> Path:
    """Install or update the module, and return its directory."""
    module_directory = find_modules_directory(foundry_directory) / MODULE_ID
    if module_directory.is_symlink() or (module_directory / ".git").exists():
        raise CliError(
            f"{module_directory} is a link or a git checkout, so it is unchanged. Move it first."
        )
    with assemble_temporary_host("module") as source_directory:
        update_directory(source_directory, module_directory, find_installed_files(module_directory))
    return module_directory
