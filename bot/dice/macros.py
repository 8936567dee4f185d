"""Checks a macro before it is saved."""

from collections.abc import Mapping

from bot.dice.errors import DiceError, excerpt
from bot.dice.evaluate import look_up
from bot.dice.names import is_reserved
from bot.dice.parser import StatementReader, check_length
from bot.dice.scanner import SCORES, WORD, fold

MAX_NAME = 32


def check_macro(name: str, text: str, macros: Mapping[str, str] | None) -> str:
    """The name to save `text` under, beside the existing `macros`. Nothing is rolled."""
    key = fold(name).strip()
    if len(key) > MAX_NAME or not WORD.fullmatch(key):
        message = f"A macro’s name is one word of up to {MAX_NAME} letters, digits or _, starting with a letter."
        raise DiceError(f"{message} Try sneak or fire_bolt.", name)
    if is_reserved(key) or key in SCORES:
        raise DiceError(f"{excerpt(key)} already means something in a roll. Choose another name.", name)
    check_length(text)
    reader = StatementReader(text, {**(macros or {}), key: text}, inside=(key,))
    reader.checked()
    for variable in reader.variables:
        look_up(variable, dict.fromkeys(SCORES, 0), text)
    return key
