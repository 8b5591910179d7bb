"""A Hypothesis strategy that generates commands for a campaign of `CHARACTER_TEXTS`."""

import json
import re

from hypothesis import strategies as st

from tests.support.tables import create_dcc_text, create_risus_text, create_stat_line

CHARACTER_TEXTS = (
    create_dcc_text("Ada", will=1, personality=16, luck=14),
    create_dcc_text("Ben", will=-2, personality=5, luck=3, action_die=24),
    create_stat_line("Orcs (2)"),
    create_stat_line("Porter", will=2),
    create_risus_text("Bo"),
    create_risus_text("Cy", "Pilot (4), Nurse (1)"),
)

# The values of each placeholder in a command template. A repeated value is drawn more often.
PLACEHOLDER_VALUES = {
    "dcc_targets": ["Ada", "Ada", "Ben", "Orcs#1", "Orcs", "Porter", "party", "Porter Ada"],
    "risus_targets": ["Bo", "Cy", "Cy Bo"],
    "character": ["Ada", "Ben", "Orcs#2", "Porter", "Bo", "Cy"],
    "source": ["", "source=Dark", "source=Idol", 'source="the idol"'],
    "morale_options": [
        "",
        "",
        "dc=18",
        "every=day",
        "every=round",
        "once",
        "harder=2 bonus=1",
        "times=3",
        "event=moths",
        "event=moths every=none times=2 once",
    ],
    "visibility": ["", "", "", "ask", "secret"],
    "kind": [
        "",
        "",
        "",
        "kind=phobia",
        "kind=mania",
        "kind=dementia",
        "kind=illness",
        "kind=dread",
    ],
    "tn": [
        "10",
        "16",
        "event=deep-one",
        "event=dholes easier=9",
        "13 times=2",
        "event=moths",
        "12 category=creature",
    ],
    "pump": ["", "", "", "pump=1", "double=1", "lucky=1"],
    "contest": ["", "", "contest=rounds", "contest=no"],
    "digit": ["1", "1", "2", "3", "4"],
    "yes_no": ["no", "no", "no", "yes"],
    "on_off": ["on", "off"],
    "category": ["creature", "text", "moths", "no", "none"],
    "duration": ["unit=hour", "unit=day until-cured-on=none", "until-cured-on=1", "reset"],
    "madness_entry": ["kind=phobia", "face=1 kind=dread", "face=2 name=Ague action=1 fort=2 ref=1"],
    "luck": ["ask", "give", "decline"],
    "mode": ["open", "secret"],
    "insanity": ["no", "no", "temporary", "permanent"],
}
# The relative frequency of each command template.
WEIGHT_BY_TEMPLATE = {
    "/morale {dcc_targets} {source} {morale_options} {visibility}": 20,
    "/morale burn {dcc_targets} {digit}": 2,
    "/morale reroll {dcc_targets}": 3,
    "/morale burn Ada {digit} ally={character}": 1,
    "/morale event name=Moths dc=1{digit} every=day cue=Hush": 2,
    "/morale event name=Moths remove": 1,
    "/morale rules dc=1{digit} die={digit}": 1,
    "/madness entry name=Dread will={digit} cues=Hum|Sing": 2,
    "/madness entry face={digit} remove": 1,
    "/madness entry {madness_entry}": 1,
    "/morale rules {duration}": 1,
    "/sanity event name=Moths tn=1{digit} category=creature cue=Hush": 1,
    "/sanity event name=Moths remove": 1,
    "/unnerved set {character} player=p{digit}": 1,
    "/unnerved ask times={digit}": 1,
    "/unnerved requests": 1,
    "/fear reveal source=Idol": 1,
    "/unnerved set Ada luck-bonus={digit}": 2,
    "/unnerved set Ben luck-die={digit}": 1,
    "/unnerved set {risus_targets} horror-bonus={digit} immune={category}": 1,
    "/unnerved session luck={luck}": 1,
    "/unnerved answer times={digit}": 1,
    "/unnerved recap": 1,
    "/fear safe {dcc_targets} {source}": 3,
    "/fear corner {dcc_targets}": 1,
    "/madness add {dcc_targets} {kind} {source}": 7,
    "/madness choose {dcc_targets} {kind}": 1,
    "/madness present {dcc_targets} {on_off}": 1,
    "/madness set {dcc_targets} text=Moths days={digit}": 1,
    "/madness veto {dcc_targets} {kind}": 1,
    "/madness embrace {dcc_targets} {kind}": 2,
    "/madness decline {dcc_targets}": 1,
    "/madness written {dcc_targets} lck={yes_no}": 1,
    "/madness cure {dcc_targets} hands={digit}": 3,
    "/sanity {risus_targets} {tn} {pump} {contest} {visibility}": 12,
    "/sanity round {risus_targets} {pump}": 4,
    "/sanity settle {risus_targets}": 1,
    "/sanity lose {risus_targets} {digit} {contest}": 2,
    "/sanity lose {risus_targets} contest=rounds": 3,
    "/sanity gain {risus_targets} {digit}": 3,
    "/sanity advance {risus_targets}": 1,
    "/sanity rest {risus_targets}": 1,
    "/sanity recover {risus_targets}": 4,
    "/sanity reveal {risus_targets}": 1,
    "/sanity decline {risus_targets} offer=status": 1,
    "/sanity decline {risus_targets} offer=dice": 1,
    "/sanity session": 2,
    "/sanity mode {mode}": 1,
    "/sanity event name=Moths tn={digit}": 1,
    "/unnerved set {risus_targets} total=1{digit}": 1,
    "/unnerved set {risus_targets} insane={insanity}": 2,
    "/unnerved set {character} dead={yes_no}": 1,
    "/unnerved set {character} hidden={yes_no}": 1,
    "/unnerved set {character} immune={yes_no} for=day": 1,
    "/unnerved set {character} note=n{digit}": 1,
    "/unnerved set {character} subtitle=s{digit}": 1,
    "/unnerved set {dcc_targets} cornered={yes_no} fear={digit}": 1,
    "/unnerved set Ada Ben lck=1{digit} per=1{digit}": 1,
    "/unnerved set Porter npc={on_off}": 1,
    "/unnerved set Porter employer={character}": 1,
    "/unnerved cue {character} text=Hush": 1,
    "/unnerved time days={digit}": 3,
    "/unnerved time rounds={digit}": 1,
    "/unnerved answer {character} {pump}": 2,
    "/unnerved answer": 3,
    "/unnerved ask": 1,
    "/unnerved status {character}": 1,
    "/unnerved remove Orcs#2": 1,
    "/morale new name=Orcs#2 will=0 npc=yes": 1,
}
TEMPLATES = st.sampled_from(
    [template for template, weight in WEIGHT_BY_TEMPLATE.items() for _ in range(weight)]
)


