"""The grammar of one expression, by recursive descent.

comparison = sum [sign sum]
sum        = product {(+ | -) product}
product    = term {(* | / | // | %) term}
term       = {+ | -} (number | dice | brackets | call | @variable | name) {label}
"""

import math
import re
from abc import ABC, abstractmethod
from fractions import Fraction

from bot.dice import notes
from bot.dice.comments import MARKUP
from bot.dice.errors import excerpt
from bot.dice.evaluate import Evaluator
from bot.dice.limits import MAX_NESTING
from bot.dice.modifiers import FIRST_LETTERS, read_pool_modifiers, read_set_modifiers
from bot.dice.scanner import CALL_START, COMPARISON, DICE_START, WORD, Scanner, comparison_sign
from bot.dice.sources import RANDOM
from bot.dice.tree import (
    Call,
    Chain,
    Comparison,
    Group,
    Labelled,
    Negated,
    Node,
    Number,
    Pool,
    Set,
    Variable,
    unwrapped,
)

_NUMBER = re.compile(r"([0-9]*)\.([0-9]+)|[0-9]+")
_SIDES = re.compile(r"d(?:([0-9]+)|d([0-9]+)|([%f])|(?=\())")
_DIGIT_DICE = re.compile(r"[1-9]{2,4}")
_DICE_START = re.compile(DICE_START)
_CALL = re.compile(CALL_START)
_COMPARISON = re.compile(COMPARISON)
_CLOSERS = {"(": ")", "{": "}"}


