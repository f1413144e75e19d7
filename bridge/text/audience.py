"""Who is named, and whose numbers are shown, to one audience."""

from collections.abc import Mapping

from msgspec import Struct

from bridge.text.beasts import for_a_beast
from bridge.translate import _
from engine import N_, Move, Refusal

UNSEEN = N_("Someone unseen")


class Visibility(Struct, frozen=True, omit_defaults=True):
    name: str
    hidden: bool = False
    secret: bool = False
    """Whether the creature's numbers are kept from players."""
    attack: str = ""
    """What a beast takes hold with, such as "Bite"."""
    is_beast: bool = False
    """Whether it fights tooth and claw, even if its attack has no name."""


class Audience(Struct, frozen=True):
    roles: Mapping[str, Visibility]
    for_dm: bool

    def sees(self, who: str) -> bool:
        return who in self.roles and (self.for_dm or not self.roles[who].hidden)

    def name(self, who: str) -> str:
        if who not in self.roles:
            return _("the target")
        return self.roles[who].name if self.sees(who) else _(UNSEEN)

    def shows_numbers(self, *creatures: str) -> bool:
        return self.for_dm or not any(self.roles[who].secret for who in creatures)

    def say(self, template: str, who: str, target: str = "", **words: object) -> str:
        """Translate the template, and fill in the names that this audience may know."""
        attack = self.roles[who].attack if self.sees(who) else ""
        if attack or (self.sees(who) and self.roles[who].is_beast):
            template = for_a_beast(template, attack)
        names = {"who": self.name(who), "target": self.name(target), "attack": attack}
        return _(template).format(**names | words)

    def refusal(self, move: Move, refusal: Refusal) -> str:
        return self.say(refusal.reason, move.who, move.target)
