"""`unnerved build` and `unnerved install` replace and delete only the files that they wrote."""

import json
import zipfile
from pathlib import Path

import pytest

from unnerved.cli import main
from unnerved.output import version_1
from unnerved.output.checksums import CHECKSUM_FILE_NAME
from unnerved.products import assembly

RELEASE_OPTION = "--release-url=https://example.org/releases"
VERSION_1_LIBRARY = "runtime/library-0123456789ab.bin"


def write_files(directory, texts):
    for name, text in texts.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)


def read_tree(directory):
    """Return each file's content and each link's target."""
    return {
        path: path.readlink() if path.is_symlink() else path.read_bytes()
        for path in directory.rglob("*")
        if path.is_symlink() or path.is_file()
    }


@pytest.fixture(autouse=True)
def set_version(monkeypatch):
    """Replace the compiled parts with small files. The function selects a version of them."""

    def select_version(version):
        runtime = {f"{version}.{suffix}": version for suffix in ("js", "wasm", "bin")}
        runtime[f"library-{version.encode().hex() * 2}.bin"] = version
        host = {"main.js": version, "style.css": version, f"only-{version}/file.txt": version}
        parts = {
            "runtime": runtime,
            "notices": {"LICENSE": "", "NOTICES.txt": version},
            "module": host | {"module.json": json.dumps({"id": "unnerved", "version": version})},
            "site": host | {"index.html": "<body></body>", "encoding-detector.js": version},
            "roll20": host,
        }
        monkeypatch.setattr(
            assembly, "write_part", lambda name, directory: write_files(directory, parts[name])
        )

    select_version("old")
    return select_version


class Target:
    """A command, the directory of its checksum file, and the directory of its unpacked product."""

    def __init__(self, command_name, base_directory):
        self.base_directory = base_directory
        if command_name == "build":
            self.directory = base_directory / "dist"
            self.product_directory = self.directory / "site"
            self.arguments = ["build", f"--out={self.directory}"]
        else:
            (base_directory / "Data/modules").mkdir(parents=True)
            self.directory = self.product_directory = base_directory / "Data/modules/unnerved"
            self.arguments = ["install", str(base_directory)]

    def run_command(self, *options):
        main([*self.arguments, *options])

    def assert_rejected(self, expected_message, *options):
        tree_before = read_tree(self.base_directory)
        with pytest.raises(SystemExit, match=expected_message):
            self.run_command(*options)
        assert read_tree(self.base_directory) == tree_before


@pytest.fixture(params=["build", "install"])
def target(request, tmp_path):
    return Target(request.param, tmp_path)


@pytest.fixture
def build(tmp_path):
    return Target("build", tmp_path)


@pytest.fixture
def updatable_target(target, set_version):
    target.run_command()
    set_version("new")
    return target


def test_update_deletes_stale_files_and_keeps_user_files(updatable_target):
    directory = updatable_target.product_directory
    user_files = {"CNAME": "a", "runtime/notes.txt": "b", "lang/pt.json": "c"}
    write_files(directory, user_files)
    updatable_target.run_command()
    assert {name: (directory / name).read_text() for name in user_files} == user_files
    assert (directory / "main.js").read_text() == "new"
    assert list(directory.rglob("*old*")) == []


def test_modified_file_blocks_update(updatable_target):
    write_files(updatable_target.product_directory, {"style.css": "edited"})
    updatable_target.assert_rejected("style.css was modified after Unnerved wrote it")


def test_modified_stale_file_is_kept(updatable_target):
    [library_path] = updatable_target.product_directory.glob("runtime/library-*")
    library_path.write_text("edited")
    updatable_target.run_command()
    assert library_path.read_text() == "edited"


@pytest.mark.parametrize(
    ("name", "expected_message"),
    [
        ("runtime/new.js", "new.js was not written by Unnerved"),
        ("runtime/new.js/notes.txt", "new.js was not written by Unnerved"),
        ("only-new", "only-new is not a directory"),
    ],
)
def test_user_file_at_new_path_blocks_update(updatable_target, name, expected_message):
    write_files(updatable_target.product_directory, {name: "user"})
    updatable_target.assert_rejected(expected_message)


@pytest.mark.parametrize("is_dangling", [False, True])
def test_symbolic_link_blocks_update(updatable_target, tmp_path, is_dangling):
    link_path, moved_path = updatable_target.product_directory / "main.js", tmp_path / "moved.js"
    link_path.move(moved_path)
    link_path.symlink_to(tmp_path / "missing.js" if is_dangling else moved_path)
    updatable_target.assert_rejected("main.js is a symbolic link")


