"""Next steps, which become buttons and menus."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Raw, Struct

from bot.store.draft import NULL
from bot.table.core.action import Action, pack

Look = Literal["plain", "main", "good", "danger"]
MAX_CHOICES = 25


class Choice(Struct, frozen=True, omit_defaults=True):
    label: str
    action: Raw
    hint: str = ""
    picked: bool = False


class Offer(Struct, frozen=True, omit_defaults=True):
    """Make one with `button` or `menu`."""

    label: str
    action: Raw = NULL
    choices: tuple[Choice, ...] = ()
    once: str = ""
    look: Look = "plain"
    in_place: bool = False
    each_once: bool = False

    @property
    def is_button(self) -> bool:
        return self.action != NULL

    @property
    def for_gm(self) -> bool:
        """Such an offer says so in its label. Its action may be one that players can use in other ways."""
        return self.label.startswith("GM:")


def button(label: str, action: Action, *, once: str = "", look: Look = "plain", in_place: bool = False) -> Offer:
    """`once` makes it single-use. Offers on one card with the same letter are spent together, and a longer mark is
    shared between cards. A mark that ends in "*" can be used once by each user.

    With `in_place`, the answer replaces a private message, as a page does.
    """
    return Offer(label, pack(action), once=once, look=look, in_place=in_place)


def choice(label: str, action: Action, *, hint: str = "", picked: bool = False) -> Choice:
    return Choice(label, pack(action), hint, picked)


def menu(
    label: str, choices: Iterable[Choice], *, once: str = "", in_place: bool = False, each_once: bool = False
) -> Offer:
    """One with no choices is not shown. With `each_once`, a pick takes only that choice off the menu, and the
    whole menu goes when a button with the same `once` is used.
    """
    return Offer(label, choices=tuple(choices), once=once, in_place=in_place, each_once=each_once)
