"""The layer rules of `./dev lint` report each forbidden import in web/, and no permitted one."""

import os
import re
import shutil
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

from unnerved.compiler.project import PROJECT_ROOT

# A layer may import only from the groups after its own.
LOWER_LAYERS = [["ui", "engine"], ["shared"], ["protocol"]]
STANDALONE_LAYERS = [["page", "roll20"], ["app"], *LOWER_LAYERS]
FOUNDRY_LAYERS = [
    ["foundry"],
    ["foundry/gm"],
    ["foundry/client"],
    ["foundry/writer", "foundry/dcc"],
    ["foundry/common"],
    *LOWER_LAYERS,
]
ALL_LAYERS = {layer for group in STANDALONE_LAYERS + FOUNDRY_LAYERS for layer in group}
PERMITTED_IMPORTS = {
    (importer, imported)
    for groups in (STANDALONE_LAYERS, FOUNDRY_LAYERS)
    for index, group in enumerate(groups)
    for lower_group in groups[index + 1 :]
    for importer in group
    for imported in lower_group
}
# The file's suffix, and a template of its source.
IMPORT_FORMS = {
    "static": (".js", 'import {{ value }} from "{}";'),
    "dynamic": (".js", 'await import("{}");'),
    "JSDoc tag": (".js", '/**\n * @import {{\n *   Type,\n * }} from "{}"\n */'),
    "JSDoc type": (".js", '/** @type {{import("{}").Type}} */'),
    "declaration": (".d.ts", 'import type {{ Type }} from "{}";'),
}


def write_module(root, module_path, imported_path, import_form):
    """Write a module that imports `imported_path`. Both paths are under web/, without a suffix."""
    suffix, template = IMPORT_FORMS[import_form]
    path = root / "web" / f"{module_path}{suffix}"
    path.parent.mkdir(parents=True, exist_ok=True)
    relative_path = Path(os.path.relpath(root / "web" / f"{imported_path}.js", path.parent))
    prefix = "" if relative_path.parts[0] == ".." else "./"
    path.write_text(template.format(prefix + relative_path.as_posix()))


def find_violations(root, rule_name):
    """Return the modules under `root`/web that violate the Biome rule `rule_name`."""
    shutil.copy(PROJECT_ROOT / "biome.json", root)
    command = [sys.executable, PROJECT_ROOT / "tools/check_type_imports.py"]
    process = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    assert process.returncode == 1
    output = (process.stdout + process.stderr).replace("\\", "/")
    return set(re.findall(rf"web/(\S+)\.js:\d+:\d+: lint/\w+/{rule_name}", output))


@pytest.mark.parametrize("import_form", IMPORT_FORMS)
def test_only_imports_from_lower_layers_are_permitted(tmp_path, import_form):
    expected_violations = set()
    for importer, imported in permutations(ALL_LAYERS, 2):
        module_path = f"{importer}/imports-{imported.replace('/', '-')}"
        write_module(tmp_path, module_path, f"{imported}/main", import_form)
        if (importer, imported) not in PERMITTED_IMPORTS:
            expected_violations.add(module_path)
    assert find_violations(tmp_path, "noRestrictedImports") == expected_violations


@pytest.mark.parametrize("import_form", IMPORT_FORMS)
def test_import_cycle_is_reported(tmp_path, import_form):
    write_module(tmp_path, "ui/first", "ui/second", "static")
    write_module(tmp_path, "ui/second", "ui/first", import_form)
    write_module(tmp_path, "ui/outside", "ui/first", import_form)
    assert find_violations(tmp_path, "noImportCycles") == {"ui/first", "ui/second"}
