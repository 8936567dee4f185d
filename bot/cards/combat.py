"""Cards for attacks and blocks."""

from collections.abc import Sequence

from bot.cards.card import BLUE, GOLD, GREEN, GREY, ORANGE, RED, Card
from bot.cards.exchanges import exchange_line, exchanges, volley_line
from bot.cards.pieces import bar, bold, health_line, signed
from bot.cards.registry import Telling, adds, tells
from bot.rules.events import (
    Aim,
    Answered,
    Attacked,
    Blocked,
    BlowWaits,
    Cause,
    Event,
    Parried,
    RiderLanded,
    Riposted,
    Spent,
    Struck,
    Warded,
    Worn,
    Wounded,
)
from bot.rules.items import Item
from bot.table.actions.combat.blocks import BlowsRemain
from bot.table.steps.blows import BlockOptions
from bot.text.markdown import escape
from bot.text.plurals import counted

COLORS = {"outclassed": GREY, "miss": GREY, "armor": BLUE, "hit": GREEN, "critical": GOLD}
ALARMING = {
    "splintered": ("⚠️", "splinters", ORANGE),
    "mangled": ("💥", "is mangled", RED),
    "destroyed": ("💥", "is destroyed", RED),
}
CAUSES: dict[Cause, str] = {
    "check": "failed its splinter check",
    "notch": "a d20 of 1 or 2",
    "fumble": "a fumble",
    "block": "the block left 1 damage",
    "overblock": "it had no blocks left",
    "parry": "it parried",
    "sunder": "sundered by the critical hit",
}


def aim_line(aim: Aim, attack: Attacked) -> str:
    result = aim.verdict.result
    score = _score(aim, attack)
    if result == "outclassed":
        return f"No roll: {score} is not above AD {aim.ad}"
    roll = f"d20 **{aim.kept}**" + (f" (not ~~{aim.dropped}~~)" if aim.dropped else "")
    if aim.score is None:
        if aim.kept in (1, 20):
            return f"{roll}: a natural {aim.kept}"
        total = f"{roll} {signed(aim.modifier)} = {aim.kept + aim.modifier}"
        return f"{total}: needs {10 + aim.ad}" + (", thanks to the readied weapon" if aim.verdict.parried else "")
    if result == "miss":
        return f"{roll}: above {score}"
    if result == "armor":
        return f"{roll}: at or under AD {aim.ad}"
    if aim.kept == aim.score:
        return f"{roll}: exactly {score}"
    if result == "critical":
        return f"{roll}: the best there is, for {score}"
    return f"{roll}: above AD {aim.ad}, under {score}"


def _score(aim: Aim, attack: Attacked) -> str:
    """`STR 13`, or `STR 13 +1` with magic or a condition."""
    name = "score" if attack.attacker.monster else attack.weapon.score.upper()
    own = f"{name} {(aim.score or 0) - aim.lift}"
    return f"{own} {signed(aim.lift)}" if aim.lift else own


def _modifiers(modifier: int, weapon: Item) -> str:
    """Each part of what a weapon adds to its die or its set damage, after a comma."""
    parts = {"STR": modifier + weapon.penalty - weapon.magic, "magic": weapon.magic, "splintered": -weapon.penalty}
    return "".join(f", {signed(figure)} {cause}" for cause, figure in parts.items() if figure)


def _damage_line(struck: Struck, weapon: Item, critical: bool) -> str:
    line = f"set {weapon.set_damage}" if struck.rolled is None else f"{weapon.die} rolls **{struck.rolled}**"
    line += _modifiers(struck.modifier, weapon)
    if critical:
        line += ", doubled"
    if struck.extra:
        line += f", +{struck.extra} extra"
    match struck.wear_faces:
        case (first, second):
            line += f" · wear die {first}, then {second}"
        case (first,) if struck.rolled is None:
            line += f" · wear die {first}"
    return f"{escape(weapon.label)}: {line}"