class ExpressionReader(Scanner, ABC):
    def __init__(self, text: str, anchor: int | None = None, depth: int = 0) -> None:
        super().__init__(text, anchor)
        self.depth = depth
        self.pools: list[Pool] = []
        self.variables: list[Variable] = []

    @abstractmethod
    def name(self, word: str, position: int) -> Node:
        """What a word stands for."""

    def expression(self) -> Node:
        left = self._sum()
        sign = self._comparison()
        if sign is None:
            return left
        if sign in ("<", ">"):
            self.notes.append(notes.strict_total(sign))
        right = self._sum()
        second = self.at
        if self._comparison():
            raise self.error("Make one comparison at a time, or put the first in parentheses.", second)
        return Comparison(left, sign, right)

    def _comparison(self) -> str | None:
        if self.peek() not in "<>=!≤≥≠" or self._at_markup():
            return None
        match = self.take(_COMPARISON)
        return comparison_sign(match[0]) if match else None

    def _at_markup(self) -> bool:
        return self.after_space and MARKUP.match(self.folded, self.at) is not None

    def _sum(self) -> Node:
        first = self._product()
        links = []
        while (sign := self.peek()) in "+-":
            position = self.place(self.at)
            self.at += 1
            links.append((sign, self._product(), position))
        return Chain(first, tuple(links)) if links else first

    def _product(self) -> Node:
        first = self._term()
        links = []
        while (sign := self.peek()) in "*/%" and not self._at_markup():
            if self.folded.startswith("//", self.at):
                sign = "//"
            position = self.place(self.at)
            self.at += len(sign)
            links.append((sign, self._term(), position))
        return Chain(first, tuple(links)) if links else first

    def _term(self) -> Node:
        negative = False
        while (letter := self.peek()) in "+-":
            negative ^= letter == "-"
            self.at += 1
        node = self._atom(letter)
        labels = []
        while self.peek() == "[":
            end = self.folded.find("]", self.at)
            if end < 0:
                raise self.error("This label is never closed. Add ] after it.")
            labels.append(" ".join(self.text[self.at + 1 : end].split()))
            self.at = end + 1
        if labels:
            node = Labelled(node, tuple(labels))
        return Negated(node) if negative else node

    def _atom(self, letter: str) -> Node:
        start = self.at
        if match := self.take(_NUMBER):
            return self._number(match)
        if letter in _CLOSERS:
            return self._brackets()
        if _DICE_START.match(self.folded, start):
            return self._pool(1, start)
        if letter == "@":
            self.at += 1
            if not (match := self.take(WORD)):
                raise self.error("@ needs the name of a score, as in @str.", start)
            self.variables.append(Variable(match[0], self.place(start)))
            return self.variables[-1]
        if match := self.take(_CALL):
            return self._call(match[0].rstrip("( "), start)
        if match := self.take(WORD):
            return self.name(match[0], start)
        if letter == "\n":
            raise self.error("The roll stops short. Add a number or dice at the end, such as 2 or 1d6.")
        found = excerpt(self.text[start])
        raise self.error(f"A number or dice must come here, not {found}. If it starts a comment, put # first.")

    def _number(self, match: re.Match[str]) -> Node:
        start = match.start()
        digits = self.integer(match[0].replace(".", ""), start)
        if self.folded[self.at] != "d":
            value = Fraction(digits, 10 ** len(match[2])) if match[2] else digits
            return Number(int(value) if value.denominator == 1 else value, match[0])
        if match[2]:
            raise self.error("The number of dice must be whole. To scale a roll, multiply it: 1.5*1d6.", start)
        return self._pool(digits, start)

    def _pool(self, count: int | Node, start: int) -> Pool:
        match = self.take(_SIDES)
        if match is None:
            raise self.error("The number of sides must touch the d, as in 2d6, d% or 4dF.", self.at + 1)
        plain, digits, letter = match.groups()
        position = self.place(start)
        if plain:
            pool = Pool(count, self.integer(plain, start), "plain", position)
            if plain == "66":
                self.notes.append(notes.D66)
        elif digits:
            if not _DIGIT_DICE.fullmatch(digits):
                raise self.error("dd takes two to four dice of 1 to 9 sides, read as digits, as in dd66.", start)
            pool = Pool(count, int(digits), "digits", position)
        elif letter == "%":
            pool = Pool(count, 100, "percent", position)
            self.notes.append(notes.PERCENT)
        elif letter:
            pool = Pool(count, 3, "fudge", position)
        else:
            unknowns = self._unknowns()
            pool = Pool(count, self._size(self._members()[0], unknowns, start), "plain", position)
        self.pools.append(pool)
        read_pool_modifiers(self, pool)
        return pool

    def _unknowns(self) -> int:
        return len(self.pools) + len(self.variables)

    def _size(self, members: list[Node], unknowns_before: int, start: int) -> int | Node:
        """A pool's count or sides. It is worked out now if it can be, so that a bad pool is refused before rolling."""
        if len(members) > 1:
            raise self.error("The number of dice or sides must be one number, not a set.", start)
        if self._unknowns() > unknowns_before:
            return Group(members[0])
        return math.floor(Evaluator(self.text, RANDOM, None).value(members[0]))

    def _brackets(self) -> Node:
        start, unknowns = self.at, self._unknowns()
        members, is_set = self._members()
        following = self.folded[self.at]
        # After parentheses, d6 is a die; after a set it drops six.
        if not is_set and self.folded[start] == "(" and _DICE_START.match(self.folded, self.at):
            pool = self._pool(self._size(members, unknowns, start), start)
            if pool.sides == 1:
                self.notes.append(notes.DICE_OF_DICE)
            return pool
        if is_set:
            return Set(tuple(members), read_set_modifiers(self))
        inner = unwrapped(members[0])
        if isinstance(inner, Pool):
            if following in FIRST_LETTERS | {"t", "f"} and not self.folded.startswith("!=", self.at):
                read_pool_modifiers(self, inner)
        elif modifiers := read_set_modifiers(self):
            if isinstance(inner, Set):
                return Set(inner.members, inner.modifiers + modifiers)
            message = "There is only one total here to pick from. Put this straight after the dice, as in 4d6kh3+2."
            raise self.error(message, self.at - sum(len(modifier.text) for modifier in modifiers))
        return Group(members[0])

    def _members(self) -> tuple[list[Node], bool]:
        """What is inside the brackets that open here, and whether it has a comma."""
        start = self.at
        closer = _CLOSERS[self.folded[start]]
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(f"Brackets go at most {MAX_NESTING} deep. Remove some.")
        self.at += 1
        members, comma = [self.expression()], False
        while self.peek() == ",":
            self.at += 1
            comma = True
            if self.peek() == closer:
                break
            members.append(self.expression())
        if self.peek() == "\n":
            raise self.error(f"This bracket is never closed. Add {closer} after it.", start)
        if self.peek() != closer:
            raise self.error(f"An operator, a comma or {closer} must come here. Words go in a label, such as [fire].")
        self.at += 1
        self.depth -= 1
        return members, comma

    def _call(self, function: str, start: int) -> Call:
        self.at -= 1
        arguments, _ = self._members()
        if function in ("min", "max"):
            if len(arguments) < 2:
                message = f"{function} needs two or more totals, as in {function}(1d6, 3). To pick a die, use kh or kl."
                raise self.error(message, start)
        elif len(arguments) > 1:
            raise self.error(f"{function} takes one total, as in {function}(1d6/2).", start)
        return Call(function, tuple(arguments))
