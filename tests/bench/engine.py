"""Speed of the rules engine and its exact odds, as ratios from one run: python -m tests.bench.engine"""

import timeit
from collections.abc import Callable
from functools import partial

import d20

from bot.dice.die import Die
from bot.dice.sources import RandomFaces
from bot.odds.attack import attack_odds
from bot.rules.attack import attack
from bot.rules.house import PRESETS
from tests.rules.cast import ADA, BRAM, DAGGER, DEFAULT, character, monster

ROUNDS = 15
Work = Callable[[], object]


def row(label: str, ours: Work, baseline_label: str, baseline: Work, calls: int) -> str:
    """The two take turns, so that a busy spell on the machine slows both, and each keeps its best round."""
    rounds = [[timeit.timeit(work, number=calls) / calls * 1e6 for work in (ours, baseline)] for _ in range(ROUNDS)]
    mine, theirs = map(min, zip(*rounds, strict=True))
    return f"| {label} | {mine:.1f} µs | {baseline_label} | {theirs:.1f} µs | {mine / theirs:.2f} |"


def roll_with_d20() -> None:
    d20.roll("1d20", allow_comments=True)
    d20.roll("1d8", allow_comments=True)


def main() -> None:
    print("| Work | Time | Baseline | Its time | Ratio (lower is faster) |\n|---|--:|---|--:|--:|")
    for name, defender in (("armor", BRAM), ("a monster", monster(3))):
        whole_attack = partial(attack, ADA, defender, ADA.wielded, DEFAULT, RandomFaces())
        print(row(f"A whole attack on {name}", whole_attack, "d20: `1d20` and `1d8`", roll_with_d20, 500))
    dragon, thief = monster(11, hd=3, bite=Die(6, 6)), character("Thief", 13, DAGGER)
    for preset in ("splinter", "classic"):
        for name, defender in (("armor", BRAM), ("a monster", monster(3))):
            bite = partial(attack_odds, dragon, defender, dragon.usual_weapon, PRESETS[preset])
            stab = partial(attack_odds, thief, defender, thief.usual_weapon, PRESETS[preset])
            print(row(f"Odds of a 6d6 bite on {name}, `{preset}`", bite, "a dagger's", stab, 20))


if __name__ == "__main__":
    main()
