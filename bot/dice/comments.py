"""Tells a comment from leftover dice, which must never be dropped in silence."""

import re

from bot.dice import notes
from bot.dice.errors import DiceError, excerpt
from bot.dice.scanner import CALL_START, COMPARISON, DICE_START, SCORES, Scanner

# These begin like an operator, but are markdown, a mention or a custom emoji.
MARKUP = re.compile(
    r"\*\*+[^\s*].*\*\*"
    rf"|\*(?!{DICE_START}|{CALL_START})[^\W\d](?:[^*]*[^\s*])?\*(?!\w| *[-+.]?[0-9(@])"
    r"|<(?:@[!&]?[0-9]+|#[0-9]+|a?:\w+:[0-9]+|t:[0-9]+(?::\w)?|https?://[^\s>]+)>"
)

_DICE = r"(?:dd?[0-9]|d%|d\(|df\b)"
_MODIFIERS = re.compile(
    rf"(?:(?:[kdp][hl]|r[roa]?[hl]?|i[er]|min?|max?|[kpetf])(?:{COMPARISON})?[0-9]+|[kd][hl])+(?!\w)"
    r"|!+(?:p(?!\w)|(?=[0-9<>\n]|k[hl0-9]))|!!"
)
_TIMES = re.compile(r"x *([0-9]+)")
_TERM = re.compile(rf"[({{ ]*(?:\.?[0-9]|{_DICE}|d +[0-9]|{CALL_START}|@(?:{'|'.join(SCORES)})\b)")
_DICE_OR_BONUS = re.compile(rf"\b[0-9]*{_DICE}|\+ *[0-9@]| - *[0-9]")
_EDGE_WORD = re.compile(r"\b(?:adv|dis|advantage|disadvantage)\b")
_OPERATORS = frozenset("+-*/%^<>=≤≥≠")


def read_comment(scanner: Scanner) -> str:
    """The rest of the text as it was typed, if it is a comment."""
    letter = scanner.peek()
    if letter == "\n":
        return ""
    folded, at = scanner.folded, scanner.at
    if letter == "#" and (scanner.after_space or not _TERM.match(folded, at + 1)):
        return scanner.text[at + 1 :].strip()
    if error := _leftover(scanner):
        raise error
    if letter == "!":
        return scanner.text[at + 1 :].strip()
    if _DICE_OR_BONUS.search(folded, at):
        scanner.notes.append(notes.DICE_IN_COMMENT)
    if _EDGE_WORD.search(folded, at):
        scanner.notes.append(notes.EDGE_IN_COMMENT)
    return scanner.text[at:].strip()


def _leftover(scanner: Scanner) -> DiceError | None:
    folded, at = scanner.folded, scanner.at
    letter = folded[at]
    if times := _TIMES.match(folded, at):
        number = times[1][:6]
        fix = f"To multiply, type *{number}. To repeat the roll, start with {number}x."
    elif letter == "#":
        fix = "To repeat a roll, put the number first, as in 6#4d6. For a comment, put a space before #."
    elif letter in ")]}":
        fix = "Nothing opens this bracket. Remove it, or add the other half."
    elif letter in ",;":
        fix = "For several rolls at once, use a set such as (1d6, 1d8). For a comment, put # first."
    elif _TERM.match(folded, at):
        fix = "To add it, put + first. If it is a comment, put # first."
    elif _MODIFIERS.match(folded, at):
        fix = "A modifier must touch its dice, as in 4d6kh3. If it is a comment, put # first."
    elif letter in _OPERATORS and not (scanner.after_space and MARKUP.match(folded, at)):
        fix = "The operators are + - * / // and %, and they go before adv or dis. For a comment, put # first."
    elif not scanner.after_space:
        fix = "If it is a comment, or adv or dis, put a space first."
    else:
        return None
    return scanner.error(f"I cannot read {excerpt(scanner.text[at:].strip())} as part of the roll. {fix}")
