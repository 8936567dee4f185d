"""Coins, and typed amounts."""

from msgspec.structs import replace

from bot import dice
from bot.refusal import Refusal
from bot.rules.actors import Actor
from bot.store.records import Purse
from bot.table.limits import MAX_COINS
from bot.table.session import Session
from bot.table.words import coins

_SIGNS = str.maketrans("−–—＋－＝", "---+-=")


def read_amount(s: Session, text: str, now: int) -> tuple[int, str]:
    """The change that `+3`, `-1d6` or `=10` asks for, and how it was reached. A bare number adds."""
    text = text.translate(_SIGNS).strip()
    sign = text[0] if text[:1] in ("+", "-", "=") else ""
    # The sign covers all the rest, as it does at a table: -1d6+2 is a loss of 1d6+2.
    rolled = dice.roll(text.removeprefix(sign), faces=s.faces)
    if len(rolled.totals) > 1 or abs(rolled.total) > MAX_COINS:
        raise Refusal(f"An amount is one figure or roll of at most {MAX_COINS:,}, such as +3, -1d6 or =10.")
    working = f"{text[:100]}, rolled {rolled.total}" if rolled.faces else f"{text[:100]} (typed)"
    if sign == "=":
        return rolled.total - now, working
    return (-max(0, rolled.total) if sign == "-" else max(0, rolled.total) if sign else rolled.total), working


def _settled(whose: str, held: int, change: int) -> int:
    if held + change < 0:
        raise Refusal(f"That takes {coins(-change)}, and {whose} has only {held:,}.")
    if held + change > MAX_COINS:
        raise Refusal(f"A purse holds at most {MAX_COINS:,} coins.")
    return held + change


def with_coins(actor: Actor, change: int) -> Actor:
    return replace(actor, coins=_settled(actor.name, actor.coins, change))


async def change_purse(s: Session, change: int) -> int:
    purse = Purse(_settled("the party's purse", (await s.unit.part(Purse, depend=bool(change))).coins, change))
    s.unit.put_part(purse)
    return purse.coins
