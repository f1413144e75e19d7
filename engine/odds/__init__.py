"""Exact odds, found by walking the rules' own code down every outcome of their dice."""

from engine.odds.forecast import GOALS, MAX_ROUNDS, Forecast, TooTangledError, forecast
from engine.odds.walk import chance

__all__ = ["GOALS", "MAX_ROUNDS", "Forecast", "TooTangledError", "chance", "forecast"]
