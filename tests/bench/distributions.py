"""Times the odds of a roll beside icepool and dyce: python -m tests.bench.distributions"""

import math
import multiprocessing
import time
import warnings
from collections.abc import Callable

import dyce
import icepool

from bot.dice import DiceError
from bot.odds.distribution import roll_odds

ROUNDS = 5
PATIENCE_SECONDS = 15
CASES = [(20, 20, 10), (50, 10, 25), (100, 6, None), (30, 100, None)]
HARDEST = [
    "10000d1000000",
    "10000d100",
    "10000d1000000kh5000",
    "1000d100kh500",
    "400d20!kh200",
    "4000d2!!",
    "2d1000000",
    "100x100d1000",
    "1d500/1d500+1d500/1d500",
    "(1d1000)d(1d1000)",
    "100x" + "+".join(["d20/d20"] * 15),
]


def _icepool(count: int, sides: int, keep: int | None) -> float:
    die = icepool.Die(range(1, sides + 1))  # A new die each time, since a die remembers its sums.
    return float((die.highest(count, keep) if keep else count @ die).mean())


def _dyce(count: int, sides: int, keep: int | None) -> float:
    die = dyce.H(sides)
    return float(((count @ dyce.P(die)).at(slice(-keep, None)) if keep else count @ die).mean())


def _best(work: Callable[..., float], *arguments: object) -> tuple[float, float]:
    """The shortest time, and the mean that was worked out."""
    times = []
    for _ in range(ROUNDS):
        icepool.Pool.clear_cache()
        icepool.evaluator.sum_evaluator._cache = {}  # Otherwise every round but the first is a look-up.
        start = time.perf_counter()
        mean = work(*arguments)
        times.append(time.perf_counter() - start)
    return min(times), mean


def _peer(work: Callable[..., float], *arguments: object) -> tuple[float, float | None]:
    """In a process of its own, since some of these take a peer far too long to wait for."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(_best, (work, *arguments)).get(PATIENCE_SECONDS)
        except multiprocessing.TimeoutError:
            return PATIENCE_SECONDS / ROUNDS, None


def main() -> None:
    warnings.simplefilter("ignore")
    print("| Roll | Splinter, ms | icepool, ms | dyce, ms | Beside the faster |\n|---|--:|--:|--:|--:|")
    for count, sides, keep in CASES:
        text = f"{count}d{sides}" + (f"kh{keep}" if keep else "")
        ours, mean = _best(lambda text: roll_odds(text).mean, text)
        peers = [_peer(peer, count, sides, keep) for peer in (_icepool, _dyce)]
        assert all(math.isclose(mean, theirs) for _, theirs in peers if theirs is not None)
        times = " | ".join(f"{'' if theirs else 'over '}{seconds * 1e3:.2f}" for seconds, theirs in peers)
        print(
            f"| `{text}` | {ours * 1e3:.2f} | {times} | {min(seconds for seconds, _ in peers) / ours:.1f}x |",
            flush=True,
        )

    print("\n| Hardest rolls | Answer | Seconds |\n|---|---|--:|")
    for text in HARDEST:
        start = time.perf_counter()
        try:
            samples = roll_odds(text).samples
            answer = f"{samples:,} samples" if samples else "exact"
        except DiceError:
            answer = "refused"
        print(f"| `{text[:30]}` | {answer} | {time.perf_counter() - start:.2f} |", flush=True)


if __name__ == "__main__":
    main()
