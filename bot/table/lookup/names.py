"""Matching typed text against names."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import TypeVar

from rapidfuzz import fuzz

from bot.table.core.refusals import Guess, Unsure
from bot.text.names import fold, quoted

T = TypeVar("T")
DETAIL = " · "  # a suggestion's label is its value, then this and some detail. Discord can send either one
MAX_TYPED = 200
MAX_GUESSES = 5
NEAR = 65  # out of 100: one slip in three letters
WORDS_COMPARED = 6  # of a name; any more count as one
_NUMBERED = re.compile(r"(\D+?) ?(\d+)")


def keys_of(typed: str) -> list[str]:
    """The keys that the text could mean: all of it, or as a label, what comes before a detail. Longest first."""
    pieces = typed[:MAX_TYPED].split(DETAIL)
    return [fold(DETAIL.join(pieces[:count])) for count in range(len(pieces), 0, -1)]


def bare(typed: str) -> str:
    """The key of the text without its last detail."""
    return fold(typed[:MAX_TYPED].rsplit(DETAIL, 1)[0])


def is_word(typed: object, *words: str) -> bool:
    return isinstance(typed, str) and bare(typed) in words


def glob(key: str) -> str:
    """A GLOB pattern that fits only this key."""
    return re.sub(r"[*?\[]", r"[\g<0>]", key)


def whole_matches(typed: str, things: Sequence[T], key_of: Callable[[T], str]) -> list[T]:
    """Those with that name, or that `g3` is short for."""
    for key in keys_of(typed):
        if found := [thing for thing in things if key_of(thing) == key]:
            return found
    numbered = _NUMBERED.fullmatch(bare(typed))
    if not numbered:
        return []
    start, end = numbered[1], f" {numbered[2]}"
    return sorted(
        (thing for thing in things if key_of(thing).startswith(start) and key_of(thing).endswith(end)), key=key_of
    )


def matches(typed: str, things: Sequence[T], key_of: Callable[[T], str]) -> list[T]:
    """Whole names; failing that, names that begin so, with or without their "The"."""
    key = bare(typed)
    if not key:
        return []
    beginnings = (key, f"the {key}")
    return whole_matches(typed, things, key_of) or sorted(
        (thing for thing in things if key_of(thing).startswith(beginnings)), key=key_of
    )


def which_one(typed: str, guesses: Sequence[Guess], *, field: str, advice: str = "") -> Unsure:
    labels = ", ".join(guess.label for guess in guesses[:MAX_GUESSES])
    if len(guesses) > MAX_GUESSES:
        labels += f" and {len(guesses) - MAX_GUESSES} more"
    message = f"{quoted(typed)} could be {labels}. Which one?{advice}"
    return Unsure(message, field=field, guesses=guesses[:MAX_GUESSES])


def only_a_beginning(typed: str, guess: Guess, *, field: str) -> Unsure:
    """What destroys needs the whole name, or a press."""
    message = f"{quoted(typed)} is only the start of a name. Press it, or type all of it, if you mean {guess.label}."
    return Unsure(message, field=field, guesses=[guess])


def no_such(typed: str, what: str, others: Iterable[Guess], *, field: str, advice: str = "") -> Unsure:
    """Where there can be thousands of `others`, give only the `nearest`, by keys that need no folding."""
    guesses = nearest(typed, others, lambda guess: fold(guess.label))
    hint = f" Nearest: {', '.join(guess.label for guess in guesses)}." if guesses else ""
    return Unsure(f"There is no {what} called {quoted(typed)}.{hint}{advice}", field=field, guesses=guesses)


def nearest(typed: str, things: Iterable[T], key_of: Callable[[T], str]) -> list[T]:
    """Up to three that the text may be a slip for, the likeliest first."""
    key = bare(typed)[:MAX_TYPED]
    scored = [(_nearness(key, key_of(thing)[:MAX_TYPED]), thing) for thing in things]
    best = nlargest(3, scored, key=itemgetter(0))
    return [thing for score, thing in best if score >= max(NEAR, best[0][0] - 15)]


def _nearness(typed: str, name: str) -> float:
    """From 0 to 100. A slip in one word of a name counts nearly as a slip in the whole of it."""
    in_a_word = max([fuzz.ratio(typed, word) for word in name.split(" ", WORDS_COMPARED)])
    inside = 100 if min(len(typed), len(name)) >= 3 and (typed in name or name in typed) else 0
    return max(fuzz.ratio(typed, name), 0.9 * in_a_word, 0.85 * inside)


def pick_name(typed: str, names: Iterable[str], what: str, *, field: str, whole: bool = False) -> str:
    """`field` is the action's field that holds the text. With `whole`, a beginning is only offered."""
    choices = list(names)
    found = matches(typed, choices, fold)
    if not found:
        raise no_such(typed, what, [Guess(name, name) for name in choices], field=field)
    if len(found) > 1:
        raise which_one(typed, [Guess(name, name) for name in found], field=field)
    if whole and fold(found[0]) not in keys_of(typed):
        raise only_a_beginning(typed, Guess(found[0], found[0]), field=field)
    return found[0]


def pick_from(typed: str, by_key: Mapping[str, T], what: str, *, name_of: Callable[[T], str], field: str) -> T:
    keys = matches(typed, list(by_key), str)
    if len(keys) == 1:
        return by_key[keys[0]]
    names = [name_of(by_key[key]) for key in keys or nearest(typed, by_key, str)]
    guesses = [Guess(name, name) for name in names]
    raise which_one(typed, guesses, field=field) if keys else no_such(typed, what, guesses, field=field)
