"""The buttons for a madness or a Luck offer, on a panel or a card."""

from py_rules.core.view_builders import create_button, create_choice, create_field
from py_rules.core.view_models import Button, Choice, Field
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.rules.house_rules import MadnessEntry, index_entries
from py_rules.mechanics.dcc.rules.madness import CURE_THRESHOLDS, list_suggestions
from py_rules.mechanics.dcc.rules.state import DccCharacter, DccState, LuckOffer, Madness
from py_rules.mechanics.dcc.views.messages import describe_kind, describe_suggestion
from py_rules.model.card import AnyCard


def list_kind_choices(table: tuple[MadnessEntry, ...]) -> list[Choice]:
    entries = index_entries(table).values()
    return [create_choice(entry.kind, describe_kind(entry)) for entry in entries]


def create_kind_field(choices: list[Choice]) -> Field:
    return create_field("kind", "choice", choices=choices)


def add_madness_to_label(button: Button, condition: Madness | LuckOffer) -> Button:
    """Say which of a row's several madnesses `button` is for."""
    kind = describe_kind(condition)
    return {
        **button,
        "label": create_message("button.forMadness", label=button["label"], kind=kind),
    }


def _create_detail_field(madness: Madness) -> Field:
    label = "object" if madness.has_object else "affliction"
    if suggestions := list_suggestions(madness):
        texts = (describe_suggestion(madness, suggestion) for suggestion in suggestions)
        choices = [create_choice(text, text) for text in texts]
        return create_field("text", "suggest", label, value=madness.detail, choices=choices)
    return create_field(
        "text", "text", label if madness.has_object else "description", value=madness.detail
    )


def list_detail_buttons(character: DccCharacter, madness: Madness, card_id: int) -> list[Button]:
    """Return the button that names the object or the affliction, if the dice leave it open."""
    is_determined = madness.is_about_source or madness.is_about_everything
    if is_determined or not (madness.has_object or madness.kind == "illness"):
        return []
    command = f"/madness set @{character.id} id={madness.id} card={card_id}"
    is_open = not (madness.detail or madness.suggestion)
    if madness.has_object:
        label = "nameObject" if is_open else "changeObject"
    else:
        label = "pickAffliction" if is_open else "changeAffliction"
    return [create_button(label, command, _create_detail_field(madness), primary=is_open)]


def list_offer_buttons(
    character: DccCharacter, offer_id: int, card_id: int | None = None
) -> list[Button]:
    arguments = f"@{character.id} id={offer_id}" + (f" card={card_id}" if card_id else "")
    return [
        create_button("reward", f"/madness embrace {arguments}", primary=True),
        create_button("noReward", f"/madness decline {arguments}"),
    ]


def list_row_buttons(character: DccCharacter, card: AnyCard) -> list[Button]:
    """Offer the Luck point on the card where a madness ended, or naming where one was given."""
    madness_ids, state = card.rows[character.id].condition_ids, character.state
    if not madness_ids:
        return []
    if card.rows[character.id].tone == "mad":
        madness = state.madnesses.find_by_id(madness_ids[0])
        is_own = madness and madness.card_id in (None, card.id)
        return list_detail_buttons(character, madness, card.id) if madness and is_own else []
    offers = [
        offer
        for offer in state.luck_offers
        if offer.id in madness_ids and offer.card_id in (None, card.id)
    ]
    return [
        add_madness_to_label(button, offer) if len(offers) > 1 else button
        for offer in offers
        for button in list_offer_buttons(character, offer.id, card.id)
    ]


def list_changed_card_ids(before: DccState, after: DccState) -> list[int | None]:
    """Return the card of each madness and offer that was added or removed, or was named."""
    card_ids = [offer.card_id for offer in set(before.luck_offers) ^ set(after.luck_offers)]
    old_madnesses, new_madnesses = before.madnesses, after.madnesses
    if old_madnesses is not new_madnesses:
        # A long list usually differs only at its end.
        start = len(old_madnesses) if new_madnesses[: len(old_madnesses)] == old_madnesses else 0
        old_links, new_links = (
            {(madness.card_id, madness.id, madness.detail) for madness in madnesses[start:]}
            for madnesses in (old_madnesses, new_madnesses)
        )
        card_ids += [card_id for card_id, _, _ in old_links ^ new_links]
    return card_ids


def list_madness_buttons(character: DccCharacter, madness: Madness, is_gm: bool) -> list[Button]:
    """Return the buttons for a madness on the character's panel. Its owner has only the switch."""
    arguments, buttons = f"@{character.id} id={madness.id}", []
    if madness.has_object and not madness.is_about_everything:
        switch = "off" if madness.is_object_present else "on"
        label, options = f"present.{switch}", f"id={madness.id} {switch}=yes"
        buttons.append(
            create_button(label, f"/madness present @{character.id} {options}", primary=True)
            if is_gm
            else create_button(
                label, f"/madness present {options}", primary=True, owned=[character.id]
            )
        )
    if not is_gm:
        return buttons
    for method, threshold in CURE_THRESHOLDS.items():
        field = create_field(method, "number", value=threshold, min=0, required=True)
        buttons.append(create_button(method, f"/madness cure {arguments}", field))
    if not madness.is_embraced and not character.is_npc:
        buttons.append(create_button("embrace", f"/madness embrace {arguments}"))
    edit_fields = (
        _create_detail_field(madness),
        create_field("days", "number", "daysLeft", min=1),
        create_field("lasting", "switch", value=madness.end_time is None),
    )
    buttons.append(create_button("edit", f"/madness set {arguments}", *edit_fields, edits=True))
    return [*buttons, create_button("veto", f"/madness veto {arguments}")]
