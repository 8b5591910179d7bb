"""The manifests and files of the systems and modules that a world can have."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from unnerved.compiler.bundler import bundle_entry_points

FAKE_DIRECTORY = Path(__file__).parent
DCC_VERSION_BY_GENERATION = {13: "0.66.47", 14: "0.70.46"}
THIRD_PARTY_VERSIONS = {
    "risus": "0.1.0",
    "worldbuilding": "0.8.2",
    "custom-system-builder": "5.2.1",
    "dice-so-nice": "5.1.4",
    "lib-wrapper": "1.13.5.1",
}


@cache
def read_directory(name):
    """Return the content of each file in the fake's subdirectory `name`, by relative path."""
    directory = FAKE_DIRECTORY / name
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


@cache
def bundle_directory(name):
    """Return `read_directory(name)` with `main.js` bundled, which saves a client its requests."""
    with TemporaryDirectory() as output_path:
        entry_points, output_directory = [FAKE_DIRECTORY / name / "main.js"], Path(output_path)
        bundle_entry_points(entry_points, output_directory, {}, minify=False, keepNames=True)
        return read_directory(name) | {"main.js": (output_directory / "main.js").read_bytes()}


@cache
def read_zip(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def load_system(system_id, generation):
    """Return the system's manifest and files."""
    if system_id == "dcc":
        fields = {"version": DCC_VERSION_BY_GENERATION[generation], "styles": [{"src": "dcc.css"}]}
        files = bundle_directory("dcc")
    else:
        fields = {"version": THIRD_PARTY_VERSIONS[system_id]}
        files = {"main.js": read_directory("third-party")["free-form.js"]}
    return {"id": system_id, "title": system_id, "esmodules": ["main.js"], **fields}, files


def load_module(source):
    """Return a manifest and files. `source` is a fake module's id, a zip's path, or the files."""
    if isinstance(source, str):
        manifest = {
            "id": source,
            "title": source,
            "version": THIRD_PARTY_VERSIONS[source],
            "socket": True,
            "esmodules": ["main.js"],
        }
        return manifest, {"main.js": read_directory("third-party")[f"{source}.js"]}
    files = source if isinstance(source, dict) else read_zip(source)
    return json.loads(files["module.json"]), files
