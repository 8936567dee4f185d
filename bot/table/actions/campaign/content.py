"""A campaign's own gear, kits and treasure tables."""

from msgspec.structs import replace

from bot.content.catalog.catalog import bundled_content
from bot.content.catalog.content_file import write_content
from bot.content.catalog.entries import Content, KitEntry
from bot.content.catalog.gear_sheet import read_content_upload
from bot.rules.events import Event
from bot.store.parts import OwnContent
from bot.table.core import runner
from bot.table.core.action import Action, Upload
from bot.table.core.catalogs import catalog_of
from bot.table.core.handlers import handles
from bot.table.core.offers import button
from bot.table.core.refusals import Stuck
from bot.table.core.report import Report
from bot.table.core.session import Session
from bot.table.core.slow_work import read_upload
from bot.table.core.views import Download
from bot.text.names import fold
from bot.text.plurals import listed

MAX_NAMED = 30


class DownloadContent(Action, frozen=True, tag="download_content"):
    nature = "view"
    gm_only = True


class UploadContent(Action, frozen=True, tag="upload_content"):
    nature = "view"
    gm_only = True
    file: Upload


class SetContent(Action, frozen=True, tag="set_content"):
    gm_only = True
    content: Content | None = None  # None goes back to the bundled content
    removing: tuple[str, ...] = ()  # what the GM has agreed to lose
    notes: tuple[str, ...] = ()  # from the reading of the file


class ContentChanged(Event, frozen=True):
    own: bool
    items: int
    kits: int
    removed: tuple[str, ...] = ()


class PassedOver(Event, frozen=True):
    """The sheets, columns and rows of a spreadsheet that were not read."""

    notes: tuple[str, ...]


@handles
async def download_content(session: Session, action: DownloadContent) -> None:
    content = (await session.parts.get(OwnContent)).content
    filename, data = write_content(content)
    title = "This campaign's content" if content else "The bundled content"
    session.show(Download(title, "Edit it, then give it back to /gm content.", filename, data))
    if content:
        going_back = SetContent(removing=_lost(content, None))
        session.offer("Go back to the bundled content", going_back, once="c", look="danger")


@handles
async def upload_content(session: Session, action: UploadContent) -> Report:
    upload = await read_upload(session, action.file, read_content_upload)
    return await runner.run(session.services, session.caller, SetContent(upload.content, notes=tuple(upload.notes)))


@handles
async def set_content(session: Session, action: SetContent) -> None:
    catalog = await catalog_of(action.content, server=session.caller.server)
    lost = _lost((await session.parts.get(OwnContent)).content, action.content)
    if not set(lost).issubset(action.removing):
        message = (
            f"That replaces this campaign's own content, and so would remove {listed(lost, MAX_NAMED)}. "
            "To keep them, download the content with /gm content and add to that file."
        )
        raise Stuck(message, button("Confirm", replace(action, removing=lost), once="c", look="danger"))
    await session.parts.put(OwnContent(action.content))
    session.events.append(ContentChanged(action.content is not None, len(catalog.items), len(catalog.kits), lost))
    if action.notes:
        session.events.append(PassedOver(action.notes))


def _lost(old: Content | None, new: Content | None) -> tuple[str, ...]:
    """What the old content has that neither the new nor the bundled content gives back."""
    kept = set(map(fold, _entries(new)))
    bundled = _entries(bundled_content())
    if new and new.kits:  # a campaign's own kits take the place of all the bundled ones
        bundled = {name: entry for name, entry in bundled.items() if not isinstance(entry, KitEntry)}
    return tuple(name for name, entry in _entries(old).items() if fold(name) not in kept and bundled.get(name) != entry)


def _entries(content: Content | None) -> dict[str, object]:
    """By the name that a message gives each."""
    if content is None:
        return {}
    entries: dict[str, object] = {entry.name: entry for entry in content.gear}
    entries |= {f"the condition {condition.name}": condition for condition in content.conditions}
    entries |= {f"the {kit.name} kit": kit for kit in content.kits}
    entries |= {f"the {kind} table": table for kind, table in content.tables.items()}
    return entries | {"the rates": content.rates} if content.rates else entries
