"""The armory's rack, and its board."""

from bot.cards.card import GOLD, Card
from bot.cards.pictures import attached
from bot.cards.pieces import item_line, page_footer, twin_note, twins_among
from bot.cards.registry import shows
from bot.table.actions.gear.rack import Board, Rack
from bot.table.core.words import coins


@shows
def rack(view: Rack) -> Card:
    lines = [f"Party purse: **{coins(view.purse)}**"]
    if view.damaged:
        lines.append(f"{view.damaged:,} to repair, for {coins(view.repair_bill)} in all.")
    twins = twins_among(view.items)
    for number, item in enumerate(view.items, view.paging.skipped + 1):
        lines.append(f"`{number}` {item_line(item, twin_note(item, twins))}")
    if not view.items:
        lines.append("Nothing of that kind here." if view.kind else "Nothing here yet. Stash what you cannot carry.")
    title = f"The armory: {view.kind}" if view.kind else "The armory"
    image = attached(view.picture) if view.picture else None
    return Card(title, lines, GOLD, footer=page_footer(view.paging), image=image)


@shows
def board(view: Board) -> Card:
    card = rack(view.rack)
    card.footer = " · ".join(filter(None, [card.footer, "Pin this: it stays up to date"]))
    return card
