"""The grammar, and the one registry of commands."""
