"""The regular expression fragments that the Risus parsers share.

These are strings, not compiled patterns, so importing this module costs no start-up time. Word
fragments are lowercase and expect the `(?i)` flag.
"""

CLICHE = r"(?:clich(?:é|e\u0301?)|klischee|klisz[ae]|套路)"
"""The word in each language, with a precomposed accent, a combining accent or no accent."""
DICE_WORD = "(?:dic?e|dés?|würfel|dad(?:os?|i)|kost(?:k[ai]|ek)|kości|颗?骰子?)"
CONJUNCTION = "(?:and|et|und|oraz|[yei])"
CAPITAL = "[A-ZÀ-ÝĄĆĘŁŃŚŹŻ\u4e00-\u9fff]"
"""A letter that may start a name. It does not expect the `(?i)` flag."""

OPENING_BRACKET = r"[(\[]"
CLOSING_BRACKET = r"[)\]]"
DICE_COUNT = r"\d\d?"
YEAR = r"[12]\d{3}\b"
DIE_SIZE = r"(?:[dwkWK]\d\d?)?"
"""The optional "d8" of funky dice, which is "W8" in German and "k8" in Polish."""


def create_rating_pattern(content: str) -> str:
    """Return a fragment that matches `content` in parentheses or square brackets."""
    return f"{OPENING_BRACKET}{content}{CLOSING_BRACKET}"


SIMPLE_RATING = create_rating_pattern(DICE_COUNT + DIE_SIZE)
"""A rating such as "(4)", "[2]" or "(3d8)", for detecting a list. `ratings.RATING` parses one."""

CHECKBOX = (
    r"(?:\[\s?[xX✓✔]?\s?\]|\(\s?[xX]?\s?\)|[☐☑☒□■❏❑○●◯\uf020-\uf0ff]"
    # The letter, alone or in a run such as "OOO".
    r"|\b[Oo]\b|O(?=O{0,20}\b)(?<![^\WO]O))"
)
"""One Lucky Shot or Questing Die. The private use range holds the glyphs of a dingbat font."""
