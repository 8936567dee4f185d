"""Cards for a sheet, and for the lists of everyone."""

from collections.abc import Sequence

from bot.cards.card import BLUE, Card
from bot.cards.monsters import attacks_line
from bot.cards.pieces import (
    bold,
    health_line,
    health_of,
    item_line,
    page_footer,
    score_lines,
    signed,
    twin_note,
    twins_among,
)
from bot.cards.registry import shows
from bot.rules.actors import Actor, AutoBlock
from bot.rules.effects import Condition
from bot.rules.events import Who
from bot.store.departed import Departed
from bot.table.actions.roster.listing import Memorial, Roster
from bot.table.actions.roster.sheets import Glimpse, Notes, Sheet
from bot.table.core.words import coins
from bot.text.markdown import escape
from bot.text.plurals import counted

BLOCKING: dict[AutoBlock, str] = {
    "ask": "asks before blocking",
    "never": "never blocks",
    "one": "spends one block without asking",
    "best": "makes the best block without asking",
}
_POSITIONS = {"front": "", "rear": "in the rear", "away": "away"}


def calling(class_name: str, level: int, *, hireling: bool) -> str:
    """Such as `Level 3 Thief`. A table that keeps no classes or levels sees nothing of them."""
    rank = f"Level {level} {class_name}".strip() if class_name or level != 1 else ""
    return _dotted([rank, "hireling" if hireling else ""])


def _dotted(notes: Sequence[str]) -> str:
    return " · ".join(filter(None, notes))


def _conditions(conditions: Sequence[Condition]) -> str:
    timed = (f"{each.name} ({counted(each.rounds, 'round')})" if each.rounds else each.name for each in conditions)
    return escape(", ".join(timed))


def _conditions_line(conditions: Sequence[Condition]) -> str:
    return f"🌀 {_conditions(conditions)}" if conditions else ""


def _paragraphs(text: str) -> list[str]:
    return [escape(line) for line in text.splitlines()]


@shows
def sheet(view: Sheet) -> Card:
    actor = view.actor
    down = " (down)" if actor.down else ""
    defense = actor.defense(view.rules)
    ward = f" (ward {defense.ward})" if defense.ward else ""
    lines = [
        f"❤️ **{actor.hp}/{actor.max_hp}** HP{down} · 🛡️ AD **{defense.ad}**{ward} · {coins(actor.coins)}",
        _conditions_line(actor.conditions),
        f"🛡️ **{len(actor.blows)} waiting to be blocked**" if actor.blows else "",
        *(_monster_lines(actor) if actor.monster else _character_lines(view)),
        _standing(view),
    ]
    twins = twins_among(actor.items)
    for heading, equipped in (("In hand and worn", True), ("In the pack", False)):
        items = [item for item in view.items if item.equipped == equipped]
        if items:
            lines.append(f"__{heading}__")
        lines += [item_line(item, twin_note(item, twins, "readied" if item.readied else "")) for item in items]
    if actor.notes:
        lines += ["__Its text__" if actor.monster else "__Notes__", *_paragraphs(actor.notes)]
    return Card(actor.name, lines, BLUE, footer=page_footer(view.paging), thumbnail=actor.portrait)


def _bonus(actor: Actor) -> str:
    return f"attacks **{signed(actor.bonus)}**" if actor.bonus else ""


def _monster_lines(monster: Actor) -> list[str]:
    figures = [
        f"HD **{monster.hd}**",
        f"score **{monster.score('str')}**",
        _bonus(monster),
        f"morale **{monster.morale}**" if monster.morale else "",
        f"{monster.xp:,} XP" if monster.xp else "",
    ]
    return [_dotted(figures), attacks_line(monster.routines)]


def _character_lines(view: Sheet) -> list[str]:
    actor, load = view.actor, view.actor.load(view.rules)
    career = [
        escape(calling(actor.class_name, actor.level, hireling=actor.hireling)),
        f"{actor.xp:,} XP" if actor.xp else "",
        _bonus(actor),
    ]
    burden = f"{load.quarters / 4:g}/{actor.score('str')} slots · encumbrance {load.encumbrance}"
    return [_dotted(career), *score_lines(actor), burden]


def _standing(view: Sheet) -> str:
    """Whose they are, and where."""
    actor = view.actor
    if view.active:
        whose = "Your active character"
    elif actor.user == view.reader:
        whose = "Yours"
    elif actor.user:
        whose = f"<@{actor.user}>'s"
    else:
        whose = "" if actor.monster else "No player"
    blocking = "" if actor.monster else BLOCKING[actor.auto_block]
    return _dotted([whose, *_marks(actor), blocking])


def _marks(actor: Actor) -> list[str]:
    return ["ally" if actor.ally else "", _POSITIONS[actor.position], "hidden" if actor.hidden else ""]


@shows
def glimpse(view: Glimpse) -> Card:
    attack = f"attacks with {escape(view.weapon.label)}" if view.weapon else ""
    figures = _dotted([f"🛡️ AD **{view.ad}**", attack, "ally" if view.ally else ""])
    return Card(view.who.name, [health_line(view.who), figures, _conditions_line(view.conditions)], BLUE)


@shows
def notes(view: Notes) -> Card:
    return Card(view.name, _paragraphs(view.text) or ["There is nothing here."], BLUE, footer=page_footer(view.paging))


@shows
def roster(view: Roster) -> Card:
    lines = [_roster_line(actor, view) for actor in view.actors] or ["Nobody yet. Start with /character create."]
    return Card("Characters and monsters", lines, BLUE, footer=page_footer(view.paging))


def _roster_line(actor: Actor, view: Roster) -> str:
    yours = actor.user == view.reader
    facts = [
        bold(actor.name),
        health_of(Who.of(actor), numbers=view.numbers or yours),
        f"AD {actor.defense(view.rules).ad}",
        "**active**" if actor.id == view.active else "yours" if yours else "",
        "hireling" if actor.hireling else "",
        *_marks(actor),
        _conditions(actor.conditions[:3]),
    ]
    icon = "👹" if actor.foe else "🐾" if actor.monster else "🧍"
    return f"{icon} {_dotted(facts)}"


@shows
def memorial(view: Memorial) -> Card:
    lines = [_departed_line(departed) for departed in view.departed] or ["Nobody yet."]
    return Card("The dead and retired", lines, BLUE, footer=page_footer(view.paging))


def _departed_line(departed: Departed) -> str:
    fate = "dead" if departed.dead else "retired"
    facts = [
        calling(departed.class_name, departed.level, hireling=departed.hireling),
        f"felled by {departed.felled_by}" if departed.felled_by else fate,
        counted(departed.kills, "kill") if departed.kills else "",
    ]
    return f"{'🪦' if departed.dead else '🏡'} {bold(departed.name)} · {escape(_dotted(facts))}"