def test_linked_directory_is_updated_through_link(updatable_target, tmp_path):
    link_path, moved_path = updatable_target.product_directory / "runtime", tmp_path / "moved"
    link_path.move(moved_path)
    link_path.symlink_to(moved_path)
    write_files(moved_path, {"user.txt": "user"})
    updatable_target.run_command()
    assert link_path.is_symlink()
    assert {path.read_text() for path in moved_path.iterdir()} == {"new", "user"}


@pytest.mark.parametrize("text", ["notes", "[]", '{"sha256": {"../file": ""}}'])
def test_invalid_checksum_file_blocks_update(target, text):
    write_files(target.directory, {CHECKSUM_FILE_NAME: text})
    target.assert_rejected("is not a checksum file")


def test_failed_move_restores_every_file(updatable_target, monkeypatch):
    original_move = Path.move

    def move_unless_new_stylesheet(source_path, destination_path):
        if source_path.name == "style.css" and source_path.read_text() == "new":
            raise OSError("permission denied")
        return original_move(source_path, destination_path)

    monkeypatch.setattr(Path, "move", move_unless_new_stylesheet)
    updatable_target.assert_rejected("permission denied")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("module.json", '{"id": "another", "manifest": "a", "download": "b"}'),
        ("module.json", '{"id": "unnerved"}'),
        ("unnerved.zip", "user"),
        ("unnerved-roll20.zip", "user"),
        ("unnerved.html", "user"),
        ("site/index.html", "user"),
    ],
)
def test_foreign_file_blocks_every_product(build, name, text):
    write_files(build.directory, {name: text})
    build.assert_rejected(f"{Path(name).name} was not written by Unnerved", RELEASE_OPTION)


def test_build_without_release_url_deletes_only_its_own_manifest(build):
    manifest_path = build.directory / "module.json"
    build.run_command(RELEASE_OPTION)
    build.run_command("--only=site")
    assert manifest_path.exists()
    build.run_command()
    assert not manifest_path.exists()
    manifest_path.write_text('{"id": "another"}')
    build.run_command()
    assert manifest_path.read_text() == '{"id": "another"}'


def test_partial_build_keeps_other_products_updatable(build, set_version):
    build.run_command()
    set_version("new")
    build.run_command("--only=html", "--only=html")
    assert (build.product_directory / "main.js").read_text() == "old"
    build.run_command()
    assert (build.product_directory / "main.js").read_text() == "new"


def test_version_1_output_is_updated_with_backup_of_edits(target, monkeypatch, capsys):
    released_fingerprint = version_1.compute_fingerprint("NOTICES.txt", b"a-0123456789ab\n")
    for fingerprints in version_1.FINGERPRINTS.values():
        monkeypatch.setitem(fingerprints, "NOTICES.txt", released_fingerprint)
    user_files = {"scripts/my-HOMEBREW.js": "a", "runtime/notes.bin": "b", "style.css.1.bak": "c"}
    old_files = {
        "module.json": '{"id": "unnerved"}',
        "NOTICES.txt": "a-ba9876543210\r\n",
        "style.css": "edited",
        VERSION_1_LIBRARY: "",
    }
    directory = target.product_directory
    write_files(directory, old_files | user_files)
    target.run_command()
    expected = user_files | {"NOTICES.txt": "old", "style.css": "old", "style.css.2.bak": "edited"}
    assert {name: (directory / name).read_text() for name in expected} == expected
    assert not (directory / VERSION_1_LIBRARY).exists()
    assert not (directory / "NOTICES.txt.1.bak").exists()
    assert "is kept as style.css.2.bak" in capsys.readouterr().err


def test_version_1_fingerprint_ignores_minified_identifiers_but_not_edits():
    released, rebuilt, edited = (
        version_1.compute_fingerprint("service-worker.js", script)
        for script in (
            b'var c="0123456789ab",$e=self;$e.open(c,1)',
            b'var r="ba9876543210",t=self;t.open(r,1)',
            b'var c="0123456789ab",$e=self;$e.open(c,2)',
        )
    )
    assert released == rebuilt != edited


@pytest.mark.parametrize(("added_names", "has_backup"), [([], False), (["notes.txt"], True)])
def test_version_1_zip_is_backed_up_only_if_modified(build, added_names, has_backup):
    build.directory.mkdir()
    with zipfile.ZipFile(build.directory / "unnerved.zip", "w") as archive:
        for name in [VERSION_1_LIBRARY, *added_names]:
            archive.writestr(name, "")
    build.run_command()
    assert (build.directory / "unnerved.zip.1.bak").exists() == has_backup
