"""Bundles JavaScript and CSS with esbuild."""

import json
from pathlib import Path

from unnerved.compiler.node import run_node_script

DEFAULT_OPTIONS = {
    "bundle": True,
    "minify": True,
    "format": "esm",
    "target": "es2022",
    "charset": "utf8",
    "legalComments": "none",  # each product ships the full texts in NOTICES.txt
    "loader": {".svg": "dataurl", ".png": "dataurl"},
}


def create_module_source(**exports: object) -> str:
    """Return the source of an ES module that exports each keyword argument as a constant."""
    return "".join(f"export const {name} = {json.dumps(value)};" for name, value in exports.items())


def bundle_entry_points(
    entry_points: list[Path],
    output_directory: Path,
    virtual_modules: dict[str, str],
    replaced_modules: dict[str, str] | None = None,
    **esbuild_options: object,
) -> None:
    """Write a bundle for each of `entry_points` into `output_directory`.

    `virtual_modules[name]` is the source of the module that is imported as `unnerved:name`.
    `replaced_modules[specifier]` is the source to use for an import of a library's own file.
    """
    sources = {f"unnerved:{name}": source for name, source in virtual_modules.items()}
    paths = {"entryPoints": entry_points, "outdir": output_directory}
    parameters = {
        "options": DEFAULT_OPTIONS | paths | esbuild_options,
        "virtualModules": sources | (replaced_modules or {}),
    }
    run_node_script("run-esbuild.js", parameters)
