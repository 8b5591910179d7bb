"""A DCC character's panel and detail view, and DCC's buttons on the board."""

from functools import lru_cache

from py_rules.core.command import quote_argument
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import (
    create_button,
    create_field,
    create_shared_condition,
    format_signed,
)
from py_rules.core.view_models import (
    Button,
    Condition,
    ConditionKind,
    PanelContent,
    SharedCondition,
)
from py_rules.i18n.message import Message, create_message, create_plural_message
from py_rules.mechanics.dcc.queries import find_last_check, get_settings
from py_rules.mechanics.dcc.rules.fear import index_fears, must_flee
from py_rules.mechanics.dcc.rules.luck import get_burnable_luck
from py_rules.mechanics.dcc.rules.morale import can_burn_luck, has_rolled_luck_dice
from py_rules.mechanics.dcc.rules.penalties import (
    get_base_dice,
    get_current_dice,
    get_current_scores,
    get_will_save,
)
from py_rules.mechanics.dcc.rules.state import (
    SYSTEM,
    DccCharacter,
    Fear,
    Madness,
    Repeat,
    is_party_member,
)
from py_rules.mechanics.dcc.views import messages
from py_rules.mechanics.dcc.views.employer import list_employer_conditions
from py_rules.mechanics.dcc.views.madness_buttons import (
    create_kind_field,
    list_kind_choices,
    list_madness_buttons,
    list_offer_buttons,
)
from py_rules.mechanics.dcc.views.written_losses import list_sheet_questions
from py_rules.model.names import normalize_source

MAX_LISTED_MADNESSES = 12


def create_panel(transaction: Transaction, character: DccCharacter, is_gm: bool) -> PanelContent:
    state = character.state
    base_dice, dice = get_base_dice(character.sheet), get_current_dice(character)
    return {
        "tone": "mad" if state.madnesses else "fail" if state.fears else "plain",
        "summary": messages.describe_dice(dice),
        "facts": _list_facts(transaction, character),
        "conditions": [
            *_list_conditions(character, is_gm),
            *list_employer_conditions(transaction, character),
            *(list_sheet_questions(character) if transaction.host.has_read_only_sheets else ()),
        ],
        "dice": {kind: {"base": base_dice[kind], "now": dice[kind]} for kind in base_dice},
        "buttons": _list_panel_buttons(character) if is_gm else [],
    }


def _list_facts(transaction: Transaction, character: DccCharacter) -> list[Message]:
    employer_id, scores = character.state.employer_id, get_current_scores(character)
    facts = [create_message("fact.will", will=format_signed(get_will_save(character)))]
    if scores:
        facts.append(create_message("fact.luck", luck=scores.luck))
    employer = transaction.find_character(employer_id) if employer_id else None
    if employer and employer.name:  # the projection removes the name of a hidden one
        key = "fact.deadEmployer" if employer.is_dead else "fact.employer"
        facts.append(create_message(key, name=employer.name))
    if character.state.is_cornered:
        facts.append(create_message("verdict.cornered"))
    return facts


def _list_panel_buttons(character: DccCharacter) -> list[Button]:
    state, target = character.state, f"@{character.id}"
    buttons = [
        create_button("morale", f"/morale {target}", check={"system": SYSTEM, "who": character.id})
    ]
    if state.fears or state.repeats or state.is_cornered:
        buttons.append(create_button("safe", f"/fear safe {target}", primary=True))
    if state.is_fleeing:
        buttons.append(create_button("corner", f"/fear corner {target}", primary=True))
    return buttons


def _list_conditions(character: DccCharacter, is_gm: bool) -> list[Condition]:
    state = character.state
    repeats = {normalize_source(repeat.parameters.source): repeat for repeat in state.repeats}
    conditions = [
        _create_fear_condition(
            character, fear, repeats.pop(normalize_source(fear.source), None), is_gm
        )
        for fear in index_fears(state.fears).values()
    ]
    conditions += [
        _create_fear_condition(character, Fear(repeat.parameters.source), repeat, is_gm)
        for repeat in repeats.values()
    ]
    if unlisted_count := max(0, len(state.madnesses) - MAX_LISTED_MADNESSES):
        label = create_plural_message("condition.older", unlisted_count)
        conditions.append({"kind": "note", "label": label, "buttons": []})
    for madness in state.madnesses[unlisted_count:]:
        conditions.append(_create_madness_condition(character, madness, is_gm))
    if state.luck_offers:
        conditions.append(_create_offer_condition(character))
    for label in messages.describe_unrestored_scores(character) if state.written_losses else ():
        conditions.append({"kind": "note", "label": label, "buttons": []})
    return conditions


def _create_offer_condition(character: DccCharacter) -> Condition:
    """Ask about the oldest Luck offer only. Answering it brings up the next."""
    offers = character.state.luck_offers
    buttons = list_offer_buttons(character, offers[0].id)
    condition: Condition = {
        "kind": "note",
        "label": create_message("condition.offer", kind=messages.describe_kind(offers[0])),
        "buttons": [{**button, "primary": True} for button in buttons],
    }
    if len(offers) > 1:
        condition["effect"] = create_message("effect.moreOffers", count=len(offers) - 1)
    return condition


def _create_reveal_button(source: str) -> Button:
    return create_button(
        "revealSource", f"/fear reveal source={quote_argument(source)}", primary=True
    )


