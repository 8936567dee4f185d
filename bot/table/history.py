"""Items' histories: written from the events of each action, and read as a story."""

from bot.rules.events import Answered, Attacked, Cause, Found, Repaired, Worn, Wounded
from bot.rules.items import QUALITIES, Item
from bot.store import queries
from bot.store.records import ARMORY, PILE
from bot.table.actions import Ref, action
from bot.table.lookup import (
    actor_named,
    item_anywhere,
)
from bot.table.session import Session
from bot.table.views import Story
from bot.table.words import coins

_HOW: dict[Cause, str] = {
    "check": "as {attacker} struck {defender}",
    "notch": "as {attacker} swung at {defender}",
    "fumble": "when {attacker} fumbled against {defender}",
    "block": "as {defender} blocked {attacker}",
    "overblock": "as {defender} blocked {attacker} once too often",
    "parry": "as {defender} parried {attacker}",
    "sunder": "under {attacker}'s critical hit on {defender}",
}


def record_deeds(s: Session) -> None:
    attacker = defender = ""
    weapon: Item | None = None
    for event in s.events:
        match event:
            case Attacked():
                attacker, weapon = event.attacker.name, event.weapon
                defender = event.defender.name if event.defender else "a foe"
            case Answered():
                attacker, weapon, defender = event.blow.attacker, event.blow.weapon, event.defender.name
            case Worn(item=item):
                how = _HOW[event.cause].format(attacker=attacker, defender=defender)
                s.deed(item, f"{item.condition.capitalize()} {how}.")
            case Wounded(felled=True) if weapon:
                s.deed(weapon, f"Felled {defender} in {attacker}'s hands.")
            case Found(item=item, finder=finder) if finder:
                quality = f", and proved {QUALITIES[item.quality]}" if item.quality else ""
                hidden = s.unit.actors[finder.id].hidden
                s.deed(item, f"Found by {'someone unseen' if hidden else finder.name}{quality}.")
            case Repaired(item=item, cost=cost) if event.points:
                s.deed(
                    item, "Patched up in the field." if cost is None else f"Made whole by a smith for {coins(cost)}."
                )


@action("view")
async def item_history(s: Session, item: Ref, page: int = 1) -> None:
    kept = await item_anywhere(s, item)
    keeper = {ARMORY: "In the armory", PILE: "Unclaimed loot"}.get(kept.holder)
    keeper = keeper or f"Carried by {(await actor_named(s, kept.holder)).name}"
    lines = [line for deed in await s.unit.ask(queries.DEEDS, kept.item.id) for line in deed.lines]
    s.view = Story(kept.item, keeper, *s.page_of(lines, page, item_history, kept.item.id))
