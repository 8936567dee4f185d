"""Where the rules engine gets its faces."""

from typing import Protocol


class Faces(Protocol):
    def roll(self, sides: int) -> int:
        """One die's face."""

    def total(self, count: int, sides: int) -> int:
        """The sum of dice whose single faces do not matter, which lets exact odds branch on totals alone."""
