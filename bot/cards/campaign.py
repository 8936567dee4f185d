"""Cards for a campaign's settings, its GMs, and its imports."""

from bot.cards.card import PURPLE, Card
from bot.cards.registry import Telling, shows, tells
from bot.store.actors import MAX_PACK
from bot.table.actions.campaign.campaigns import CampaignBound, CampaignCreated
from bot.table.actions.campaign.content import MAX_NAMED, ContentChanged
from bot.table.actions.campaign.game_masters import GameMasters, GmNamed
from bot.table.actions.campaign.transfer import CampaignReplaced, ImportStaged
from bot.text.markdown import escape
from bot.text.plurals import counted, listed

NO_LONGER = "no longer a GM."
STILL = {"manager": "still a GM, through Manage Server.", "role": "still a GM, through a role.", None: NO_LONGER}


@tells
def content_changed(event: ContentChanged, telling: Telling) -> Card:
    lines = [
        f"The catalog now has {counted(event.items, 'item')} and {counted(event.kits, 'kit')}.",
        "Gear in play is unchanged.",
    ]
    if event.removed:
        lines.append(escape(f"Removed: {listed(event.removed, MAX_NAMED)}."))
    return Card("This campaign has its own content" if event.own else "Back to the bundled content", lines)


@shows
def game_masters(view: GameMasters) -> Card:
    named = [f"<@&{role}>" for role in view.roles] + [f"<@{user}>" for user in view.users]
    return Card("This server's GMs", ["Everyone with Manage Server", *named])


@tells
def gm_named(event: GmNamed, telling: Telling) -> Card:
    news = {}
    if event.role:
        news[f"<@&{event.role}>"] = STILL["manager" if event.role_stays else None]
    if event.user:
        news[f"<@{event.user}>"] = STILL[event.user_stays]
    if not event.removed:
        return Card("A new GM", [f"{who}: now a GM." for who in news])
    title = "One GM fewer" if NO_LONGER in news.values() or not news else "Off the list, but still a GM"
    return Card(title, [f"{who}: {standing}" for who, standing in news.items()])


@tells
def campaign_created(event: CampaignCreated, telling: Telling) -> Card:
    return Card(f"New campaign: {event.name}", ["In each channel that plays it, run /campaign use."])


@tells
def campaign_bound(event: CampaignBound, telling: Telling) -> Card:
    where = "This thread" if event.thread else "This channel, with its threads,"
    return Card(f"Now playing {event.name}", [f"{where} now has that campaign's characters, armory and rules."])


@tells
def import_staged(event: ImportStaged, telling: Telling) -> Card:
    census = event.census
    people = "1 character or monster" if census.actors == 1 else f"{census.actors} characters and monsters"
    holds = f"It holds {people}, {counted(census.items, 'item')} and {counted(census.breeds, 'bestiary entry')}."
    lines = [holds, "/undo can take it back."]
    if census.stashed:
        lines.insert(1, f"A pack holds at most {MAX_PACK} items, so the armory takes the other {census.stashed:,}.")
    return Card(f"Replace {event.campaign} with this file?", lines, PURPLE)


@tells
def campaign_replaced(event: CampaignReplaced, telling: Telling) -> Card:
    if event.imported:
        return Card(f"{event.campaign} is replaced by an import", ["Everything in it now comes from the file."])
    return Card(f"{event.campaign} is reset", ["A clean slate: no characters, no gear, and the default rules."])
