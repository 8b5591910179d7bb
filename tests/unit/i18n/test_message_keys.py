"""The message keys in Python and JavaScript source, checked against the catalog in both directions.

The tests that start from the catalog also fail if the scanner stops recognizing references.
`tests/support/rpc_client.py` checks the messages that are built at run time.
"""

import re
from collections import defaultdict

import pytest

from py_rules.i18n.formatter import load_catalog
from tests.support.command_usage import USAGE_BY_COMMAND
from tests.support.message_references import (
    UNKNOWN_NAMES,
    WILDCARD,
    compile_pattern,
    scan_javascript,
    scan_python,
)
from tests.support.paths import ROOT
from unnerved.compiler.catalogs import DEFERRED_KEY_PATTERN

CATALOG = load_catalog()
NAMESPACES = {key.partition(".")[0] for key in CATALOG}
# Foundry's prefix for the keys of this module.
FOUNDRY_PREFIX = "UNNERVED."
# Strings that start like a key: Foundry's data paths, stored undo paths, and file names.
NOT_A_KEY = re.compile(
    r"(system|foundry\.(applications|data|dice))\..*|.*\.(css|html|js|json)"
    r"|sheet\.(luck|luck_max|luck_die|luck_bonus|will|action_dice|intelligence|personality|total)"
)
STATIC_IMPORT_PATTERN = re.compile(r'(?m)^(?:import|export|})[^"\n]* from "(\.[^"]+\.js)"')


def read_sources(directory, glob):
    paths = sorted((ROOT / directory).rglob(glob))
    return {str(path.relative_to(ROOT)): path.read_text(encoding="utf-8") for path in paths}


def is_key_pattern(pattern):
    namespace, _, suffix = pattern.partition(".")
    return namespace in NAMESPACES and bool(re.fullmatch(r"[\w.*-]+", suffix))


def find_matching_keys(pattern, words):
    """Return the keys that match `pattern`, if each wildcard stands for some of `words`."""

    def is_source_word(word):
        return word in words or word.removesuffix("s") in words or word.isdigit()

    if WILDCARD not in pattern:
        return [pattern] if pattern in CATALOG else []
    return [
        match.string
        for match in map(compile_pattern(pattern).fullmatch, CATALOG)
        if match and all(map(is_source_word, ".".join(match.groups()).split(".")))
    ]


@pytest.fixture(scope="module")
def scans():
    return scan_python(read_sources("py_rules", "*.py")), scan_javascript(
        read_sources("web", "*.js")
    )


@pytest.fixture(scope="module")
def keys_by_reference(scans):
    """Each reference in the source, with the catalog keys that it may stand for."""
    words = {word for scan in scans for word in scan.words}
    references = {
        reference._replace(pattern=reference.pattern.removeprefix(FOUNDRY_PREFIX))
        for scan in scans
        for reference in scan.references
    }
    patterns = set(filter(is_key_pattern, {reference.pattern for reference in references}))
    keys_by_pattern = {pattern: find_matching_keys(pattern, words) for pattern in patterns}
    return {
        reference: keys_by_pattern[reference.pattern]
        for reference in references
        if reference.pattern in patterns
    }


@pytest.fixture(scope="module")
def references_by_key(keys_by_reference):
    references_by_key = defaultdict(list)
    for reference, keys in keys_by_reference.items():
        for key in keys:
            references_by_key[key].append(reference)
    return references_by_key


def get_placeholders(key):
    return set(re.findall(r"\{(\w+)(?::and)?\}", CATALOG[key]))


def fills_placeholders(reference, key):
    names = reference.value_names or set()
    return UNKNOWN_NAMES in names or get_placeholders(key) <= names


def format_references(references):
    return sorted({f"{reference.location}: {reference.pattern}" for reference in references})


def test_every_key_in_the_source_is_in_the_catalog(keys_by_reference):
    unknown_references = [
        reference
        for reference, keys in keys_by_reference.items()
        if not keys and not NOT_A_KEY.fullmatch(reference.pattern)
    ]
    assert format_references(unknown_references) == []


def test_every_call_fills_the_placeholders_of_its_key(keys_by_reference):
    incomplete_calls = [
        reference
        for reference, keys in keys_by_reference.items()
        if keys
        and reference.value_names is not None
        and not any(fills_placeholders(reference, key) for key in keys)
    ]
    assert format_references(incomplete_calls) == []


def test_every_catalog_key_is_used_in_the_source(references_by_key):
    assert [key for key in CATALOG if not references_by_key[key]] == []


def test_every_catalog_key_with_placeholders_has_a_call_that_fills_them(scans, references_by_key):
    # A key that is kept in a lookup table reaches a call in the same file through a variable.
    indirect_calls = [
        reference
        for scan in scans
        for reference in scan.references
        if reference.pattern == WILDCARD
        and reference.value_names
        and UNKNOWN_NAMES not in reference.value_names
    ]

    def is_filled(key):
        references = references_by_key[key]
        file_names = {reference.location.file_name for reference in references}
        calls = [call for call in indirect_calls if call.location.file_name in file_names]
        return any(fills_placeholders(reference, key) for reference in (*references, *calls))

    assert [key for key in CATALOG if get_placeholders(key) and not is_filled(key)] == []


@pytest.mark.parametrize("namespace", ["button", "field"])
def test_builder_calls_are_resolved_to_exact_keys(references_by_key, namespace):
    """Without this, the builder's own `button.*` pattern would hide a misspelled label."""
    keys = [key for key in CATALOG if key.startswith(f"{namespace}.")]
    resolved_keys = [
        key for key in keys if any(reference.pattern == key for reference in references_by_key[key])
    ]
    assert len(resolved_keys) > len(keys) / 2


def test_every_command_has_a_summary():
    summary_keys = {
        f"command.{word}.{subcommand or 'check'}"
        for word, _, subcommand in (name[1:].partition(" ") for name in USAGE_BY_COMMAND)
    }
    assert summary_keys == {key for key in CATALOG if key.startswith("command.")}


def test_every_option_of_the_set_command_has_a_label():
    options = re.findall(r"\[([\w-]+)=", USAGE_BY_COMMAND["/unnerved set"])
    assert options
    assert {f"field.{option}" for option in options} <= CATALOG.keys()


def list_static_imports(path):
    """Return `path` and each JavaScript file that loads with it."""
    paths = [path]
    for importer in paths:
        specifiers = STATIC_IMPORT_PATTERN.findall(importer.read_text("utf-8"))
        paths += {(importer.parent / specifier).resolve() for specifier in specifiers} - set(paths)
    return paths


def test_javascript_of_a_foundry_player_uses_no_deferred_key(keys_by_reference):
    player_paths = list_static_imports(ROOT / "web/foundry/main.js")
    assert ROOT / "web/ui/fields.js" in player_paths
    deferred_references = [
        reference
        for reference, keys in keys_by_reference.items()
        if any(map(DEFERRED_KEY_PATTERN.match, keys))
        and ROOT / reference.location.file_name in player_paths
    ]
    assert format_references(deferred_references) == []
