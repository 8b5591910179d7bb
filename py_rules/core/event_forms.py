"""The buttons and forms that add, edit and remove a mechanic's prepared events."""

from py_rules.core.command import quote_argument
from py_rules.core.events import AnyEvent, EventInterface
from py_rules.core.view_builders import create_button, create_field
from py_rules.core.view_models import Button, Setting
from py_rules.i18n.message import Message, create_message
from py_rules.model.records import AnyRecord

CUE_HINT = create_message("ui.field.cueHint", name="{name}", source="{source}")


def create_save_button(
    events: EventInterface, label: str | Message, draft: AnyEvent | None
) -> Button:
    """Return the button that adds an event, with the values of `draft` filled in."""
    name = create_field("name", "text", value=draft and draft.custom_name, required=True)
    fields = name, *events.list_fields(draft), create_field("cue", "text", "ownCue", hint=CUE_HINT)
    return create_button(label, f"/{events.command_word} event", *fields)


def list_event_settings(
    events: EventInterface, settings: AnyRecord, ordered_events: list[AnyEvent]
) -> list[Setting]:
    section = create_message(f"section.events.{events.system}")
    custom_ids = {event.id for event in settings.custom_events}
    add_button = create_save_button(events, create_message(f"button.add.{events.system}"), None)
    add_button["primary"] = True
    label = create_message(f"fact.newEvent.{events.system}")
    return [
        *(
            _create_event_setting(events, event, section, is_custom=event.id in custom_ids)
            for event in ordered_events
        ),
        {"section": section, "label": label, "buttons": [add_button]},
    ]


def _create_event_setting(
    events: EventInterface, event: AnyEvent, section: Message, *, is_custom: bool
) -> Setting:
    word, quoted_id = events.command_word, quote_argument(event.id)
    name = events.describe_name(event)
    fields = (
        create_field("name", "text", value=name),
        *events.list_fields(event),
        create_field("cue", "text", "ownCue", value=event.cue, hint=CUE_HINT),
    )
    command = f"/{word} event id={quoted_id}"
    buttons = [create_button("edit", command, *fields, edits=True, primary=True)]
    if is_custom:
        label = "reset" if event.id in events.standard_events else "removeEvent"
        buttons.append(create_button(label, f"{command} remove", primary=True))
    return {
        "section": section,
        "label": events.describe_event(event),
        "buttons": buttons,
        "check": {"id": event.id, "name": name, "command": f"/{word} event={quoted_id}"},
    }
