"""Reads a whole roll: repeats, the expression with its macros, adv or dis, and the comment."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from bot.dice import notes
from bot.dice.arithmetic import FUNCTIONS
from bot.dice.comments import read_comment
from bot.dice.errors import DiceError, excerpt
from bot.dice.expressions import ExpressionReader
from bot.dice.limits import MAX_CHARACTERS, MAX_DICE, MAX_NESTING, MAX_REPEATS, MAX_WITH_MACROS, TOO_MANY_DICE
from bot.dice.names import names_in
from bot.dice.scanner import CALL_START, DICE_START, SCORES, WORD
from bot.dice.shapes import check_count, check_sides
from bot.dice.tree import (
    ADDS_DICE,
    Chain,
    Comparison,
    Group,
    Labelled,
    Modifier,
    Node,
    Number,
    Pick,
    Pool,
    Statement,
    Variable,
    unwrapped,
)

_REPEAT = re.compile(r" *([0-9]+)(?:[x#] *|( +x(?: +|(?=[0-9(]|d[0-9%]))| +))")
_ROLL_START = re.compile(rf"{DICE_START}|{CALL_START}|[0-9({{]\S*?{DICE_START}|[0-9({{][^a-z#]*[0-9)]{DICE_START}")
_EDGE = re.compile(r"(adv|dis)(?=[ #\n])")


def parse(text: str, macros: Mapping[str, str] | None = None) -> Statement:
    check_length(text)
    if macros and names_in(text):
        return StatementReader(text, macros).checked()
    return _parse_without_macros(text)


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise DiceError(f"A roll can be at most {MAX_CHARACTERS} characters. Shorten it.", text, MAX_CHARACTERS)


@lru_cache(maxsize=512)
def _parse_without_macros(text: str) -> Statement:
    return StatementReader(text, {}).checked()


def _counts_successes(node: Node) -> bool:
    """Whether this is a test, a count of successes, or a sum of such counts and plain numbers."""
    node = unwrapped(node)
    if isinstance(node, Chain) and node.links[0][0] in "+-":
        terms = [unwrapped(term) for term in (node.first, *[operand for _, operand, _ in node.links])]
        rolled = [term for term in terms if not isinstance(term, (Number, Variable))]
        return bool(rolled) and all(isinstance(term, Pool) and term.success for term in rolled)
    return isinstance(node, Comparison) or (isinstance(node, Pool) and node.success is not None)


class _MacroError(DiceError):
    """Already names the macro at fault, so that the macros around it need not."""


class StatementReader(ExpressionReader):
    def __init__(
        self, text: str, macros: Mapping[str, str], inside: tuple[str, ...] = (), anchor: int | None = None
    ) -> None:
        super().__init__(text, anchor)
        self._macros = macros
        self._inside = inside
        self._length = len(text)
        self._used: list[tuple[Node, Statement, int]] = []

    def checked(self) -> Statement:
        """The statement, unless it is plain before rolling that it breaks a limit or could never end."""
        statement = self._statement()
        dice = 0
        for pool in self.pools:
            if isinstance(pool.sides, int):
                check_sides(pool, pool.sides, self.text)
            if isinstance(pool.count, int):
                check_count(pool, pool.count, self.text)
                dice += pool.count * statement.repeats * (len(str(pool.sides)) if pool.kind == "digits" else 1)
                if dice > MAX_DICE:
                    raise self.error(TOO_MANY_DICE, pool.position)
        if self._length * statement.repeats > MAX_CHARACTERS * MAX_REPEATS:
            raise self.error("With its macros written out, this is too long to repeat so often. Repeat it less.", 0)
        return statement

    def _statement(self) -> Statement:
        if self.peek() == "\n":
            raise self.error("There is nothing to roll. Type dice such as 1d20+5.", 0)
        repeats = self._repeats()
        root = self.expression()
        if self.after_space and (edge := self.take(_EDGE)):
            self._give_edge(edge)
        comment = read_comment(self)
        for node, macro, position in self._used:
            if node is root:
                repeats *= macro.repeats
                comment = comment or macro.comment
            elif macro.repeats > 1:
                raise self.error("This macro repeats, so it cannot be part of a roll. Use it alone.", position)
        if not 1 <= repeats <= MAX_REPEATS:
            raise self.error(f"A roll can be repeated from 1 to {MAX_REPEATS} times.", 0)
        for pool in self.pools:
            # In 5+1d20>=15 the comparison takes the die alone, which may well be a surprise.
            if pool.success and pool.count == 1 and pool is not unwrapped(root):
                self.notes.append(notes.counted(pool.success))
        counts = _counts_successes(root)
        return Statement(self.text, root, repeats, comment, tuple(dict.fromkeys(self.notes)), counts)

    def _repeats(self) -> int:
        match = _REPEAT.match(self.folded)
        if match is None:
            return 1
        times, spaced, end = self.integer(match[1], 0), match[2], match.end()
        if spaced:
            # After a space the rest may be a comment instead, as in "6 goblins".
            word = WORD.match(self.folded, end)
            if not (word and word[0] in self._macros):
                if not _ROLL_START.match(self.folded, end):
                    return 1
                if "x" not in spaced and self.folded[end] == "d":
                    self.notes.append(notes.repeated(times))
        self.at = end
        return times

    def _give_edge(self, edge: re.Match[str]) -> None:
        pool = next((p for p in self.pools if p.count == 1 and p.sides == 20 and p.kind == "plain"), None)
        if pool is None:
            message = f"{edge[0]} needs a single d20, as in 1d20+5 {edge[0]}. If it is a comment, put # first."
            raise self.error(message, edge.start())
        rank = "h" if edge[0] == "adv" else "l"
        keep = Modifier("keep", Pick(rank, 1), f"k{rank}1", pool.position)
        # Each d20 gets its rerolls before the choice, but dice that an explosion adds are not choices.
        index = next((i for i, m in enumerate(pool.modifiers) if m.action in ADDS_DICE), len(pool.modifiers))
        pool.count = 2
        pool.modifiers = (*pool.modifiers[:index], keep, *pool.modifiers[index:])

    def name(self, word: str, position: int) -> Node:
        if word not in self._macros:
            raise self.error(self._unknown(word), position)
        if word in self._inside:
            loop = " → ".join((*self._inside[self._inside.index(word) :], word))
            raise _MacroError(f"Macros cannot use themselves ({loop}). Change one of them.", self.text, position)
        if self.depth >= MAX_NESTING:
            raise self.error(f"Macros and brackets go at most {MAX_NESTING} deep. Remove some.", position)
        reader = StatementReader(self._macros[word], self._macros, (*self._inside, word), self.place(position))
        reader.depth = self.depth + 1
        reader._length += self._length
        if reader._length > MAX_WITH_MACROS:
            message = f"With its macros written out, this is over {MAX_WITH_MACROS:,} characters. Use fewer."
            raise _MacroError(message, self.text, position)
        try:
            macro = reader._statement()
        except DiceError as error:
            message = str(error) if isinstance(error, _MacroError) else f"In the macro {excerpt(word)}: {error}"
            raise _MacroError(message, self.text, position) from None
        self._length = reader._length
        self.pools += reader.pools
        self.variables += reader.variables
        self.notes += macro.notes
        node = Labelled(Group(macro.root) if isinstance(macro.root, (Chain, Comparison)) else macro.root, (word,))
        self._used.append((node, macro, position))
        return node

    def _unknown(self, word: str) -> str:
        if word in SCORES:
            return f"To use your character’s {word.upper()}, type @{word}."
        if word in FUNCTIONS:
            return f"{word} needs parentheses, as in {word}(…)."
        if word in ("adv", "dis"):
            return f"{word} goes after the roll, as in 1d20+5 {word}."
        close = get_close_matches(word[:40], list(self._macros), n=1)
        fix = f"Did you mean {close[0]}?" if close else "Dice look like 1d20+5, and a comment can follow them after #."
        return f"{excerpt(word)} is not dice or a saved macro. {fix}"
