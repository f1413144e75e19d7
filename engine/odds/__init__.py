"""Odds from the rules' own code: exact ones by walking every outcome, sampled ones by playing."""

from engine.odds.forecast import GOALS, MAX_ROUNDS, Forecast, forecast
from engine.odds.trial import Sides, fight_out
from engine.odds.trial_stats import Estimate, TrialStats
from engine.odds.walk import chance

__all__ = [
    "GOALS", "MAX_ROUNDS", "Estimate", "Forecast", "Sides", "TrialStats", "chance", "fight_out",
    "forecast",
]  # fmt: skip
