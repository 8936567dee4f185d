"""Sentences that say how a roll was read, wherever another bot would read it differently."""

from bot.dice.tree import Pick

PERCENT = "d% rolls 1 to 100."
D66 = "d66 is one die from 1 to 66. For two d6 read as digits, type dd66."
TOTAL_TESTED = "The target is not a plain whole number, so the total was tested instead of each die."
LEFT_TO_RIGHT = "Modifiers apply one after another, left to right, each to the dice still kept."
DICE_OF_DICE = "After parentheses, d1 rolls one-sided dice. To drop the lowest die, type dl1."
ROUNDED_DOWN = "Totals are rounded down, so -3.5 becomes -4."
DICE_IN_COMMENT = "Dice and bonuses in the comment were not added. To name parts, use labels: 1d8 [cold] + 2 [rage]."
EDGE_IN_COMMENT = "The comment did not change the roll. For two d20s, put adv or dis straight after the dice."

_WORDS = {
    "=": "exactly {}",
    "≠": "anything but {}",
    "<": "less than {}",
    "≤": "{} or less",
    ">": "more than {}",
    "≥": "{} or more",
}


def _in_words(pick: Pick) -> str:
    return _WORDS[pick.how].format(pick.number)


def strict(pick: Pick) -> str:
    how, number = pick.how, pick.number
    return f"{how}{number} means {_in_words(pick)}. To include {number}, type {how}={number}."


def strict_total(how: str) -> str:
    return f"{how} is strict, so a tie fails. To let a tie succeed, type {how}=."


def counted(pick: Pick) -> str:
    return f"Each die showing {_in_words(pick)} counts as one success. To test the total, put a space before the sign."


def failures(number: int) -> str:
    return f"f{number} takes a success off for exactly {number}. For {number} or less, type f<={number}."


def keeps_best(number: int) -> str:
    return f"k{number} keeps the highest {number}. To keep those showing {number}, type k={number}."


def rerolls(pick: Pick) -> str:
    return f"r rerolls {_in_words(pick)} as often as it comes up. To reroll once, type ro."


def repeated(times: int) -> str:
    return f"The {times} before the space repeats the roll. For one pool of {times} dice, leave the space out."