def _create_fear_condition(
    character: DccCharacter, fear: Fear, repeat: Repeat | None, is_gm: bool
) -> Condition:
    kind: ConditionKind = "flight" if fear.is_fleeing else "fear" if fear.steps else "note"
    if fear.unnamed_count and not is_gm:
        label = create_message(f"condition.unnamed.{kind}")
    else:
        source = messages.describe_source(fear.source)
        label = create_message(f"condition.{'near' if kind == 'note' else kind}", source=source)
    condition: Condition = {"kind": kind, "label": label, "buttons": []}
    effects = [create_message("effect.all", steps=fear.steps)] if fear.steps else []
    unit = repeat.parameters.repeat_unit if repeat else None
    if repeat:
        effects.append(create_message(f"effect.every.{unit}"))
    if is_gm:
        command = f"/fear safe @{character.id} source={quote_argument(fear.source)}"
        condition["buttons"] = [create_button("safeFrom", command)]
        is_secret = _has_revealable_source(character, fear.source, fear.unnamed_count > 0)
        # A member of a repeating check who is afraid is near the source too.
        kinds: list[ConditionKind] = [kind, "note"] if repeat and kind != "note" else [kind]
        condition["shared"] = [
            _create_shared_fear(shared_kind, fear.source, unit, is_secret=is_secret)
            for shared_kind in kinds
        ]
        if is_secret:
            effects.append(create_message("effect.secretSource"))
            condition["buttons"].append(_create_reveal_button(fear.source))
    if effects:
        condition["effect"] = create_message("line.list", items=effects)
    return condition


@lru_cache(maxsize=64)
def _create_shared_fear(
    kind: ConditionKind, source: str, unit: str | None, *, is_secret: bool
) -> SharedCondition:
    """The steps are omitted, since they may differ and the dice show them. Do not mutate it."""
    facts = [create_message(f"effect.every.{unit}")] if unit else []
    buttons = [create_button("allSafe", f"/fear safe source={quote_argument(source)}")]
    if kind == "flight":
        buttons.append(create_button("allCornered", "/fear corner"))
    if is_secret:
        facts.append(create_message("effect.secretSource"))
        buttons.append({**_create_reveal_button(source), "untargeted": True})
    label_key = f"condition.{'near' if kind == 'note' else kind}"
    label = create_message(label_key, source=messages.describe_source(source))
    key = f"{kind} {unit} {is_secret} {normalize_source(source)}"
    return create_shared_condition(key, kind, label, *buttons, facts=facts)


def _has_revealable_source(character: DccCharacter, source: str, is_secret: bool) -> bool:
    """Only the party's conditions are on a screen that players see."""
    return is_secret and bool(source) and is_party_member(character)


def _create_madness_condition(character: DccCharacter, madness: Madness, is_gm: bool) -> Condition:
    effect = messages.describe_madness_effect(madness)
    if madness.is_embraced:
        effect = create_message("effect.embraced", effect=effect)
    buttons = list_madness_buttons(character, madness, is_gm)
    is_named = madness.detail or madness.suggestion
    is_secret = madness.has_secret_source and madness.has_object and not is_named
    if _has_revealable_source(character, madness.source, is_secret):
        effect = create_message("line.list", items=[effect, create_message("effect.secretSource")])
        buttons.append(_create_reveal_button(madness.source))
    return {
        "kind": "madness",
        "label": messages.describe_madness_name(madness),
        "effect": effect,
        "began": madness.start_time,
        "ends": madness.end_time,
        "buttons": buttons,
    }


def list_detail_notes(character: DccCharacter) -> list[Message]:
    notes = [create_message("line.list", items=messages.summarize_sheet(character.sheet))]
    scores = any(character.state.madnesses.losses) and get_current_scores(character)
    if scores and (description := messages.describe_scores(scores)):
        notes.append(create_message("fact.withDementia", scores=description))
    return notes


def list_detail_buttons(transaction: Transaction, character: DccCharacter) -> list[Button]:
    target, table = f"@{character.id}", get_settings(transaction).madness_table
    madness_fields = create_kind_field(list_kind_choices(table)), create_field("source", "text")
    buttons = [create_button("addMadness", f"/madness add {target}", *madness_fields)]
    if must_flee(character) and not character.state.is_fleeing:
        buttons.append(create_button("corner", f"/fear corner {target}"))
    can_burn = get_burnable_luck(character) and not character.is_dead_or_down
    last_check = can_burn and find_last_check(transaction, character)
    if (
        last_check
        and can_burn_luck(character, *last_check)
        and not has_rolled_luck_dice(last_check[1])
    ):
        points = create_field("amount", "number", "points", value=1, min=1, required=True)
        buttons.append(create_button("burnSome", f"/morale burn {target}", points))
    return buttons


def list_selection_buttons() -> list[Button]:
    return [
        create_button("safe", "/fear safe", primary=True),
        create_button("safeFromOne", "/fear safe", create_field("source", "text", required=True)),
        create_button("corner", "/fear corner"),
    ]


def list_table_buttons(_transaction: Transaction) -> list[Button]:
    return [
        create_button("passRound", "/unnerved time rounds=1", repeatable=True),
        create_button("passDay", "/unnerved time days=1", primary=True, repeatable=True),
    ]
