"""Every mechanic, by system."""

from py_rules.core.mechanic import Mechanic
from py_rules.mechanics.dcc.definition import DCC
from py_rules.mechanics.risus.definition import RISUS

MECHANICS: dict[str, Mechanic] = {mechanic.system: mechanic for mechanic in (DCC, RISUS)}
