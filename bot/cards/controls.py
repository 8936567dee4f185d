"""Offers as buttons and menus. Each carries its action in its id, so that it outlives a restart.

An id is `s2|campaign|mark|place|action`. A menu's options each carry their own action. One that does not fit is
stored, and stands in the id as its digest.
"""

from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from msgspec import Raw

from bot.cards.card import Json, clip
from bot.refusal import Refusal
from bot.store.subjects import user_mark
from bot.table.core.action import UNKNOWN_BUTTON
from bot.table.core.offers import MAX_CHOICES, Offer
from bot.text.length import size

PREFIX = "s2|"
ID, LABEL, ROWS, ROW, OPTION = 100, 80, 5, 5, 100
STYLES = {"main": 1, "plain": 2, "good": 3, "danger": 4}
IN_PLACE = "="
EACH_ONCE = "-"  # ends the mark of a menu whose options are used up one by one
STORED = "@"
WAYS_OUT = 4  # the last few buttons, such as Take the blow and Undo, stay when there are too many


@dataclass(frozen=True, slots=True, kw_only=True)
class Press:
    custom_id: str
    campaign: int | None
    once: str | None
    in_place: bool
    action: str  # as JSON, or STORED and a digest


def read_press(custom_id: str, *, chosen: str | None, user: int) -> Press:
    """`chosen` is the value of a menu's option."""
    try:
        _, campaign, mark, _, action = custom_id.split("|", 4)
        campaign_id = int(campaign, 16) if campaign else None
    except ValueError:
        raise Refusal(UNKNOWN_BUTTON) from None
    if mark.endswith("*"):
        mark += user_mark(user, mark)
    once = None if mark in ("", IN_PLACE) or mark.endswith(EACH_ONCE) else mark
    return Press(
        custom_id=custom_id, campaign=campaign_id, once=once, in_place=mark == IN_PLACE, action=chosen or action
    )


def mark_of(custom_id: str) -> str:
    return custom_id.split("|")[2]


@dataclass(slots=True)
class Controls:
    """One message's. `origin` tells its single-use buttons from those of any other."""

    campaign: int | None
    origin: str
    stored: dict[str, bytes] = field(default_factory=dict)  # actions by digest, to be saved before it is sent

    def rows(self, offers: Sequence[Offer]) -> list[Json]:
        menus, buttons = [], []
        for place, offer in enumerate(offers):
            if offer.choices:
                menus.append(self._menu(offer, place))
            elif offer.is_button:
                buttons.append(self._button(offer, place))
        room = ROW * (ROWS - len(menus))
        if len(buttons) > room:
            del buttons[room - WAYS_OUT : -WAYS_OUT]
        lines = [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)] + [[menu] for menu in menus]
        return [{"type": 1, "components": line} for line in lines]

    def custom_id(self, offer: Offer, place: int = 0) -> str:
        start = self._id_start(offer, place)
        return start + self._carried(offer.action, room=ID - len(start))

    def _id_start(self, offer: Offer, place: int) -> str:
        mark = self.origin + offer.once if len(offer.once) == 1 else offer.once
        if offer.each_once:
            mark += EACH_ONCE
        campaign = f"{self.campaign:x}" if self.campaign else ""
        return f"{PREFIX}{campaign}|{IN_PLACE if offer.in_place else mark}|{place}|"

    def _carried(self, action: Raw, *, room: int) -> str:
        packed = bytes(action)
        if size(text := packed.decode()) <= room:
            return text
        digest = urlsafe_b64encode(blake2b(packed, digest_size=12).digest()).decode()
        self.stored[digest] = packed
        return STORED + digest

    def _button(self, offer: Offer, place: int) -> Json:
        label = clip(offer.label, LABEL)
        return {"type": 2, "style": STYLES[offer.look], "label": label, "custom_id": self.custom_id(offer, place)}

    def _menu(self, offer: Offer, place: int) -> Json:
        options = []
        for choice in offer.choices[:MAX_CHOICES]:
            value = self._carried(choice.action, room=OPTION)
            option = {"label": clip(choice.label, OPTION), "value": value, "default": choice.picked}
            if choice.hint:
                option["description"] = clip(choice.hint, OPTION)
            options.append(option)
        placeholder = clip(offer.label, OPTION)
        return {"type": 3, "custom_id": self._id_start(offer, place), "placeholder": placeholder, "options": options}
