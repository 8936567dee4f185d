"""Names as people type them."""

import re
import unicodedata
from functools import lru_cache
from itertools import filterfalse

from bot.refusal import Refusal
from bot.text.dashes import DASHES

MAX_NAME = 60
# Words that mean something of their own where a command takes a name.
GROUP_WORDS = ("party", "armory", "monsters", "all", "none", "fallen")
ITEM_WORDS = ("all", "none")
_SAME_MARKS = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | dict.fromkeys(DASHES, "-") | dict.fromkeys("“”", '"'))
_JOINERS = "\u200c\u200d"  # they shape emoji and Persian words
_ACCENTS_AND_JOINERS = re.compile(f"[\u0300-\u036f{_JOINERS}]+")
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")  # letters and symbols that draw nothing


def visible(text: str) -> str:
    """One line, without the control characters that hide text or reverse what follows it."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    for odd in set(filterfalse(str.isprintable, text)).difference(_JOINERS):
        if unicodedata.category(odd) in ("Cc", "Cf", "Cs"):
            text = text.replace(odd, "")
    return " ".join(_BLANKS.sub("", text).split())


@lru_cache(maxsize=2048)
def fold(name: str) -> str:
    """What two spellings of a name share: no case, accents or kinds of apostrophe."""
    letters = unicodedata.normalize("NFKD", visible(name).translate(_SAME_MARKS)).casefold()
    return " ".join(_ACCENTS_AND_JOINERS.sub("", letters).split())


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", visible(text))
    if len(name) > MAX_NAME:
        raise Refusal(f"A name can be at most {MAX_NAME} characters, and that one has {len(name)}.")
    if not fold(name):
        raise Refusal("A name needs at least one visible character.")
    return name


def unreserved_name(text: str, reserved: tuple[str, ...]) -> str:
    name = clean_name(text)
    if fold(name) in reserved:
        raise Refusal(f"{quoted(name)} has a meaning in commands, so it cannot be a name.")
    return name


def quoted(value: object) -> str:
    """Someone's text, short and safe enough to repeat in a message."""
    text = visible(str(value)[:200])
    if len(text) > MAX_NAME:
        text = text[:MAX_NAME] + "…"
    return f"“{text}”"
