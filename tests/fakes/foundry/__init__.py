"""A fake of Foundry VTT V13 and V14. See README.md."""

from .builders import (
    create_custom_system_character,
    create_item,
    create_journal_entry,
    create_macro,
    create_npc,
    create_party,
    create_player,
    create_risus_character,
    create_scene,
    create_token,
    create_tokens,
    create_worldbuilding_character,
)
from .world import World

__all__ = [
    "World",
    "create_custom_system_character",
    "create_item",
    "create_journal_entry",
    "create_macro",
    "create_npc",
    "create_party",
    "create_player",
    "create_risus_character",
    "create_scene",
    "create_token",
    "create_tokens",
    "create_worldbuilding_character",
]
