"""Offers as buttons and menus. Each carries all that it needs in its id, so it outlives a restart."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import DecodeError, json

from bot.cards.card import Json, clip, size
from bot.refusal import Refusal
from bot.table.actions import UNKNOWN_BUTTON, Offer

PREFIX = "sp|"
ID, LABEL, ROWS, ROW, OPTIONS, OPTION = 100, 80, 5, 5, 25, 100
STYLES = {"main": 1, "plain": 2, "good": 3, "danger": 4}
IN_PLACE = "="
_encode = json.Encoder().encode


@dataclass(frozen=True, slots=True)
class Press:
    campaign: int | None
    once: str | None
    in_place: bool
    action: str
    args: tuple[Any, ...]


def read_press(custom_id: str, values: Sequence[str], user: int) -> Press:
    try:
        _, campaign, once, action, args = custom_id.split("|", 4)
        arguments = tuple(arg for text in (args, *values[:1]) for arg in json.decode(f"[{text}]"))
        home = int(campaign, 16) if campaign else None
    except (ValueError, DecodeError):
        raise Refusal(UNKNOWN_BUTTON) from None
    if once.endswith("*"):
        once += format(zlib.crc32(f"{once}{user}".encode()), "x")  # the journal must not keep the id itself here
    return Press(home, None if once in ("", IN_PLACE) else once, once == IN_PLACE, action, arguments)


def _arguments(args: Sequence[Any]) -> str:
    return _encode(args).decode()[1:-1]


def rows(offers: Sequence[Offer], campaign: int | None, origin: str) -> list[Json]:
    """`origin` tells this card's single-use buttons from those of any other."""
    start = f"{PREFIX}{campaign:x}|" if campaign else f"{PREFIX}|"
    buttons, menus, used = [], [], set()
    for offer in offers:
        once = IN_PLACE if offer.in_place else origin + offer.once if len(offer.once) == 1 else offer.once
        custom_id = f"{start}{once}|{offer.action}|{_arguments(offer.args)}"
        while custom_id in used:
            custom_id += " "  # ids must differ within a message, and JSON ignores the space
        if size(custom_id) > ID:
            continue
        used.add(custom_id)
        if offer.choices:
            menus.append(_menu(offer, custom_id))
        else:
            label = clip(offer.label, LABEL)
            buttons.append({"type": 2, "style": STYLES[offer.look], "label": label, "custom_id": custom_id})
    menus = [menu for menu in menus if menu["options"]]
    room = ROW * (ROWS - len(menus))
    if len(buttons) > room:
        buttons[room - 4 : -4] = []  # the last few are the ways out: take the blow, undo
    lines = [buttons[n : n + ROW] for n in range(0, len(buttons), ROW)] + [[menu] for menu in menus]
    return [{"type": 1, "components": line} for line in lines]


def _menu(offer: Offer, custom_id: str) -> Json:
    options = [
        {"label": clip(choice.label, OPTION), "value": value, "default": choice.picked}
        | ({"description": clip(choice.hint, OPTION)} if choice.hint else {})
        for choice in offer.choices[:OPTIONS]
        if size(value := _arguments(choice.args)) <= OPTION
    ]
    return {"type": 3, "custom_id": custom_id, "placeholder": clip(offer.label, OPTION), "options": options}
