"""Small bouts to vary."""

PAIR = """rules = "davidson"

[creatures.brand]
thac0 = 19
ac = 9
hp = 20

[creatures.orc]
thac0 = 19
ac = 9
hp = 20
"""

HOLD = (
    PAIR
    + """
[[holds]]
holder = "brand"
target = "orc"
"""
)

BRAWL = """title = "Zoë and the orc"
rules = "davidson"

[options]
defender_twenty = "step"

[creatures."zoë"]
thac0 = 17
ac = 3
hp = 20
mastery = "grand_master"

[creatures.orc]
thac0 = 19
ac = 6
hp = 10
weapon = "1d8+1"
punch = "1d4"
shield = true

[[holds]]
holder = "zoë"
target = "orc"
position = "pummelled"

[[steps]]
who = "orc"
move = "strike"
target = "zoë"
dice = { orc = [20, 8] }
expect."zoë".hp = 11
expect.orc.conditions = ["grabbed", "prone", "pummelled", "taken_down"]

[[steps]]
who = "zoë"
move = "take_down"
target = "orc"
refused = true

[[steps]]
move = "next_round"
"""


def step(who, move, target, *lines):
    fields = [f'who = "{who}"', f'move = "{move}"', f'target = "{target}"', *lines]
    return "\n[[steps]]\n" + "\n".join(fields) + "\n"


def retyped(bout, clean, typed):
    assert clean in bout
    return bout.replace(clean, typed, 1)
