"""The faces that each kind of die has, and the pools that cannot be rolled.

The parser checks what it can before any die is rolled. Pools such as `(1d4)d(1d6)` are checked again when they are.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from bot.dice.errors import DiceError
from bot.dice.limits import MAX_DICE, MAX_SIDES, TOO_MANY_DICE
from bot.dice.tree import ENDLESS, Pool


def faces_of(pool: Pool, sides: int) -> Sequence[int]:
    """Every face, lowest first. All are equally likely."""
    if pool.kind == "digits":
        return _digit_faces(sides)
    return range(-1, 2) if pool.kind == "fudge" else range(1, sides + 1)


@lru_cache(maxsize=16)
def _digit_faces(sides: int) -> tuple[int, ...]:
    places = ("123456789"[: int(digit)] for digit in str(sides))
    return tuple(int("".join(digits)) for digits in product(*places))


def check_count(pool: Pool, count: int, text: str) -> None:
    if count < 0:
        raise DiceError("The number of dice comes out below zero. Use max(0, …) to stop it at 0.", text, pool.position)
    if count > MAX_DICE:
        raise DiceError(TOO_MANY_DICE, text, pool.position)


def check_sides(pool: Pool, sides: int, text: str) -> None:
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"A die needs from 1 to {MAX_SIDES:,} sides, as in d6.", text, pool.position)
    for modifier in pool.modifiers:
        if modifier.action in ENDLESS:
            faces = faces_of(pool, sides)
            if modifier.pick_for(faces).matches_all(faces):
                verb, once = ("be rerolled", "ro") if modifier.action == "reroll" else ("explode", "ra")
                message = f"Every face would {verb}, so this roll could never end. Pick fewer faces, or use {once}."
                raise DiceError(message, text, modifier.position)
