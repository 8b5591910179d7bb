"""Reads and edits the history journal as the server stores it."""


def get_journal_records(world):
    """Return the records of the only term in the only store."""
    entries = world.get_documents("JournalEntry")
    [flags] = (entry["flags"]["unnerved"] for entry in entries if "unnerved" in entry["flags"])
    [term] = flags["terms"].values()
    return term["records"]


def update_journal_term(gm, changes):
    """Merge `changes` into the current term of the only journal entry."""
    script = """const [entry] = game.journal;
        const terms = { [entry.flags.unnerved.claim.term]: arg };
        await entry.update({ flags: { unnerved: { terms } } });"""
    gm.run_script(script, changes)
