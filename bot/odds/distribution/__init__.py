"""The odds of any roll: exact where that is within reach, and simulated where it is not."""

from bot.odds.distribution.answer import roll_odds
from bot.odds.distribution_result import RollOdds

__all__ = ["RollOdds", "roll_odds"]