@st.composite
def draw_command(draw):
    """Draw a template by its weight, and a value for each of its placeholders."""
    return re.sub(
        r"\{(\w+)\}",
        lambda match: draw(st.sampled_from(PLACEHOLDER_VALUES[match[1]])),
        draw(TEMPLATES),
    )


GENERATED_COMMANDS = draw_command()
RULESET_TEXTS = [
    json.dumps({"unnerved": "ruleset", "format": 1} | sections)
    for sections in (
        {"dcc": {"dc": 14, "duration": {"die": 4, "unit": "day", "until_cured_on": None}}},
        {
            "dcc": {
                "madness": [
                    *({"kind": kind} for kind in ("phobia", "mania", "dementia", "illness")),
                    {"kind": "dread", "name": "Dread", "steps": {"action": 1}, "cues": ["Hum"]},
                ]
            }
        },
        {
            "dcc": {"events": [{"name": "The Moths", "dc": 13, "every": "round"}]},
            "risus": {"events": [{"name": "Moths", "tn": 14, "category": "text"}]},
        },
    )
]
# One in 25 is a ruleset, which `RpcClient.run_command` imports.
GENERATED_ACTIONS = st.sampled_from(range(25)).flatmap(
    lambda index: st.sampled_from(RULESET_TEXTS) if index == 24 else GENERATED_COMMANDS
)
