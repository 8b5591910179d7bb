"""The sanity check's form."""

from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_field, create_shift_fields, create_times_field
from py_rules.core.view_models import CheckForm
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.queries import get_settings, is_open_play
from py_rules.mechanics.risus.rules.state import SYSTEM
from py_rules.mechanics.risus.views.buttons import create_contest_field
from py_rules.mechanics.risus.views.settings import create_category_field, create_target_fields


def create_sanity_form(transaction: Transaction) -> CheckForm:
    fields = [
        *create_target_fields(get_settings(transaction)),
        create_field("pump", "number", min=0, spent=True),
        *create_shift_fields(),
        create_field("double", "number", min=0, spent=True),
        create_field("lucky", "number", min=0, spent=True),
        create_field("source", "text"),
        create_category_field(),
        create_contest_field(),
        create_times_field(),
    ]
    if is_open_play(transaction):
        fields.append(create_field("secret", "switch"))
    return {
        "system": SYSTEM,
        "label": create_message("button.sanity"),
        "command": "/sanity",
        "fields": fields,
        "common": 3,
        "mob": False,
    }
