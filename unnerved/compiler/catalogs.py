"""Compiles one message catalog for each language, with only the messages that a host shows."""

import json
import re
from collections.abc import Collection

from unnerved.compiler.project import PROJECT_ROOT

ENGLISH_DIRECTORY = PROJECT_ROOT / "py_rules/i18n/en"
TRANSLATIONS_DIRECTORY = PROJECT_ROOT / "translations"
# The plural forms that English lacks. Each belongs to the message that has the form "other".
EXTRA_PLURAL_PATTERN = re.compile(r"\.(few|many)$")
# The errors, the help, and the GM's messages. A Foundry player downloads them only when a response
# or a card needs one, so the player's own code and panels must not use them.
DEFERRED_KEY_PATTERN = re.compile(
    r"""(?:
        command | engine | form | import | problem | record | ruleset | sheet | undo
        | error (?!\.(?:gmOnly|nothingToReveal)$)
        | rolls (?!\.missed$)
        | foundry\.(?:doctor|help|history|prepared|problem|questions|selfTest|uninstalled|welcome)
        | foundry\.connection (?!\.offline$)
        | ui\.(?:chart|frights|history|odds|roster|ruleset)
    )\.""",
    re.VERBOSE,
)

type Catalog = dict[str, str]


def load_english_catalog(excluded_sections: Collection[str]) -> Catalog:
    """Merge the English files, except `excluded_sections`."""
    catalog: Catalog = {}
    for path in sorted(ENGLISH_DIRECTORY.glob("*.json")):
        if path.stem not in excluded_sections:
            catalog |= json.loads(path.read_bytes())
    return catalog


def compile_catalogs(excluded_sections: Collection[str] = ()) -> dict[str, Catalog]:
    """Return each language's catalog. A message that has no translation stays English."""
    english = load_english_catalog(excluded_sections)
    catalogs = {"en": english}
    for path in sorted(TRANSLATIONS_DIRECTORY.glob("*.json")):
        catalogs[path.stem] = english | {
            key: template
            for key, template in json.loads(path.read_bytes()).items()
            if EXTRA_PLURAL_PATTERN.sub(".other", key) in english
        }
    return catalogs


def split_catalog(catalog: Catalog) -> tuple[Catalog, Catalog]:
    """Return the messages that every Foundry client loads at start-up, and the deferred ones."""
    deferred = {key: catalog[key] for key in filter(DEFERRED_KEY_PATTERN.match, catalog)}
    return {key: template for key, template in catalog.items() if key not in deferred}, deferred
