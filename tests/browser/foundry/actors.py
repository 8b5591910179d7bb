"""The actors that most Foundry tests use."""

from tests.fakes.foundry import create_npc, create_player, create_risus_character


def create_ada(**options):
    return create_player("Ada", **{"owner": "alice", "per": 13, "lck": 9, "int": 12} | options)


def create_beastman(**options):
    return create_npc("Beastman", **options)


def create_ten_dice_character(name="Bo", **options):
    """Return a Risus character whose dice total depends on Hook and Tale, so the GM is asked."""
    cliches = {"Ferry Pilot": 4, "Night Nurse": 3, "Radio Ham": 2, "Card Sharp": 1}
    return create_risus_character(name, cliches, **{"owner": "alice"} | options)


def create_twelve_dice_character(name="Bo", **options):
    """Return a Risus character whose dice total needs no confirmation."""
    cliches = {"Pilot": 4, "Nurse": 4, "Sharp": 4}
    return create_risus_character(name, cliches, **{"owner": "alice"} | options)
