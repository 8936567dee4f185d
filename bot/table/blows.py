"""Waiting blows, blocks and readied weapons."""

from bot.odds.choices import BlockChoice, block_choices
from bot.refusal import Refusal
from bot.rules import blocks as rules
from bot.rules.actors import Actor, Blow
from bot.rules.events import BlowWaits, Who
from bot.rules.items import Item
from bot.store import queries
from bot.store.unit import item_key
from bot.table.actions import Offer, Ref, Stuck, action
from bot.table.events import BlockOptions, Called
from bot.table.lookup import acting, actor_named, is_word, pick_item
from bot.table.session import Session

MAX_BUTTONS = 15


def require_free(s: Session, actor: Actor) -> None:
    if actor.blows:
        blow = actor.blows[0]
        message = f"{actor.name} must first block or take {blow.attacker}'s blow for {blow.damage}."
        raise Stuck(message, Offer("Block or take it", "show_blow", (actor.id,), look="main"))


def offer_blocks(s: Session) -> None:
    """Pings whoever was hit on armor. One blow gets its choices at once; several get a button for each defender."""
    waiting = [event for event in s.events if isinstance(event, BlowWaits)]
    defenders = list({event.defender.id: event.defender for event in waiting}.values())
    s.events += [Called(who.user) for who in defenders if who.user]
    if len(waiting) == 1:
        _offer_choices(s, s.unit.actors[defenders[0].id], waiting[0].blow)
    elif waiting:
        s.offers[:0] = [
            Offer(f"{who.name}: block", "show_blow", (who.id,), look="good") for who in defenders[:MAX_BUTTONS]
        ]
        s.offer("GM: land them all", settle)


def _offer_choices(s: Session, defender: Actor, blow: Blow) -> None:
    def offer(choice: BlockChoice) -> Offer:
        label = f"{choice.piece.name[:30]} ×{choice.blocks} (≈{round(choice.mean_damage, 1):g})"
        return Offer(label, "block", (choice.piece.id, choice.blocks, defender.id, None, blow.id), look="good")

    choices = block_choices(blow, tuple(defender.armor), s.rules)
    s.events.append(BlockOptions(tuple(choices)))
    take = Offer("Take the blow", "block", ("none", 1, defender.id, None, blow.id), look="danger")
    s.offers[:0] = [*map(offer, choices), take]


def _present(s: Session, defender: Actor) -> None:
    blow = defender.blows[0]
    s.events.append(BlowWaits(Who.of(defender), blow, tuple(defender.armor)))
    _offer_choices(s, defender, blow)


@action("view")
async def show_blow(s: Session, by: Ref) -> None:
    defender = await acting(s, by)
    if not defender.blows:
        raise Refusal(f"No blow is waiting for {defender.name}: that button is spent.")
    s.audience = "self"
    _present(s, defender)


@action()
async def block(
    s: Session, piece: Ref, blocks: int = 1, by: Ref | None = None, dice: str | None = None, blow_id: int | None = None
) -> None:
    s.take_dice(dice)
    defender = await acting(s, by if by is not None else await _struck_character(s))
    blow = next((blow for blow in defender.blows if blow_id in (None, blow.id)), None)
    if blow is None:
        spent = "That button is spent: the blow is already settled."
        raise Refusal(f"No blow is waiting for {defender.name}." if blow_id is None else spent)
    armor = [item for item in defender.items if item.kind == "armor"]
    worn = None
    if not is_word(piece, "none", "take", "take the blow"):
        worn = pick_item(piece, armor, f"piece of {defender.name}'s armor", lambda item: item.equipped)
    defender = await _answer(s, defender, blow, worn, blocks)
    if defender.blows:
        _present(s, defender)


async def _struck_character(s: Session) -> int | None:
    """With nothing waiting for their active character, a player must mean the one of theirs who was hit."""
    if s.active and (await actor_named(s, s.active)).blows:
        return None
    struck = [actor for actor in await s.unit.find_actors(queries.ACTORS_OF_USER, s.user) if actor.blows]
    return struck[0].id if len(struck) == 1 else None


@action(gm=True)
async def settle(s: Session) -> None:
    defenders = await s.unit.find_actors(queries.ACTORS_WITH_BLOWS)
    if not defenders:
        raise Refusal("No blows are waiting.")
    for defender in defenders:
        for blow in s.unit.use(defender).blows:
            await _answer(s, s.unit.actors[defender.id], blow, None, 0)


async def _answer(s: Session, defender: Actor, blow: Blow, piece: Item | None, blocks: int) -> Actor:
    settled = rules.answer(defender, blow, piece, blocks, s.rules, s.faces)
    s.unit.read.add("policy")
    s.unit.put_actor(settled.defender)
    s.events += settled.events
    if settled.wears_weapon:
        await _wear_weapon(s, blow.weapon.id)
    return s.unit.actors[defender.id]


async def _wear_weapon(s: Session, item_id: int) -> None:
    """A blow can wait for days, so the weapon is found wherever it is now."""
    s.unit.read.add(item_key(item_id))
    for kept in await s.unit.find_items(queries.ITEMS_BY_ID, [item_id]):
        if kept.item.broken:
            return
        s.events.append(worn := rules.wear(kept.item, "block"))
        if kept.holder > 0:
            (holder,) = await s.unit.actors_by_id([kept.holder])
            s.unit.put_actor(holder.with_item(worn.item))
        else:
            s.unit.put_item(worn.item, kept.holder)
