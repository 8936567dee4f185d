"""The smith, and repairs in the field."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules import upkeep
from bot.rules.actors import Actor
from bot.rules.events import Event
from bot.rules.items import Item
from bot.store.items import ARMORY
from bot.table.actions.gear.armory import Stash
from bot.table.core.action import Ref
from bot.table.core.handlers import handles
from bot.table.core.refusals import Guess, Unsure
from bot.table.core.session import Session
from bot.table.core.views import PAGE_ROWS, Shelf
from bot.table.core.words import coins
from bot.table.lookup.actors import acting
from bot.table.lookup.item_names import items_named, split_tag
from bot.table.lookup.items import pick_item, stored_items, tag
from bot.table.lookup.names import is_word
from bot.table.offered.gear import Purchase, Repair
from bot.table.steps.money import Subsidy, change_purse, charge
from bot.table.steps.packs import handling, offer_equip
from bot.text.names import fold


class PaySmith(Purchase, frozen=True, tag="pay_smith"):
    """Accepts a quote: for a character's pack, or with no `by` for the armory."""

    asked_as = "a visit to the smith"
    quoted: int
    by: int | None = None


class SmithPaid(Event, frozen=True):
    """A `Repaired` for each item comes with it."""

    payer: str  # "" for the party
    cost: int
    coins_left: int
    subsidy: Subsidy | None = None


@handles
async def repair(session: Session, action: Repair) -> None:
    # A GM with no character can still send the armory's gear to the smith.
    for_the_party = session.is_gm and action.by is None and not session.active and action.method == "smith"
    if is_word(action.item, "armory"):
        action = replace(action, item=await _armory_or_namesake(session, action))
    if action.item == ARMORY or is_word(action.item, "all"):
        if action.method != "smith":
            raise Refusal("A field repair is one item at a time.")
        whole_armory = for_the_party or action.item == ARMORY
        await _quote(session, None if whole_armory else await handling(session, action.by))
        return
    session.take_dice(action.dice)
    mender = None if for_the_party else await handling(session, action.by)
    item = await _item_to_mend(session, mender, action.item)
    owner = mender if mender and mender.item(item.id) else None
    if mender is None or action.method == "smith":
        await _smith(session, owner, [item], replace(action, item=item.id, by=mender.id if mender else None))
        return
    if owner is None:
        await session.require_town("The armory")
    checked, repaired = upkeep.field_repair(mender, item, session.faces)
    session.events += [checked, repaired]
    _put_back(session, owner, [repaired.item])


async def _armory_or_namesake(session: Session, action: Repair) -> int:
    """ARMORY, unless a damaged item in the pack has that name."""
    if action.by is None and not session.active:
        return ARMORY
    mender = await acting(session, action.by)
    namesakes = [item for item in mender.items if item.damaged and is_word(action.item, fold(item.name))]
    if not namesakes:
        return ARMORY
    if action.method == "smith" and await session.items.count(ARMORY, "damaged"):
        guesses = [Guess(tag(namesakes[0]), namesakes[0].id), Guess("All that is in the armory", ARMORY)]
        raise Unsure(
            f"Do you mean {mender.name}'s {namesakes[0].label}, or the party's?", field="item", guesses=guesses
        )
    return namesakes[0].id


async def _item_to_mend(session: Session, mender: Actor | None, ref: Ref) -> Item:
    """From the pack or the armory. The party's purse pays for the armory's, so a name in the pack never means those."""
    own = list(mender.items) if mender else []
    namesakes = []
    if isinstance(ref, str) and split_tag(ref)[1] is None:
        namesakes = items_named(ref, own)
    stored = [] if any(item.damaged for item in namesakes) else await stored_items(session, ARMORY, ref)
    item = pick_item(
        session,
        ref,
        own + stored,
        "item in the pack or the armory",
        prefer=lambda twin: twin.damaged,
        where=lambda twin: "in the pack" if twin in own else "in the armory",
    )
    if namesakes and item in stored:
        message = (
            f"The {namesakes[0].label} in the pack needs no repair. Do you mean the armory's, at the party's cost?"
        )
        raise Unsure(message, field="item", guesses=[Guess(f"The armory's {tag(item)}", item.id)])
    return item


def _put_back(session: Session, owner: Actor | None, items: list[Item]) -> None:
    if owner:
        mended = {item.id: item for item in items}
        session.actors.put(replace(owner, items=tuple(mended.get(item.id, item) for item in owner.items)))
    else:
        for item in items:
            session.items.put(item, ARMORY)


async def _needing_repair(session: Session, owner: Actor | None) -> list[Item]:
    items = [item for item in owner.items if item.damaged] if owner else await session.items.held(ARMORY, "damaged")
    if not items:
        raise Refusal(f"Nothing {f'that {owner.name} carries' if owner else 'in the armory'} needs repair.")
    return items


async def _quote(session: Session, owner: Actor | None) -> None:
    items, rates = await _needing_repair(session, owner), (await session.catalog()).rates
    total = sum(upkeep.repair_cost(item, rates) for item in items)
    funds = owner.coins if owner else await change_purse(session, 0)
    lines = [f"{owner.name if owner else 'The party'} has {coins(funds)}."]
    if len(items) > PAGE_ROWS:
        lines.append(f"The first {PAGE_ROWS} of {len(items)} are listed.")
    rows = [(item, coins(upkeep.repair_cost(item, rates))) for item in items[:PAGE_ROWS]]
    session.show(Shelf(f"The smith asks {coins(total)}", lines, rows))
    session.offer(f"Pay {coins(total)}", PaySmith(total, by=owner.id if owner else None), once="p", look="good")


@handles
async def pay_smith(session: Session, action: PaySmith) -> None:
    owner = await handling(session, action.by) if action.by else None
    items, rates = await _needing_repair(session, owner), (await session.catalog()).rates
    if sum(upkeep.repair_cost(item, rates) for item in items) != action.quoted:
        raise Refusal("The gear has changed since that quote. Ask again with /repair item:all.")
    await _smith(session, owner, items, action)


async def _smith(session: Session, owner: Actor | None, items: list[Item], action: Purchase) -> None:
    rates = (await session.catalog()).rates
    repairs = [upkeep.smith_repair(item, rates) for item in items]
    cost = sum(repaired.cost or 0 for repaired in repairs)
    subsidy = None
    if owner:
        owner, subsidy = await charge(session, owner, cost, action)
    coins_left = owner.coins if owner else await change_purse(session, -cost)
    await session.require_town("The smith")
    _put_back(session, owner, [repaired.item for repaired in repairs])
    session.events += [SmithPaid(owner.name if owner else "", cost, coins_left, subsidy), *repairs]
    mended = repairs[0].item
    if owner and len(repairs) == 1 and not mended.equipped:
        offer_equip(session, owner, mended)
        session.offer("Stash", Stash(mended.id, by=owner.id), once="e")
