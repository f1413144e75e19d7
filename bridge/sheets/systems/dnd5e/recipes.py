"""How fifth edition's attacks and spells look in chat."""

from bridge.sheets.messages import ROLL, Probe, Recipe, equals


def _recipes(attack: Probe, data: str, token: str, mode: str) -> tuple[Recipe, ...]:
    item = Probe(f"{data}.item.id")
    return (
        Recipe(
            (attack, item),
            item,
            targets=Probe(f"{data}.targets.*.{token}"),
            facts={
                **ROLL,
                "ac": Probe(f"{data}.targets.*.ac"),
                "missile": Probe(f"{data}.{mode}", pattern="thrown|ranged"),
                "magic": equals("item.type", "spell"),
            },
            twenty_doubles_dice=True,
        ),
        Recipe((equals("message.type", "usage"), item), item, spell=True, item_type="spell"),
    )


# Version 6.0 moved what 5.3 keeps in flags to the message's own data.
RECIPES = (
    *_recipes(equals("message.type", "attack"), "message.system", "token", "mode"),
    *_recipes(
        equals("message.flags.dnd5e.roll.type", "attack"),
        "message.flags.dnd5e",
        "uuid",
        "roll.attackMode",
    ),
)
