"""Each translation against the English catalog, and the lists of languages against the files."""

import json
import re

import pytest

from py_rules.i18n.formatter import load_catalog
from tests.support.paths import ROOT

ENGLISH = load_catalog()
LANGUAGES = sorted(path.stem for path in (ROOT / "translations").glob("*.json"))
# What Intl.PluralRules selects for the whole numbers that we show.
PLURAL_FORMS = {"pl": ["one", "few", "many"], "zh": ["other"]}
PLACEHOLDER = re.compile(r"\{(\w+)(?::and)?\}")
COMMAND_TEXT = re.compile(r"/(?:unnerved|morale|fear|madness|sanity)\b|\b[a-z-]+=(?=\S)")


def map_keys_to_english(language):
    """Return the English template for each key that `language` must have."""
    templates = {}
    for key, template in ENGLISH.items():
        base, _, form = key.rpartition(".")
        if form in ("one", "other") and {f"{base}.one", f"{base}.other"} <= ENGLISH.keys():
            for own_form in PLURAL_FORMS.get(language, ["one", "other"]):
                english_form = "one" if own_form == "one" else "other"
                templates[f"{base}.{own_form}"] = ENGLISH[f"{base}.{english_form}"]
        else:
            templates[key] = template
    return templates


def read_entries(language):
    return json.loads((ROOT / f"translations/{language}.json").read_bytes(), object_pairs_hook=list)


@pytest.mark.parametrize("language", LANGUAGES)
def test_translation_has_exactly_the_english_keys(language):
    assert sorted(key for key, _ in read_entries(language)) == sorted(map_keys_to_english(language))


@pytest.mark.parametrize("language", LANGUAGES)
def test_translation_keeps_placeholders_and_commands(language):
    english = map_keys_to_english(language)
    mismatched_keys = [
        key
        for key, template in read_entries(language)
        if set(PLACEHOLDER.findall(template)) != set(PLACEHOLDER.findall(english[key]))
        or not set(COMMAND_TEXT.findall(english[key])) <= set(COMMAND_TEXT.findall(template))
        or re.search("[{}]", PLACEHOLDER.sub("", template))
    ]
    assert mismatched_keys == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_translated_cues_are_questions(language):
    cues = [template for key, template in read_entries(language) if key.startswith("cue.")]
    assert [cue for cue in cues if not cue.endswith(("?", "\N{FULLWIDTH QUESTION MARK}"))] == []


def test_every_host_offers_every_language():
    expected = sorted(["en", *LANGUAGES])
    # Foundry would download a listed English catalog beside every other language.
    manifest = json.loads((ROOT / "module.json").read_bytes())
    assert sorted(entry["path"] for entry in manifest["languages"]) == [
        f"lang/{language}.json" for language in LANGUAGES
    ]
    source = (ROOT / "web/shared/language.js").read_text("utf-8")
    assert sorted(re.findall(r'(?m)^  (\w+): "', source)) == expected
