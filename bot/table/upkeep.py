"""Rests, hit points and checks."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules import aim
from bot.rules import upkeep as rules
from bot.rules.events import Who
from bot.store import queries
from bot.store.records import ARMORY
from bot.table.actions import Ref, action
from bot.table.blows import require_free
from bot.table.events import HealthChanged
from bot.table.groups import names
from bot.table.lookup import acting, is_word, pick_name
from bot.table.money import read_amount
from bot.table.session import PAGE_ROWS, Session

SCORE_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


@action()
async def rest(s: Session, who: Ref | None = None) -> None:
    if is_word(who, "party"):
        s.require_gm("rest the whole party")
        resters = await s.unit.find_actors(queries.ACTORS_BY_SIDE, False)
        if not resters:
            raise Refusal("This campaign has no characters yet.")
    else:
        resters = [await acting(s, who)]
    for actor in resters:
        require_free(s, actor)
    await s.require_town("A rest")
    for actor in resters:
        s.unit.put_actor(s.unit.use(rules.rest(actor)))
    for kept in await s.unit.find_items(queries.ITEMS_TRIED):
        s.unit.put_item(replace(kept.item, tried=False), ARMORY)
    healed = [f"{a.name}: +{a.max_hp - a.hp} HP, to {a.max_hp}" for a in resters if a.hp < a.max_hp and not a.monster]
    title = f"{names(resters)} rests" if len(resters) == 1 else "The party rests"
    summary = "Hit points and blocks are full again. A rest mends no gear."
    s.note("rested", title, *healed[:PAGE_ROWS], summary, narration="rested")


@action()
async def hp(s: Session, amount: str, by: Ref | None = None) -> None:
    actor = await acting(s, by)
    change, working = read_amount(s, amount, actor.hp)
    after = actor.with_hp(actor.hp + change)
    if change > 0 or (s.faces.rolled and not amount.lstrip().startswith(("-", "−"))):
        s.trust("self-healing")
    s.unit.put_actor(after)
    # Where a change stops at 0 or at the maximum, its true size would give a monster's hit points away.
    secret = actor.monster and amount.lstrip().startswith(("=", "＝"))
    s.audience = "gm" if secret else "all"
    s.events.append(HealthChanged(Who.of(after), change if actor.monster else after.hp - actor.hp, working))


@action()
async def check(
    s: Session, score: str, difficulty: int = 0, edge: int = 0, by: Ref | None = None, dice: str | None = None
) -> None:
    s.take_dice(dice)
    actor = await acting(s, by)
    s.events.append(aim.check(actor, pick_name(score, SCORE_NAMES, "score")[:3], s.faces, difficulty, edge))
