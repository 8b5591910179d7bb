"""Morale, fear and madness for Dungeon Crawl Classics, and the Sanity Tally for Risus.

Every record is immutable, and a command applies whole or not at all.
"""

from py_rules.errors import UserError
from py_rules.table import Table

__all__ = ["Table", "UserError"]
