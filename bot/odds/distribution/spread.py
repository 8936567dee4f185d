"""Chances over a run of whole numbers, and the sums of independent ones."""

import time
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.dice.tree import Value

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
# For results that are fractions, or too far apart to be worth an array.
Table: TypeAlias = dict[Value, float]

MAX_CELLS = 2_000_000
MAX_TABLE = 300_000
# Far below the digits shown, even after being lost from each of 10,000 dice.
NEGLIGIBLE = 1e-18
_DIRECT_PRODUCTS = 4_000_000
_FFT_NOISE = 1e-15


class OutOfReach(Exception):
    """The exact answer would take too long, or too much memory."""


def within(size: float, limit: float) -> None:
    if size > limit:
        raise OutOfReach


def on_time(deadline: float) -> None:
    within(time.monotonic(), deadline)


class Spread:
    """`chances[i]` is the chance of `low + i`. They add up to less than 1 when this is only some of the cases."""

    __slots__ = ("chances", "low")

    def __init__(self, low: int, chances: Floats) -> None:
        self.low = low
        self.chances = chances

    @classmethod
    def certain(cls, value: int, chance: float = 1.0) -> "Spread":
        return cls(value, np.array([chance]))

    @classmethod
    def tally(cls, values: Integers, chances: Floats) -> "Spread":
        """Adds up the chances of equal values."""
        possible = chances > 0
        if not possible.any():
            return cls.certain(0, 0.0)
        values = values[possible]
        low = int(values.min())
        within(int(values.max()) - low, MAX_CELLS)
        return cls(low, np.bincount(values - low, chances[possible]).astype(np.float64, copy=False))

    @property
    def values(self) -> Integers:
        within(abs(self.low), 2**62)
        return np.arange(self.low, self.low + len(self.chances), dtype=np.int64)

    @property
    def mass(self) -> float:
        return float(self.chances.sum())

    def scaled(self, factor: float | Floats) -> "Spread":
        return Spread(self.low, self.chances * factor)

    def shifted(self, by: int) -> "Spread":
        return Spread(self.low + by, self.chances)

    def negated(self) -> "Spread":
        return Spread(1 - self.low - len(self.chances), self.chances[::-1])

    def plus(self, other: "Spread") -> "Spread":
        left, right = self.chances, other.chances
        size = len(left) + len(right) - 1
        within(size, MAX_CELLS)
        if len(left) * len(right) <= _DIRECT_PRODUCTS or min(len(left), len(right)) < 50:
            chances = np.convolve(left, right).astype(np.float64, copy=False)
        else:
            padded = 1 << (size - 1).bit_length()
            chances = np.fft.irfft(np.fft.rfft(left, padded) * np.fft.rfft(right, padded), padded)[:size]
            chances[chances < chances.max() * _FFT_NOISE] = 0
        return Spread(self.low + other.low, chances).trimmed()

    def times(self, count: int, deadline: float) -> "Spread":
        """The sum of `count` independent copies."""
        if count == 0:
            return Spread.certain(0)
        total = self
        for bit in f"{count:b}"[1:]:
            on_time(deadline)
            total = total.plus(total)
            if bit == "1":
                total = total.plus(self)
        return total

    def trimmed(self) -> "Spread":
        chances = self.chances
        if chances[0] > NEGLIGIBLE and chances[-1] > NEGLIGIBLE:
            return self
        seen = np.flatnonzero(chances > NEGLIGIBLE)
        if not len(seen):
            return Spread.certain(self.low, 0.0)
        return Spread(self.low + int(seen[0]), chances[seen[0] : seen[-1] + 1])


def either(cases: Iterable[Spread]) -> Spread:
    """Puts together cases that exclude each other."""
    total = Spread.certain(0, 0.0)
    for case in cases:
        if not total.chances.any():
            total = case
        elif case.chances.any():
            low = min(total.low, case.low)
            size = max(total.low + len(total.chances), case.low + len(case.chances)) - low
            within(size, MAX_CELLS)
            chances = np.zeros(size)
            for part in (total, case):
                chances[part.low - low : part.low - low + len(part.chances)] += part.chances
            total = Spread(low, chances)
    return total


def as_table(odds: Spread | Table) -> Table:
    if not isinstance(odds, Spread):
        return odds
    possible = np.flatnonzero(odds.chances)
    within(len(possible), MAX_TABLE)
    pairs = zip(possible.tolist(), odds.chances[possible].tolist(), strict=True)
    return {odds.low + index: chance for index, chance in pairs}


def compact(table: Mapping[Value, float]) -> Spread | Table:
    """A Spread if the values allow one, since sums of those are much faster."""
    if any(value.denominator != 1 for value in table) or max(table) - min(table) > MAX_TABLE:
        return dict(table)
    low = int(min(table))
    offsets = np.array([int(value) - low for value in table], dtype=np.int64)
    return Spread.tally(offsets, np.array(list(table.values()))).shifted(low)
