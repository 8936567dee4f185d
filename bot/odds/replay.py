"""Exact odds of anything that takes its faces from outside: play it once for every way the dice can fall."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from bot.dice.faces import Faces

T = TypeVar("T")
Fork = Sequence[tuple[int, float]]  # each face or total, with its chance
NEGLIGIBLE = 1e-7


def replay(play: Callable[[Faces], T], most_totals: int | None = None) -> Iterator[tuple[T, float]]:
    """Each outcome of `play` with its chance. `most_totals` trades exactness on wider pools for a bound on time."""
    faces = _EveryFace(most_totals)
    while True:
        outcome = play(faces)
        yield outcome, faces.chance
        if not faces.advance():
            return


class _EveryFace:
    """An odometer over the rolls that a play asks for, which may depend on the faces before them."""

    def __init__(self, most_totals: int | None) -> None:
        self._most_totals = most_totals
        self._forks: list[Fork] = []
        self._taken: list[int] = []
        self._depth = 0
        self.chance = 1.0

    def roll(self, sides: int) -> int:
        return self._take(1, sides, None)

    def total(self, count: int, sides: int) -> int:
        return self._take(count, sides, self._most_totals)

    def advance(self) -> bool:
        """Moves to the next way the dice can fall, if there is one."""
        while self._taken and self._taken[-1] + 1 == len(self._forks[-1]):
            self._taken.pop()
            self._forks.pop()
        if not self._taken:
            return False
        self._taken[-1] += 1
        self._depth, self.chance = 0, 1.0
        return True

    def _take(self, count: int, sides: int, most_totals: int | None) -> int:
        depth = self._depth
        if depth == len(self._forks):
            self._forks.append(pool_totals(count, sides, most_totals))
            self._taken.append(0)
        total, chance = self._forks[depth][self._taken[depth]]
        self._depth = depth + 1
        self.chance *= chance
        return total


@lru_cache(maxsize=128)
def pool_totals(count: int, sides: int, most_totals: int | None = None) -> Fork:
    rolls = sides**count
    chances = [ways / rolls for ways in _ways(count, sides)]
    if most_totals is None or len(chances) <= most_totals:
        return tuple(enumerate(chances, count))
    return tuple((count + above, chance) for above, chance in _thinned(chances, most_totals).items())


def _ways(count: int, sides: int) -> list[int]:
    """How many rolls make each total, lowest first."""
    # These are the coefficients of ((1 − x^sides) / (1 − x))^count. Its derivative gives this recurrence, which takes
    # one step a total however many dice there are. The upper half mirrors the lower.
    spread = count * (sides - 1)
    ways = [1]
    for k in range(spread // 2):
        following = (k + count) * ways[k]
        if k + 1 >= sides:
            following += (k + 1 - sides - count * sides) * ways[k + 1 - sides]
        if k >= sides:
            following += (spread + sides - k) * ways[k - sides]
        ways.append(following // (k + 1))
    return ways + ways[: (spread + 1) // 2][::-1]


def _thinned(chances: list[float], size: int) -> dict[int, float]:
    """Shares each chance between the two nearest of `size` evenly spaced totals, which keeps the mean."""
    last = len(chances) - 1
    tail = next(index for index, chance in enumerate(chances) if chance > NEGLIGIBLE)
    kept = dict.fromkeys((tail + (last - 2 * tail) * step // (size - 1) for step in range(size)), 0.0)
    kept[tail] = sum(chances[: tail + 1])
    for low, high in pairwise(list(kept)):
        between = chances[low + 1 : high + 1]
        upward = sum([rise * chance for rise, chance in enumerate(between, 1)]) / (high - low)
        kept[high] += upward
        kept[low] += sum(between) - upward
    kept[last - tail] += sum(chances[:tail])
    return kept
