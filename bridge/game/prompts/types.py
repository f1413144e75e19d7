"""One question in full: its words, who may answer, and what each answer does."""

from collections.abc import Callable
from typing import NamedTuple

from bridge.game.state.own_dice import TypedDice
from bridge.protocol.commands import Spot
from bridge.protocol.views import Option, Prompt
from bridge.protocol.world import Point

YES, NO = "yes", "no"


class PromptChoice(NamedTuple):
    label: str
    does: Callable[[], None] = lambda: None
    does_at: Callable[[Spot | None], None] | None = None
    """In place of `does`, for a choice that needs a spot on the map."""
    rolls: Callable[[TypedDice], TypedDice] | None = None
    """In place of `does`, for a choice that may use typed dice. It returns those left over."""
    rolls_a_d20: bool = False
    """Whether the choice rolls a d20 for the question's owner, which his player may roll."""

    def take(self, spot: Spot | None, typed: TypedDice) -> TypedDice:
        if self.rolls:
            return self.rolls(typed)
        if self.does_at:
            self.does_at(spot)
        else:
            self.does()
        return typed


class Ask(NamedTuple):
    """An open prompt with its actions. The last six fields are those of `Prompt`."""

    text: str
    choices: dict[str, PromptChoice]
    owner: str = ""
    about: str = ""
    default: str = ""
    origin: Point | None = None
    card: str = ""
    involves: tuple[str, ...] = ()

    def prompt(self, key: str) -> Prompt:
        options = [
            Option(name, choice.label, needs_spot=bool(choice.does_at), rolls=bool(choice.rolls))
            for name, choice in self.choices.items()
        ]
        return Prompt(
            key,
            self.text,
            options,
            self.owner,
            self.about,
            self.default,
            origin=self.origin,
            card=self.card,
            involves=self.involves,
        )
