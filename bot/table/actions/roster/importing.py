"""Characters from pasted sheets or a spreadsheet: first a preview, then the characters."""

from functools import partial
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from bot.content.characters.actor import actor_from
from bot.content.characters.jobs import sheets_in_file, sheets_in_text
from bot.content.characters.sheet import CharacterSheet
from bot.refusal import Refusal, about
from bot.rules.actors import SCORES, Actor
from bot.rules.events import Event
from bot.store.parts import OwnContent
from bot.table.core.action import Action, Upload
from bot.table.core.handlers import handles
from bot.table.core.session import Session
from bot.table.core.slow_work import compute, read_upload
from bot.table.core.views import Box, Form, View
from bot.table.lookup.actors import actor_named
from bot.table.steps.naming import claim_name, numbered_names
from bot.table.steps.packs import Burden, burden_of
from bot.text.names import MAX_NAME, clean_name, fold, quoted

BOXES = (Box("text", "The character sheet", required=True, long=True), Box("name", "Name, if the sheet lacks it"))
FORM_TEXT = 4000  # the most that a form holds
AVERAGE_SCORE = 10  # stands in, in a preview, for one that is yet to be rolled


class ImportCharacters(Action, frozen=True, tag="import_characters"):
    nature = "view"
    text: str | None = None  # with neither this nor a file, a form asks for it
    file: Upload | None = None
    name: str | None = None
    hireling: bool = False


class EditSheet(Action, frozen=True, tag="edit_sheet"):
    nature = "view"
    importing: ImportCharacters


class AdmitCharacters(Action, frozen=True, tag="admit_characters"):
    asked_as = "an import"
    sheets: tuple[CharacterSheet, ...]


class TakeCharacter(Action, frozen=True, tag="take_character"):
    """A player picks their own from the party that a GM imported."""

    who: int


class Preview(Struct, frozen=True):
    sheet: CharacterSheet
    unknown_gear: list[str]
    burden: Burden | None  # None until STR is known


class SheetsRead(View, frozen=True):
    previews: list[Preview]
    remarks: list[str]


class Newcomer(Struct, frozen=True):
    actor: Actor
    ad: int
    rolled: tuple[str, ...] = ()  # the scores that the sheet lacked


class CharactersImported(Event, frozen=True):
    newcomers: tuple[Newcomer, ...]
    unclaimed: bool = False


class CharacterTaken(Event, frozen=True):
    name: str


@handles
async def import_characters(session: Session, action: ImportCharacters) -> None:
    content = (await session.parts.get(OwnContent)).content
    if action.text is not None and action.file:
        raise Refusal("Give the sheet as text or as a file, not both.")
    if action.file:
        reading = await read_upload(session, action.file, partial(sheets_in_file, content))
    elif action.text is not None:
        reading = await compute(session, partial(sheets_in_text, content, action.text))
    else:
        session.show(Form("Paste a character sheet", action, BOXES))
        return
    sheets = reading.sheets
    if action.name and len(sheets) > 1:
        raise Refusal(f"That has {len(sheets)} characters, so they cannot all take one name. Leave out the name.")
    if action.name:
        sheets[0].name = clean_name(action.name)
    await _name_the_nameless(session, sheets)
    previews = [await _preview(session, replace(sheet, hireling=sheet.hireling or action.hireling)) for sheet in sheets]
    session.show(SheetsRead(previews, reading.remarks))
    admitting = AdmitCharacters(tuple(replace(preview.sheet, remarks=[]) for preview in previews))
    session.offer("Confirm", admitting, once="c", look="good")
    if action.text is not None and len(action.text) <= FORM_TEXT:
        session.offer("Edit the text", EditSheet(action))


@handles
async def edit_sheet(session: Session, action: EditSheet) -> None:
    session.show(Form("Edit the character sheet", action.importing, BOXES))


async def _name_the_nameless(session: Session, sheets: list[CharacterSheet]) -> None:
    """Generators often give no name, so the class serves until the player thinks of one."""
    for sheet in sheets:
        if not sheet.name:
            stem = (sheet.class_name or "Adventurer")[:MAX_NAME]
            taken = {fold(other.name) for other in sheets}
            names = await numbered_names(session, stem, 1, hidden=False)
            names += await numbered_names(session, stem, len(sheets) + 1, hidden=False)
            sheet.name = next(name for name in names if fold(name) not in taken)
            sheet.remarks.append(f"The sheet has no name, so I chose {quoted(sheet.name)}. /character edit changes it.")


async def _preview(session: Session, sheet: CharacterSheet) -> Preview:
    await claim_name(session.afresh(), sheet.name)  # only to refuse early: what it renames is thrown away
    catalog = await session.catalog()
    with about(sheet.name):
        actor = actor_from(
            sheet, dict.fromkeys(SCORES, AVERAGE_SCORE) | sheet.scores, catalog, new_id=count(1).__next__
        )
    unknown = [line.name for line in sheet.gear if catalog.find(line.name) is None]
    return Preview(sheet, unknown, burden_of(session, actor) if "str" in sheet.scores else None)


@handles
async def admit_characters(session: Session, action: AdmitCharacters) -> None:
    session.trust("imported character")
    session.describe("sheets", " ◆ ".join(sheet.summary for sheet in action.sheets))
    unclaimed = session.is_gm and len(action.sheets) > 1
    catalog = await session.catalog()
    has_active = False
    newcomers = []
    for sheet in action.sheets:
        name = await claim_name(session, sheet.name)
        scores = {score: sheet.scores.get(score) or session.faces.total(3, 6) for score in SCORES}
        with about(name):
            actor = actor_from(replace(sheet, name=name), scores, catalog, new_id=session.draft.new_id)
        if not unclaimed:
            is_active = not actor.hireling and not has_active
            actor = replace(actor, user=session.user, chosen=session.number if is_active else 0)
            has_active = has_active or is_active
        for item in actor.items:
            session.deeds.add(item, f"Carried by {name} from the first day.")
        session.actors.put(actor)
        rolled = tuple(score for score in SCORES if score not in sheet.scores)
        newcomers.append(Newcomer(replace(actor, notes=""), actor.defense(session.rules).ad, rolled))
        if unclaimed:
            label = f"{'Lead' if actor.hireling else 'Play'} {name}"
            session.offer(
                label, TakeCharacter(actor.id), once=f"take{actor.id}", look="plain" if actor.hireling else "main"
            )
    session.events.append(CharactersImported(tuple(newcomers), unclaimed))


@handles
async def take_character(session: Session, action: TakeCharacter) -> None:
    actor = await actor_named(session, action.who, field="who")
    if actor.user or actor.monster:
        raise Refusal(f"{actor.name} has a player already. A GM can change that with /character assign.")
    session.actors.put(replace(actor, user=session.user, chosen=0 if actor.hireling else session.number))
    session.events.append(CharacterTaken(actor.name))
