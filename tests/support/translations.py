import json

from tests.support.paths import ROOT


def get_translation(language, key):
    return json.loads((ROOT / f"translations/{language}.json").read_bytes())[key]


TRANSLATED_LANGUAGES = sorted(path.stem for path in (ROOT / "translations").glob("*.json"))
