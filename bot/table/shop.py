"""Buying and selling."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules.upkeep import sale_price
from bot.table.actions import Choice, Offer, Ref, action
from bot.table.gear import hand_to, handling, load_line, offer_equip, stock, take_from
from bot.table.lookup import carried, pick_from, public_name
from bot.table.money import with_coins
from bot.table.session import Session
from bot.table.views import Shelf
from bot.table.words import coins

_ORDER = ("weapon", "armor", "supply")


@action("view")
async def list_shop(s: Session, kind: str | None = None, page: int = 1) -> None:
    wares = [item for item in (await s.catalog()).items.values() if item.kind in _ORDER and kind in (None, item.kind)]
    wares.sort(key=lambda item: (_ORDER.index(item.kind), item.price, item.name))
    items, paging = s.page_of(wares, page, list_shop, kind)
    buyer = s.unit.actors.get(s.active)
    lines = [f"{buyer.name} has {coins(buyer.coins)}."] if buyer else []
    s.view = Shelf("The shop", lines, [(item, coins(item.price)) for item in items], paging)
    if items:
        choices = tuple(Choice(item.name, (item.name,), coins(item.price)) for item in items)
        s.offers.append(Offer("Buy…", "buy", choices=choices))


@action()
async def buy(s: Session, item: str, count: int = 1, by: Ref | None = None) -> None:
    actor = await handling(s, by)
    wares = {key: ware for key, ware in (await s.catalog()).items.items() if ware.kind in _ORDER}
    ware = pick_from(item, wares, "item in the shop", lambda ware: ware.name)
    if count > 1 and ware.kind != "supply":
        raise Refusal("Weapons and armor are bought one at a time.")
    cost = ware.price * count
    actor = with_coins(actor, -cost)
    await s.require_town("The shop")
    if ware.kind == "supply":
        actor = stock(s, actor, ware := replace(ware, count=ware.count * count))
    else:
        deed = f"Bought by {public_name(actor)} for {coins(cost)}."
        actor, ware = hand_to(s, actor, replace(ware, id=s.unit.new_id()), deed)
        offer_equip(s, actor, ware)
    title = f"{actor.name} buys {ware.name} for {coins(cost)}"
    s.note("coins", title, f"{coins(actor.coins)} left.", load_line(actor), items=[ware])


@action()
async def sell(s: Session, item: Ref, by: Ref | None = None) -> None:
    actor = await handling(s, by)
    chosen = carried(actor, item)
    await s.require_town("The shop")
    paid = sale_price(chosen, (await s.catalog()).rates)
    actor = take_from(s, with_coins(actor, paid), chosen)
    s.note(
        "coins", f"{actor.name} sells {chosen.name} for {coins(paid)}", f"Purse: {coins(actor.coins)}", load_line(actor)
    )
