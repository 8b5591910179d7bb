"""Compiles the parts that products are assembled from: the runtime, the notices, and each host."""

import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from unnerved.compiler.bundler import bundle_entry_points, create_module_source
from unnerved.compiler.cache import hash_inputs
from unnerved.compiler.catalogs import compile_catalogs, split_catalog
from unnerved.compiler.compendium import build_packs
from unnerved.compiler.project import NODE_MODULES, PROJECT_ROOT, WEB_DIRECTORY, get_project_version
from unnerved.compiler.runtime import (
    build_runtime_files,
    create_build_module,
    get_hashed_name,
    write_runtime,
)

NOTICES_DIRECTORY = PROJECT_ROOT / "notices"
BUNDLED_NPM_PACKAGES = ["lit-html", "idb", "jschardet"]
# jschardet's statistics, 90% of its size, only rank legacy encodings, and we allow one at a time.
JSCHARDET_MODELS = [
    "./models.bin.js",
    "./idf.bin.js",
    "./langnorm.bin.js",
    "../models/confusion.bin.js",
]


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", "utf-8")


def write_catalogs(catalogs: Mapping[str, object], output_directory: Path) -> None:
    for language, catalog in catalogs.items():
        write_json(output_directory / f"lang/{language}.json", catalog)


def write_versioned_manifest(source_path: Path, output_directory: Path) -> None:
    manifest = json.loads(source_path.read_bytes()) | {"version": get_project_version()}
    write_json(output_directory / source_path.name, manifest)


def write_notices(output_directory: Path) -> None:
    shutil.copy(PROJECT_ROOT / "LICENSE", output_directory)
    license_paths = {path.stem: path for path in sorted(NOTICES_DIRECTORY.glob("*.txt"))}
    for package_name in BUNDLED_NPM_PACKAGES:
        license_paths[package_name] = next((NODE_MODULES / package_name).glob("LICEN?E*"))
    sections = [(NOTICES_DIRECTORY / "README.md").read_text("utf-8")]
    sections += [f"## {name}\n\n{path.read_text('utf-8')}" for name, path in license_paths.items()]
    (output_directory / "NOTICES.txt").write_text("\n\n".join(sections), "utf-8")


def write_foundry_module(output_directory: Path) -> None:
    source_directory = WEB_DIRECTORY / "foundry"
    write_versioned_manifest(PROJECT_ROOT / "module.json", output_directory)
    bundle_entry_points(
        [source_directory / "main.js"],
        output_directory / "scripts",
        {"build": create_build_module()},
        splitting=True,
    )
    bundle_entry_points([source_directory / "style.css"], output_directory, {})
    shutil.copytree(source_directory / "icons", output_directory / "icons")
    shutil.copytree(build_packs(), output_directory / "packs")
    # The manifest names the README, which links to the manual.
    for file_name in ("README.md", "CHANGELOG.md"):
        shutil.copy(PROJECT_ROOT / file_name, output_directory)
    shutil.copytree(PROJECT_ROOT / "docs", output_directory / "docs")
    for language, catalog in compile_catalogs(excluded_sections={"page", "roll20"}).items():
        base, deferred = split_catalog(catalog)
        write_json(output_directory / f"lang/{language}.json", {"UNNERVED": base})
        write_json(output_directory / f"lang/deferred/{language}.json", {"UNNERVED": deferred})


def write_encoding_detector(output_directory: Path) -> None:
    """Bundle jschardet's modules, not its browser build, so that its models can be left empty."""
    bundle_entry_points(
        [WEB_DIRECTORY / "app/encoding-detector.js"],
        output_directory,
        {},
        dict.fromkeys(JSCHARDET_MODELS, "export const readBytes = () => new Uint8Array();"),
        platform="neutral",
        pure=["console.warn"],  # It warns of each empty model.
    )


def write_service_worker(site_directory: Path) -> None:
    """Bundle the service worker with the list of files to cache, the shared parts included."""
    site_paths = sorted(path for path in site_directory.rglob("*") if path.is_file())
    file_names = [path.relative_to(site_directory).as_posix() for path in site_paths]
    file_names += ["LICENSE", "NOTICES.txt"]
    file_names += [f"runtime/{get_hashed_name(path)}" for path in build_runtime_files().values()]
    catalog_names = [name for name in file_names if name.startswith("lang/")]
    # main.js contains the runtime's hashed file names, so `contentVersion` covers the runtime too.
    site_module = create_module_source(
        files=[name for name in file_names if name not in catalog_names],
        catalogFiles=catalog_names,
        contentVersion=hash_inputs(site_paths),
    )
    entry_points = [WEB_DIRECTORY / "page/service-worker.js"]
    bundle_entry_points(entry_points, site_directory, {"site": site_module}, format="iife")


def write_site(output_directory: Path) -> None:
    source_directory = WEB_DIRECTORY / "page"
    shutil.copy(source_directory / "index.html", output_directory)
    shutil.copytree(source_directory / "static", output_directory, dirs_exist_ok=True)
    bundle_entry_points(
        [source_directory / "main.js", source_directory / "style.css"],
        output_directory,
        {"build": create_build_module()},
    )
    write_catalogs(compile_catalogs(excluded_sections={"foundry", "roll20"}), output_directory)
    write_encoding_detector(output_directory)
    write_service_worker(output_directory)


def write_roll20_extension(output_directory: Path) -> None:
    source_directory = WEB_DIRECTORY / "roll20"
    write_versioned_manifest(source_directory / "manifest.json", output_directory)
    shutil.copy(source_directory / "panel.html", output_directory)
    shutil.copytree(source_directory / "static", output_directory, dirs_exist_ok=True)
    write_catalogs(compile_catalogs(excluded_sections={"foundry"}), output_directory)
    virtual_modules = {"build": create_build_module()}
    content_scripts = [source_directory / "content.js", source_directory / "bridge.js"]
    bundle_entry_points(content_scripts, output_directory, virtual_modules, format="iife")
    panel_entry_points = [source_directory / "panel.js", source_directory / "panel.css"]
    bundle_entry_points(panel_entry_points, output_directory, virtual_modules)
    write_encoding_detector(output_directory)


# Each key is the name of the part's directory in the wheel.
PART_WRITERS: dict[str, Callable[[Path], None]] = {
    "runtime": write_runtime,
    "notices": write_notices,
    "module": write_foundry_module,
    "site": write_site,
    "roll20": write_roll20_extension,
}
