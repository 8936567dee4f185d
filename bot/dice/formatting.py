"""Writes a rolled tree as Discord markdown that fits a given length."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from bot.dice.evaluate import Outcome, Record, RolledSet, Tested
from bot.dice.limits import MAX_TOTAL
from bot.dice.pools import Change, RolledPool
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
    Statement,
    Value,
    Variable,
    unwrapped,
)

Escape = Callable[[str], str]

_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " / ", "//": " // ", "%": " % "}
_EARLIER: dict[Change, str] = {"rerolled": "~~{}~~↻", "clamped": "{}→", "compounded": "{}!+", "summed": "{}="}
_SCORE_MARKS = {1: "✓", 0: "", -1: "✗"}
_SHORTEST_DIE = len("1, ")


def verdict(root: Node, outcome: Outcome) -> tuple[bool, str] | None:
    """For a roll that is one test: whether it passed, and the figure that was tested."""
    node = unwrapped(root)
    if isinstance(node, Comparison):
        tested = cast(Tested, outcome.records[-1])
        return tested.passed, _figure(tested.left)
    if isinstance(node, Pool) and node.success and not node.failure:
        rolled = cast(RolledPool, outcome.records[-1])
        if len(rolled.kept) == 1:
            return rolled.total == 1, str(rolled.values[rolled.kept[0]])
    return None


def _figure(value: Value) -> str:
    if abs(value) > MAX_TOTAL:
        return "too long to show"
    return str(value) if value.denominator == 1 else f"{float(value):.6g}"


def successes(count: int) -> str:
    return "1 success" if count == 1 else f"{count} successes"


def breakdown(
    statement: Statement, outcomes: Sequence[Outcome], total: int, dice: int, limit: int, escape: Escape
) -> str:
    """The fullest form that fits: every die, then fewer and fewer, then the totals alone."""
    ending = f"\nIn all: **{total}**" if len(outcomes) > 1 else ""
    room = limit - len(ending)
    shown = max(room, 0) // _SHORTEST_DIE
    while True:
        text = _lines(statement, outcomes, room, shown, escape)
        if text is not None:
            return text + ending
        if shown == 0:
            break
        shown = min(shown, dice // len(outcomes) + 1, room // _SHORTEST_DIE // len(outcomes)) * 2 // 3
    totals = ", ".join([str(outcome.total) for outcome in outcomes]) + ending if ending else f"**{total}**"
    return next((text for text in (totals, str(total), "…") if len(text) <= limit), "")


def _lines(statement: Statement, outcomes: Sequence[Outcome], room: int, shown: int, escape: Escape) -> str | None:
    lines = []
    for outcome in outcomes:
        try:
            line = _Writer(iter(outcome.records), shown, room, escape).line(statement, outcome)
        except _TooLong:
            return None
        room -= len(line) if line.isascii() else len(line.encode("utf-16-le", "surrogatepass")) // 2
        if room < 0:
            return None
        room -= 1
        lines.append(line)
    return "\n".join(lines)


class _TooLong(Exception):
    """Stops work on a line that can no longer fit."""


class _Writer:
    """Walks the tree in the evaluator's order, taking its records in turn. It lists `shown` dice of each pool."""

    __slots__ = ("_escape", "_records", "_room", "_shown")

    def __init__(self, records: Iterator[Record], shown: int, room: int, escape: Escape) -> None:
        self._records = records
        self._shown = shown
        self._room = room
        self._escape = escape

    def line(self, statement: Statement, outcome: Outcome) -> str:
        text = self._write(statement.root)
        if not statement.counts_successes:
            return f"{text} = **{outcome.total}**"
        if test := verdict(statement.root, outcome):
            return f"{text}: **{'success' if test[0] else 'failure'}**"
        return f"{text} = **{successes(outcome.total)}**"

    def _write(self, node: Node) -> str:
        if isinstance(node, Pool):
            return self._pool(node)
        if isinstance(node, Number):
            return node.text
        if isinstance(node, Chain):
            first = self._write(node.first)
            return first + "".join([_SIGNS[sign] + self._write(operand) for sign, operand, _ in node.links])
        if isinstance(node, Labelled):
            return self._write(node.inner) + "".join([f" [{self._escape(label)}]" for label in node.labels])
        if isinstance(node, Group):
            return f"({self._write(node.inner)})"
        if isinstance(node, Negated):
            return f"−{self._write(node.inner)}"
        if isinstance(node, Variable):
            return f"{next(self._records)} [{self._escape(node.name.upper())}]"
        if isinstance(node, Call):
            return f"{node.function}({', '.join([self._write(argument) for argument in node.arguments])})"
        if isinstance(node, Comparison):
            text = f"{self._write(node.left)} {node.how} {self._write(node.right)}"
            next(self._records)
            return text
        return self._set(node)

    def _set(self, node: Set) -> str:
        members = [self._write(member) for member in node.members]
        kept = set(cast(RolledSet, next(self._records)).kept)
        # Strike-through does not nest, so a dropped member loses the marks inside it.
        members = [text if index in kept else f"~~{text.replace('~~', '')}~~" for index, text in enumerate(members)]
        return f"({', '.join(members)}){''.join([modifier.text for modifier in node.modifiers])}"

    def _pool(self, pool: Pool) -> str:
        count = pool.count if isinstance(pool.count, int) else self._write(pool.count)
        sides = pool.sides if isinstance(pool.sides, int) else self._write(pool.sides)
        rolled = cast(RolledPool, next(self._records))
        if self._room < 0:
            raise _TooLong
        if pool.kind != "plain":
            sides = {"percent": "%", "fudge": "F", "digits": f"d{sides}"}[pool.kind]
        name = f"{count}d{sides}"
        for modifier in pool.modifiers:
            name += modifier.text
        if pool.success:
            # Straight after a bare ! or r, the comparison would look like part of that modifier.
            name += f"{' each ' if name[-1] in '!eproa' else ''}{pool.success.how}{pool.success.number}"
        if pool.failure:
            name += f"f{pool.failure.how.strip('=')}{pool.failure.number}"
        dice = self._dice(pool, rolled)
        if (hidden := len(rolled.values) - len(dice)) > 0:
            dice.append(f"… {hidden} more = {rolled.total}" if dice else f"… = {rolled.total}")
        text = f"{name} ({', '.join(dice)})"
        self._room -= len(text) - text.count("~")  # A dropped member of a set may yet lose its tildes.
        return text

    def _dice(self, pool: Pool, rolled: RolledPool) -> list[str]:
        shown = self._shown
        values = rolled.values[:shown]
        if rolled.sides == 20 and pool.kind == "plain":
            natural = [value in (1, 20) and index not in rolled.earlier for index, value in enumerate(values)]
            dice = [f"**{value}**" if bold else f"{value}" for value, bold in zip(values, natural, strict=True)]
        else:
            dice = [f"{value}" for value in values]
        if not (pool.modifiers or pool.success):
            return dice
        listed = len(dice)
        for index in rolled.exploded:
            if index < listed:
                dice[index] += "!"
        dropped = set(range(listed)).difference(rolled.kept) if len(rolled.kept) < len(rolled.values) else set()
        for index in dropped:
            dice[index] = f"~~{dice[index].replace('*', '')}~~"
        if pool.success:
            for index, value in enumerate(values):
                if index not in dropped:
                    dice[index] += _SCORE_MARKS[pool.score(value)]
        for index, changes in rolled.earlier.items():
            if index < listed:
                past = "".join([_EARLIER[change].format(value) for change, value in changes[-shown:]])
                dice[index] = ("…" if len(changes) > shown else "") + past + dice[index]
        return dice
