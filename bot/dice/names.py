"""Which words can be the name of a macro."""

import re

from bot.dice.arithmetic import FUNCTIONS
from bot.dice.limits import MAX_CHARACTERS
from bot.dice.scanner import DICE_START, WORD, fold

_RESERVED = re.compile(rf"x?{DICE_START}|x[0-9]|(?:x|d|adv|dis|{'|'.join(FUNCTIONS)})$")
_AS_TERM = re.compile(rf"(?:^|[-+*/%(,{{<>=≤≥≠]) *({WORD.pattern})")
# "6 xorn" repeats xorn, and "6xorn" repeats orn.
_AFTER_REPEAT = [re.compile(rf" *[0-9]+{gap}({WORD.pattern})") for gap in (" +", " *[x#] *")]


def is_reserved(word: str) -> bool:
    return _RESERVED.match(word) is not None


def names_in(text: str) -> set[str]:
    """The words that stand where a macro could, and "@" if there may be a variable. It does not look inside macros."""
    folded = fold(text[:MAX_CHARACTERS])
    words = _AS_TERM.findall(folded)
    words += [match[1] for pattern in _AFTER_REPEAT if (match := pattern.match(folded))]
    names = {word for word in words if not is_reserved(word)}
    if "@" in folded:
        names.add("@")
    return names
