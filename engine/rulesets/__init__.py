"""The registry: the only place that lists the rulesets."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Literal

from engine.core.ruleset import Ruleset
from engine.model import state
from engine.model.grip import Grip
from engine.rulesets.condordm import CONDORDM
from engine.rulesets.davidson import DAVIDSON

RULESETS: dict[str, Ruleset] = {"davidson": DAVIDSON, "condordm": CONDORDM}
DEFAULT_RULESET = "davidson"

if TYPE_CHECKING:
    RulesetName = str
    AnyGrip = Grip
else:
    RulesetName = Literal[tuple(RULESETS)]
    AnyGrip = state.AnyGrip = reduce(or_, [each.grip for each in RULESETS.values()])
    state.AnyQuestion = reduce(or_, [kind for each in RULESETS.values() for kind in each.questions])
