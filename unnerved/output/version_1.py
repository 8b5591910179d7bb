"""Recognizes the output of version 1.0.0, which wrote no checksum file."""

import hashlib
import json
import re
import zipfile
from pathlib import Path
from typing import Any

MODULE_ID = "unnerved"
# These names include a hash of the content, which depends on the machine that built it.
HASHED_NAME_PATTERN = re.compile(
    r"runtime/(library-[0-9a-f]{12}\.bin|pyodide-[0-9a-f]{12}\.wasm|worker-[0-9a-f]{12}\.js)"
    r"|scripts/(chunk|gm|writer)-[A-Z2-7]{8}\.js"
)
# What differs between two builds of one file: line endings, embedded files and hashes.
BUILD_DEPENDENT_PATTERN = re.compile(rb"\r|;base64,[\w+/=]+|\b[0-9a-f]{12}\b|-[A-Z2-7]{8}\.js")
# The minifier picks identifiers by character frequency, so they depend on the hashes in a script.
MINIFIED_IDENTIFIER_PATTERN = re.compile(rb"(?<![\w$])[A-Za-z_$][\w$]?(?![\w$])")
UPDATE_URL_KEYS = {"manifest", "download"}

# The result of `compute_fingerprint` for each other file, by product.
FINGERPRINTS: dict[str, dict[str, str]] = {
    "module": {
        "LICENSE": "c8e10375ade16d07",
        "NOTICES.txt": "92842484a0bebe48",
        "icons/afraid.svg": "dfb7511bed3906b6",
        "icons/fleeing.svg": "8371a0a5f35139d3",
        "icons/insane.svg": "2c7ad486fe2ab9f2",
        "icons/mad.svg": "0d4b484e9f76c49f",
        "lang/en.json": "b71742ef9e8a1742",
        "module.json": "7e10dadc080a444b",
        "scripts/main.js": "b9deaf57efb5045f",
        "style.css": "8675205476b0a7df",
    },
    "roll20": {
        "LICENSE": "c8e10375ade16d07",
        "NOTICES.txt": "92842484a0bebe48",
        "bridge.js": "2994f545632e8f50",
        "content.js": "17d468c39cd4199c",
        "frame.css": "10390bae24a49118",
        "icon.png": "c647b8c41168afb4",
        "manifest.json": "0440439a31a80f0d",
        "panel.css": "cfaaa3275e6ee058",
        "panel.html": "12715faff3a5d7f6",
        "panel.js": "c09cc4270a9c6817",
    },
    "site": {
        "LICENSE": "c8e10375ade16d07",
        "NOTICES.txt": "92842484a0bebe48",
        "icon-192.png": "c647b8c41168afb4",
        "icon-512.png": "8b90640fd3937ab0",
        "icon.svg": "9605f58fd3b5d60e",
        "index.html": "cdb82af808923717",
        "main.js": "f62c122fff0ec429",
        "manifest.webmanifest": "6db97f8ceb6f7591",
        "service-worker.js": "a9bf1548e0e20bbe",
        "style.css": "166d3d3f3fcb3e07",
    },
    "html": {"unnerved.html": "accd80b01837a05f"},
}
ZIP_PRODUCT_NAMES = {"unnerved.zip": "module", "unnerved-roll20.zip": "roll20"}

# Whether each file is exactly as released, by relative POSIX path.
type Version1Files = dict[str, bool]


def _parse_manifest(content: bytes) -> dict[str, Any]:
    """Return an empty manifest unless `content` is this module's."""
    try:
        manifest = json.loads(content)
    except ValueError:
        return {}
    return manifest if isinstance(manifest, dict) and manifest.get("id") == MODULE_ID else {}


def compute_fingerprint(name: str, content: bytes) -> str:
    """Return a checksum that is the same for every build of the file `name`."""
    if name == "module.json":
        manifest = _parse_manifest(content)
        items = [item for item in manifest.items() if item[0] not in UPDATE_URL_KEYS]
        content = json.dumps(items).encode()
    content = BUILD_DEPENDENT_PATTERN.sub(b"", content)
    if name.endswith(".js") or name == "unnerved.html":
        content = MINIFIED_IDENTIFIER_PATTERN.sub(b"", content)
    return hashlib.sha256(content).hexdigest()[:16]


def _is_as_released(product_name: str, name: str, content: bytes) -> bool:
    return FINGERPRINTS[product_name].get(name) == compute_fingerprint(name, content)


def _read_file(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _find_product_files(product_name: str, directory: Path) -> Version1Files:
    paths = [*directory.glob("runtime/*"), *directory.glob("scripts/*")]
    names = (path.relative_to(directory).as_posix() for path in paths)
    return dict.fromkeys(filter(HASHED_NAME_PATTERN.fullmatch, names), True) | {
        name: _is_as_released(product_name, name, _read_file(directory / name))
        for name in FINGERPRINTS[product_name]
    }


def _find_zip(product_name: str, path: Path) -> Version1Files:
    try:
        with zipfile.ZipFile(path) as archive:
            names = [member.filename for member in archive.infolist() if not member.is_dir()]
            fixed_names = [name for name in names if not HASHED_NAME_PATTERN.fullmatch(name)]
            if fixed_names == names:
                return {}
            results = (
                _is_as_released(product_name, name, archive.read(name)) for name in fixed_names
            )
            return {path.name: all(results)}
    except OSError, zipfile.BadZipFile:
        return {}


def find_installed_files(module_directory: Path) -> Version1Files:
    """Return the files that `unnerved install` wrote in `module_directory`."""
    is_module = _parse_manifest(_read_file(module_directory / "module.json"))
    return _find_product_files("module", module_directory) if is_module else {}


def find_built_files(output_directory: Path) -> Version1Files:
    """Return the files that `unnerved build` wrote in `output_directory`."""
    files: Version1Files = {}
    site_files = _find_product_files("site", output_directory / "site")
    if any(name.startswith("runtime/library-") for name in site_files):
        files |= {f"site/{name}": is_as_released for name, is_as_released in site_files.items()}
    for zip_name, product_name in ZIP_PRODUCT_NAMES.items():
        files |= _find_zip(product_name, output_directory / zip_name)
    html = _read_file(output_directory / "unnerved.html")
    if b'id="runtime-library"' in html:
        files["unnerved.html"] = _is_as_released("html", "unnerved.html", html)
    manifest_content = _read_file(output_directory / "module.json")
    # The manifest in the source tree has the same id, but no update URLs.
    if _parse_manifest(manifest_content).keys() >= UPDATE_URL_KEYS:
        files["module.json"] = _is_as_released("module", "module.json", manifest_content)
    return files
