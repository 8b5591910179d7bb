"""Character sheets, as the text that a GM would paste."""

BO_RISUS_SHEET = """Bo
Clichés: Sailor (4), Cook (3), Poet (2), Boxer (1)
Hook: Fears the deep.
Tale: Was the only one picked up."""


def create_dcc_sheet(name, will=0):
    return f"""Name: {name}
0-level Occupation: Farmer
Strength: 10
Agility: 10
Stamina: 10
Personality: 10
Intelligence: 10
Luck: 10
AC: 10; HP: 3
Speed: 30; Init: 0; Ref: 0; Fort: 0; Will: {will}
"""