def _block_line(blocked: Blocked, weapon: Item, modifier: int) -> str:
    """`modifier` is what the blow adds to a stepped die."""
    piece = blocked.piece
    by = f"{escape(piece.label)} ×{blocked.blocks} ({piece.blocks}/{piece.max_blocks} left)" if piece else "Its hide"
    how = ""
    if blocked.die:
        how = f"down to {blocked.die}" + ("" if blocked.rolled is None else f", rolls **{blocked.rolled}**")
        if modifier == weapon.magic - weapon.penalty:
            how += _modifiers(modifier, weapon)
        else:
            how += f", {signed(modifier)} as before"
        how += ", so "
    outcome = (
        f"{blocked.before} → **{blocked.after}**" if blocked.after < blocked.before else f"{blocked.before} stands"
    )
    return f"🛡️ {by}: {how}{outcome}"


def wear_line(worn: Worn, set_damage: bool = False, owner: str = "") -> str:
    item = worn.item
    effect = {
        "splintered": f"now deals {max(1, item.guard + item.magic)}" if set_damage else "−1 damage",
        "mangled": "useless until repaired",
        "destroyed": "no blocks or AD until a smith repairs it",
    }.get(item.condition, "no penalty")
    icon = ALARMING[item.condition][0] if item.condition in ALARMING else "🔸"
    return f"{icon} {bold(f'{owner}{item.label} {item.condition}')} {bar(item)} {effect} ({CAUSES[worn.cause]})"


def _is_tragic(item: Item) -> bool:
    return item.kind == "weapon" and item.magic > 0 and item.condition in ALARMING


def _tragedy_line(item: Item) -> str:
    if item.broken:
        return f"✨ **A +{item.magic} weapon lies in pieces.** Its magic will wake again if it is mended."
    return f"✨ **Not even +{item.magic} magic could save it.** One more break, and it is mangled."


def _mood(events: Sequence[Event], weapon: Item) -> tuple[str, str | None]:
    """The one moment most worth narrating."""
    worn = [event.item for event in events if isinstance(event, Worn)]
    if worn:
        item = min(worn, key=lambda item: (not _is_tragic(item), item.condition not in ALARMING, item.durability))
        if _is_tragic(item):
            return f"magic_{item.condition}", None
        if item.condition in ALARMING or not any(isinstance(event, Riposted) for event in events):
            return item.condition, item.style if item.kind == "weapon" else None
        return "riposte", None
    blocked = None
    for event in events:
        if isinstance(event, Wounded) and event.felled:
            return ("felled", weapon.style) if event.who.monster else ("downed", None)
        blocked = event if isinstance(event, Blocked) else blocked
    if blocked and blocked.after < blocked.before:
        return "blocked" if blocked.piece else "hide", None
    if any(isinstance(event, Warded) for event in events):
        return "warded", None
    if blocked:
        return ("block_futile", None) if blocked.piece else ("hit", weapon.style)
    first = events[0]
    if not isinstance(first, Attacked):
        return "taken", None
    return first.aim.verdict.result if first.aim else "hit", weapon.style


def _single(events: Sequence[Event], telling: Telling) -> Card:
    first = events[0]
    assert isinstance(first, Attacked | Answered)
    weapon = first.weapon if isinstance(first, Attacked) else first.blow.weapon
    aim = first.aim if isinstance(first, Attacked) else None
    result = aim.verdict.result if aim else "hit" if isinstance(first, Attacked) else "armor"
    headline = exchange_line(events)
    card = Card(headline, color=COLORS[result], headline=headline)
    if aim and isinstance(first, Attacked):
        card.lines.append(aim_line(aim, first))
    consequences: list[str] = []
    set_damage, modifier = False, first.blow.modifier if isinstance(first, Answered) else 0
    for event in events:
        match event:
            case Struck():
                card.lines.append(_damage_line(event, weapon, result == "critical"))
                set_damage, modifier = event.rolled is None, event.modifier + event.extra
            case Blocked():
                card.lines.append(_block_line(event, weapon, modifier))
            case Parried():
                card.lines.append(f"⚔️ The readied weapon parries: −{event.amount}")
            case Warded():
                card.lines.append(f"✨ Wards: −{event.amount}")
            case Wounded() if event.who.id:
                consequences.append(health_line(event.who))
            case RiderLanded():
                consequences.append(f"☠️ The blow carries {bold(event.rider)}")
            case Riposted():
                card.title += f" · riposte for {event.damage}"
                consequences += [f"⚔️ {_riposte(event)}", health_line(event.who)]
            case Spent():
                consequences.append(spent_line(event))
            case Worn(item=item):
                consequences[:0] = [wear_line(event, set_damage), _tragedy_line(item) if _is_tragic(item) else ""]
                if alarm := ALARMING.get(item.condition):
                    card.title += f" · {item.label} {alarm[1]}!"
                    card.color = alarm[2]
    waits = isinstance(first, Attacked) and any(isinstance(event, BlowWaits) for event in events)
    if waits and card.title == card.headline:
        card.title += ": block it?"
    card.lines += [telling.narrate(*_mood(events, weapon)), *consequences]
    return card


