"""Cards for the views that any feature may show."""

from bot.cards.card import GOLD, Attachment, Card, clip
from bot.cards.pieces import bold, item_line, page_footer, twin_note, twins_among
from bot.cards.registry import shows
from bot.table.core.views import Download, Listing, Shelf
from bot.text.markdown import escape


@shows
def listing(view: Listing) -> Card:
    rows = [f"{bold(name)}: {clip(escape(text), 130)}" if text else bold(name) for name, text in view.rows]
    return Card(view.title, [*rows, escape(view.note)], footer=page_footer(view.paging))


@shows
def shelf(view: Shelf) -> Card:
    twins = twins_among([item for item, _ in view.items])
    rows = [item_line(item, twin_note(item, twins, note)) for item, note in view.items]
    return Card(view.title, [*map(escape, view.lines), *rows], GOLD, footer=page_footer(view.paging))


@shows
def download(view: Download) -> Card:
    return Card(view.title, [escape(view.note)], file=Attachment(view.filename, view.data))
