"""Turns what the module found in a chat message into blows that the engine can judge."""

import math
from contextlib import suppress

from msgspec.structs import replace

import engine
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.token_stats import read_token
from bridge.protocol.commands import Notice
from bridge.sheets.messages import Fact, Recipe
from bridge.sheets.types import Arm
from bridge.store.format import TokenRecord
from engine import EDITIONS, MAX_BONUS, Formula, Move, SheetBlow


def _is_main_weapon(record: TokenRecord, arm: Arm) -> bool:
    """Whether `arm` is the weapon that the engine tracks, which the wrestler may have dropped."""
    creature, in_hand = record.wrestler.creature, record.info.write_back.weapon.in_hand
    if arm.use == "natural":
        return creature.natural_weapon
    return arm.id == in_hand if in_hand else arm.dice == str(creature.weapon)


class RollReader:
    """Reads one chat message. Its author controls it, so a senseless value counts as unread."""

    def __init__(self, tx: Transaction, notice: Notice, recipe: Recipe, context: Context) -> None:
        self._tx, self._notice, self._recipe, self._reach = tx, notice, recipe, context.reach
        self._sheet, _ = read_token(tx, context.token(notice.who))
        self._arm = next(
            (arm for arm in self._sheet.arms if notice.item and notice.item in (arm.id, arm.name)),
            None,
        )

    def _text(self, fact: Fact, index: int = 0) -> str:
        found = self._notice.facts.get(fact, ())
        return found[index] if index < len(found) else ""

    def _number(self, fact: Fact, index: int = 0) -> int | None:
        with suppress(ValueError):
            number = float(self._text(fact, index).replace("\N{MINUS SIGN}", "-"))
            if abs(number) <= MAX_BONUS:
                return math.floor(number)
        return None

    def _reached(self) -> int | None:
        total, thac0, recipe = self._number("total"), self._number("thac0"), self._recipe
        setting, value = recipe.ascending or ("", True)
        if "thac0" not in recipe.facts or self._tx.settings.system_settings.get(setting) == value:
            return total
        if total is None or thac0 is None:
            return None
        return total + EDITIONS[self._sheet.edition].convert(thac0)

    def _hit(self, index: int) -> bool | None:
        if self._text("hit_mark") or self._text("miss_mark"):
            return bool(self._text("hit_mark"))
        return {"true": True, "false": False}.get(self._text("hit", index))

    def _is_shot(self, target: str) -> bool:
        may_fly = self._text("throwable") or not self._arm
        thrown = may_fly and target and self._reach.parts(self._notice.who, target)
        marked = self._text("missile") or self._text("magic")
        return bool(thrown or marked or (self._arm and self._arm.use == "shot"))

    def _shared(self, index: int) -> bool:
        """Whether this blow may be the last attack again, at one more target."""
        struck, aimed_at = self._tx[self._notice.who].wrestler.round.struck, self._notice.aimed_at
        if not (self._recipe.message_for_each_target and struck and any(self._notice.targets)):
            return index > 0
        earlier = struck[-1].blow.move.target
        return bool(earlier) and (not aimed_at or earlier in aimed_at)

    def aimed(self, blow: SheetBlow, target: str) -> SheetBlow:
        knew_penalty = not target or bool(self._tx[target].info.write_back.worse_ac)
        return replace(blow, move=replace(blow.move, target=target), knew_penalty=knew_penalty)

    def blow(self, target: str, index: int = 0) -> SheetBlow:
        """Return the blow at `target`, which is at `index` among the message's targets."""
        who, arm, shot = self._notice.who, self._arm, self._is_shot(target)
        record = self._tx[who]
        creature = record.wrestler.creature
        name = (
            "punch" if self._text("unarmed") else engine.strike_or_punch(creature, arm, shot=shot)
        )
        face = self._number("face")
        blow = SheetBlow(
            Move(name, who, subdue=record.switches.subdue),
            dice=Formula.parse(arm.dice) if arm else None,
            plus=arm.plus if arm else creature.weapon_bonus,
            indexes=engine.routine_indexes(creature, self._sheet.routine_names, arm),
            shot=shot,
            spare_weapon=shot or bool(arm and not _is_main_weapon(record, arm)),
            shared=self._shared(index),
            face=face if face and 1 <= face <= 20 else None,
            reached=self._reached(),
            ac=self._number("ac", index) if target else None,
            hit=self._hit(index),
            damage=self._number("damage"),
        )
        with suppress(ValueError):
            whole = Formula.parse(self._text("formula").replace("+-", "-"))
            blow = replace(blow, dice=whole, plus=0, adds_strength=False)
        if self._recipe.twenty_doubles_dice or self._text("doubled"):
            blow = replace(blow, doubles="all" if self._text("doubled") else "dice")
        return self.aimed(blow, target)
