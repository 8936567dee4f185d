"""What a roll says, as the parser read it. Trees are cached and shared, so only the parser may change one."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Literal, TypeAlias, TypeVar

from msgspec import Struct

Value: TypeAlias = int | Fraction
Scored = TypeVar("Scored", bound=Value | float)
Action: TypeAlias = Literal[
    "keep", "drop", "reroll", "reroll once", "add one", "explode", "compound", "penetrate", "at least", "at most"
]

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
EXPLOSIONS = frozenset({"explode", "compound", "penetrate"})
ENDLESS = EXPLOSIONS | {"reroll"}
ADDS_DICE = frozenset({"explode", "penetrate", "add one"})


class Pick(Struct, frozen=True):
    """Which dice are meant: the `number` highest ("h") or lowest ("l"), or those that pass a comparison."""

    how: str
    number: int

    @property
    def by_rank(self) -> bool:
        return self.how not in COMPARISONS

    def matches(self, value: Value | float) -> bool:
        return COMPARISONS[self.how](value, self.number)

    def matches_all(self, faces: Sequence[int]) -> bool:
        if self.how == "≠":
            return self.number not in faces
        return self.matches(faces[0]) and self.matches(faces[-1])


class Modifier(Struct, frozen=True):
    action: Action
    pick: Pick | None  # None is the die's highest face, which may not be known until it is rolled
    text: str
    position: int

    def pick_for(self, faces: Sequence[int]) -> Pick:
        return self.pick or Pick("=", faces[-1])


class Number(Struct, frozen=True):
    value: Value
    text: str


class Variable(Struct, frozen=True):
    name: str
    position: int


class Pool(Struct):
    """Dice of one kind. Its value is their sum, or their successes less their failures if it has `success`."""

    count: "int | Node"
    sides: "int | Node"
    kind: Literal["plain", "percent", "fudge", "digits"]
    position: int
    modifiers: tuple[Modifier, ...] = ()
    success: Pick | None = None
    failure: Pick | None = None

    def score(self, value: Scored) -> Scored | int:
        """What one kept die adds to the pool's value."""
        if self.success is None:
            return value
        return self.success.matches(value) - (self.failure is not None and self.failure.matches(value))


class Group(Struct, frozen=True):
    """Parentheses around one expression."""

    inner: "Node"


class Set(Struct, frozen=True):
    members: "tuple[Node, ...]"
    modifiers: tuple[Modifier, ...]


class Labelled(Struct, frozen=True):
    inner: "Node"
    labels: tuple[str, ...]


class Negated(Struct, frozen=True):
    inner: "Node"


class Chain(Struct, frozen=True):
    """Operators of equal precedence, left to right. Each link is an operator, its operand and its position."""

    first: "Node"
    links: "tuple[tuple[str, Node, int], ...]"


class Call(Struct, frozen=True):
    function: str
    arguments: "tuple[Node, ...]"


class Comparison(Struct, frozen=True):
    """A test of one total against another, worth 1 or 0."""

    left: "Node"
    how: str
    right: "Node"


Node: TypeAlias = Number | Variable | Pool | Group | Set | Labelled | Negated | Chain | Call | Comparison


class Statement(Struct, frozen=True):
    """Everything that was typed."""

    text: str
    root: Node
    repeats: int
    comment: str
    notes: tuple[str, ...]
    counts_successes: bool


def unwrapped(node: Node) -> Node:
    """The node inside any parentheses and labels."""
    while isinstance(node, (Group, Labelled)):
        node = node.inner
    return node