def _riposte(event: Riposted) -> str:
    return escape(f"{event.by.name} strikes back at {event.who.name} for {event.damage}")


def spent_line(event: Spent) -> str:
    return f"🎒 {escape(event.item.label)}: {f'{event.left:,}' if event.left else 'none'} left"


def _volley(events: Sequence[Event], parts: list[list[Event]], telling: Telling) -> Card:
    lines, wear, healths = [], [], {}
    for part in parts:
        first = part[0]
        assert isinstance(first, Attacked | Answered)
        line = escape(exchange_line(part))
        if isinstance(first, Attacked):
            roll = f"`{first.aim.kept:>2}` " if first.aim and first.aim.kept else ""
            landed = any(isinstance(event, Struck) for event in part)
            line = f"{roll}**{line}** ({escape(first.weapon.label)})" if landed else roll + line
            weapon, attacker = first.weapon, first.attacker.name
        else:
            weapon, attacker = first.blow.weapon, first.blow.attacker
        lines.append(line)
        for event in part:
            if isinstance(event, Worn):
                owner = attacker if event.item.id == weapon.id or not first.defender else first.defender.name
                wear.append(wear_line(event, owner=f"{owner}'s "))
                if _is_tragic(event.item):
                    wear.append(_tragedy_line(event.item))
            elif isinstance(event, Wounded) and event.who.id:
                healths[event.who.id] = health_line(event.who)
            elif isinstance(event, RiderLanded):
                lines[-1] += f" · ☠️ {escape(event.rider)}"
            elif isinstance(event, Riposted):
                lines.append(f"⚔️ {_riposte(event)}")
                healths[event.who.id] = health_line(event.who)
            elif isinstance(event, Spent):
                lines[-1] += f" · {spent_line(event)}"
    if wear:
        wear.insert(0, telling.narrate(*_mood(events, weapon)))
    fields = [("Gear", wear), ("Wounds", list(healths.values()))]
    return Card(volley_line(parts), lines, ORANGE if wear else RED if healths else GREY, fields)


def choices_field(events: Sequence[Event]) -> list[tuple[str, list[str]]]:
    """The figures themselves are on the buttons."""
    if not any(isinstance(event, BlockOptions) for event in events):
        return []
    waits = next(event for event in reversed(events) if isinstance(event, BlowWaits))
    blow = waits.blow
    counted = [f"{name} (−{figure})" for name, figure in (("the parry", blow.parry), ("wards", blow.ward)) if figure]
    after = f" after {' and '.join(counted)}" if counted else ""
    lines = [
        "Blocks left: " + ", ".join(f"{escape(piece.label)} {piece.blocks}" for piece in waits.armor),
        f"Each button has the damage to expect{after}, and the risk to the piece.",
    ]
    return [(f"{waits.defender.name}: block {blow.attacker}'s blow?", lines)]


def _combat_card(event: Event, telling: Telling) -> Card | None:
    """One card tells all of an entry's attacks and blocks."""
    if not telling.is_first(event, Attacked, Answered):
        return None
    events = telling.entry.body.events
    parts = exchanges(events)
    card = _single(parts[0], telling) if len(parts) == 1 else _volley(events, parts, telling)
    card.fields[:0] = choices_field(events)
    return card


@tells
def attacked(event: Attacked, telling: Telling) -> Card | None:
    return _combat_card(event, telling)


@tells
def answered(event: Answered, telling: Telling) -> Card | None:
    return _combat_card(event, telling)


@tells
def blow_waits(event: BlowWaits, telling: Telling) -> Card | None:
    events = telling.entry.body.events
    if exchanges(events):
        return None
    title = f"{event.blow.attacker}'s blow waits for {event.defender.name}: {event.blow.damage} damage"
    return Card(title, color=BLUE, fields=choices_field(events))


@adds
def blows_remain(event: BlowsRemain, telling: Telling) -> str:
    return f"Still waiting: {counted(event.count, 'blow')}."
