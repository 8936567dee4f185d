"""Dice notation, rolling, and the sources of faces."""

from bot.dice.die import Die
from bot.dice.errors import DiceError
from bot.dice.faces import Faces
from bot.dice.macros import check_macro
from bot.dice.names import names_in
from bot.dice.result import Roll, roll
from bot.dice.sources import RandomFaces, SeededFaces, TableFaces
from bot.dice.weapons import read_die

__all__ = [
    "DiceError",
    "Die",
    "Faces",
    "RandomFaces",
    "Roll",
    "SeededFaces",
    "TableFaces",
    "check_macro",
    "names_in",
    "read_die",
    "roll",
]
