"""The party's shared store and purse."""

from bot.refusal import Refusal
from bot.rules.items import Item
from bot.rules.upkeep import mending_cost, repair_cost
from bot.store import queries
from bot.store.records import ARMORY, Purse
from bot.table.actions import Choice, Offer, Ref, action
from bot.table.gear import hand_to, handling, load_line, move_to_store, offer_equip, take_from
from bot.table.lookup import acting, carried, pick_item, public_name, stored_items, tag
from bot.table.money import change_purse, read_amount, with_coins
from bot.table.session import PAGE_ROWS, Session
from bot.table.views import Shelf
from bot.table.words import coins


def item_menu(label: str, action_name: str, items: list[Item]) -> list[Offer]:
    choices = tuple(Choice(tag(item), (item.id,), item.condition if item.max_durability else "") for item in items)
    return [Offer(label, action_name, choices=choices)] if choices else []


@action("view")
async def list_armory(s: Session, kind: str | None = None, page: int = 1) -> None:
    rates = (await s.catalog()).rates
    total, wear = await s.unit.ask(queries.ARMORY_STATE, kind)
    _, paging = s.page_of(range(total), page, list_armory, kind)
    kept = await s.unit.find_items(queries.ARMORY_PAGE, kind, (paging.page - 1) * PAGE_ROWS, PAGE_ROWS)
    items = [record.item for record in kept]
    lines = [f"Party purse: {coins((await s.unit.part(Purse)).coins)}"]
    if wear:
        cost = sum(mending_cost(price, points, rates) * count for price, points, count in wear)
        lines.append(f"{sum(count for *_, count in wear)} to repair, for {coins(cost)} in all.")
        s.offer("Repair all", "repair", "armory", look="main")
    if not items:
        lines.append("Nothing of that kind here." if kind else "Nothing here yet. Add to it with /armory stash.")
    rows = [(i, f"repair: {coins(repair_cost(i, rates))}" if i.damaged else "") for i in items]
    s.view = Shelf(f"The armory: {kind}" if kind else "The armory", lines, rows, paging)
    s.offers += item_menu("Take an item…", "take", items)


@action()
async def stash(s: Session, item: Ref, by: Ref | None = None) -> None:
    actor = await handling(s, by)
    chosen = carried(actor, item)
    await s.require_town("The armory")
    actor = take_from(s, actor, chosen)
    move_to_store(s, chosen, ARMORY, f"Stashed in the armory by {public_name(actor)}.")
    s.note("gear", f"{actor.name} stashes {chosen.name} in the armory", load_line(actor), items=[chosen])


@action()
async def take(s: Session, item: Ref, by: Ref | None = None) -> None:
    actor = await handling(s, by)
    chosen = pick_item(item, await stored_items(s, ARMORY, item), "item in the armory")
    await s.require_town("The armory")
    actor, chosen = hand_to(s, actor, chosen, f"Taken from the armory by {public_name(actor)}.")
    s.note("gear", f"{actor.name} takes {chosen.name} from the armory", load_line(actor), items=[chosen])
    offer_equip(s, actor, chosen)


@action()
async def pool_coins(s: Session, amount: str, by: Ref | None = None) -> None:
    actor = await acting(s, by)
    change, _ = read_amount(s, amount, (await s.unit.part(Purse)).coins)
    if not change:
        raise Refusal("That moves no coins. Give an amount to put in, or a negative one to take out.")
    s.unit.put_actor(actor := with_coins(actor, -change))
    purse = await change_purse(s, change)
    await s.require_town("The party's purse")
    moved = f"puts {coins(change)} in" if change > 0 else f"takes {coins(-change)} from"
    s.note("coins", f"{actor.name} {moved} the party's purse", f"Party: {coins(purse)} · {actor.name}: {actor.coins:,}")
