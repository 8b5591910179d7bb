"""`unnerved install`."""

import json
import zipfile

import pytest

from unnerved.cli import main

STALE_SCRIPT = "scripts/chunk-AAAAAAAA.js"


@pytest.fixture
def foundry_directory(tmp_path):
    for name in ("Config", "Data/modules", "Data/systems", "Data/worlds"):
        (tmp_path / "FoundryVTT" / name).mkdir(parents=True)
    return tmp_path / "FoundryVTT"


@pytest.fixture
def installed_module(foundry_directory):
    """The directory of a version of the module that has no checksum file."""
    module_directory = foundry_directory / "Data/modules/unnerved"
    (module_directory / "scripts").mkdir(parents=True)
    (module_directory / "module.json").write_text('{"id": "unnerved", "version": "0.1"}')
    (module_directory / STALE_SCRIPT).touch()
    return module_directory


def assert_install_fails(directory, expected_message):
    with pytest.raises(SystemExit, match=expected_message):
        main(["install", str(directory)])


@pytest.mark.parametrize("subdirectory", ["", "Data", "Data/modules"])
def test_install_replaces_older_version(foundry_directory, installed_module, subdirectory):
    main(["install", str(foundry_directory / subdirectory)])
    manifest = json.loads((installed_module / "module.json").read_bytes())
    assert (installed_module / manifest["esmodules"][0]).is_file()
    assert not (installed_module / STALE_SCRIPT).exists()
    assert list(installed_module.parent.iterdir()) == [installed_module]


def test_install_rejects_empty_directory(tmp_path):
    assert_install_fails(tmp_path, "is not Foundry's user data directory")
    assert list(tmp_path.iterdir()) == []


def test_install_rejects_missing_directory(tmp_path):
    assert_install_fails(tmp_path / "missing", "There is no directory")
    assert list(tmp_path.iterdir()) == []


def test_install_rejects_unrelated_directory_named_data(tmp_path):
    (tmp_path / "Data").mkdir()
    (tmp_path / "Data/accounts.csv").touch()
    assert_install_fails(tmp_path, "is not Foundry's user data directory")


def test_install_does_not_overwrite_another_module(foundry_directory, installed_module):
    (installed_module / "module.json").write_text('{"id": "another"}')
    assert_install_fails(foundry_directory, "module.json was not written by Unnerved")
    assert (installed_module / STALE_SCRIPT).exists()


def test_install_does_not_overwrite_git_checkout(foundry_directory, installed_module):
    (installed_module / ".git").mkdir()
    assert_install_fails(foundry_directory, "git checkout")
    assert (installed_module / STALE_SCRIPT).exists()


def test_install_updates_copy_unpacked_from_zip(foundry_directory, module_zip):
    module_directory = foundry_directory / "Data/modules/unnerved"
    with zipfile.ZipFile(module_zip) as archive:
        archive.extractall(module_directory)
    (module_directory / "style.css").write_text("edited")
    assert_install_fails(foundry_directory, "style.css was modified after Unnerved wrote it")
    (module_directory / "style.css").unlink()
    main(["install", str(foundry_directory)])
    assert (module_directory / "style.css").exists()
