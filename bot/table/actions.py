"""Actions, and the offers that become buttons and menus.

An action is a coroutine that takes a session and plain arguments. A command, a button and a GM's
approval all run one in the same way, so each permission is checked in one place.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from msgspec import Struct

from bot.refusal import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[None]])
Ref = str | int  # a typed name, or the id that a button carries
Look = Literal["plain", "main", "good", "danger"]
# "action" is journaled and can be undone, "record" is only journaled, and a "view" changes nothing.
Effect = Literal["action", "record", "view", "slow view"]
UNKNOWN_BUTTON = "That button is from another version of Splinter. Use the command instead."


@dataclass(frozen=True, slots=True)
class Action:
    run: Callable[..., Awaitable[None]]
    effect: Effect
    gm: bool


ACTIONS: dict[str, Action] = {}


def action(effect: Effect = "action", *, gm: bool = False) -> Callable[[F], F]:
    """Buttons already posted carry an action's name and arguments, so change those with care."""

    def register(function: F) -> F:
        if function.__name__ in ACTIONS:
            raise ValueError(f"two actions are called {function.__name__}")
        ACTIONS[function.__name__] = Action(function, effect, gm)
        return function

    return register


class Choice(Struct, frozen=True, array_like=True):
    label: str
    args: tuple[Any, ...]  # added to the offer's own
    hint: str = ""
    picked: bool = False


class Offer(Struct, frozen=True, omit_defaults=True):
    """A next step: a button, or a menu if it has choices."""

    label: str
    action: str
    args: tuple[Any, ...] = ()
    # Offers on one card with the same letter are spent together, and a longer mark is shared between cards.
    # One that ends in "*" can be used once by each user.
    once: str = ""
    look: Look = "plain"
    choices: tuple[Choice, ...] = ()
    in_place: bool = False  # the answer replaces the message, as a page does


class Stuck(Refusal):
    """A refusal that knows the way forward."""

    def __init__(self, message: str, *offers: Offer) -> None:
        super().__init__(message)
        self.offers: Sequence[Offer] = offers


class Unsure(Refusal):
    """`typed` named nothing, or several things. Each guess is a label and what to use in its place."""

    def __init__(self, message: str, typed: Ref, guesses: Sequence[tuple[str, Ref]]) -> None:
        super().__init__(message)
        self.typed = typed
        self.guesses = guesses


class OutOfTown(Refusal):
    """A GM could allow this."""
