"""An entry in one plain line: the title of its card, and its row in the log."""

from collections.abc import Sequence

from bot.rules.events import Answered, Attacked, Blocked, BlowWaits, Checked, Found, Repaired, Struck, Wounded
from bot.rules.items import QUALITIES
from bot.table.events import AnyEvent, Created, GmNamed, HealthChanged, Noted, Rolled, Tracked


def exchanges(events: Sequence[AnyEvent]) -> list[list[AnyEvent]]:
    """Splits an entry into its attacks and settled blows, each with what followed from it."""
    parts: list[list[AnyEvent]] = []
    for event in events:
        if isinstance(event, Attacked | Answered):
            parts.append([])
        if parts:
            parts[-1].append(event)
    return parts


def exchange_line(events: Sequence[AnyEvent]) -> str:
    first = events[0]
    wounded = next((event for event in events if isinstance(event, Wounded)), None)
    if isinstance(first, Answered):
        assert wounded is not None
        if any(isinstance(event, Blocked) for event in events):
            return f"{first.defender.name} blocks {first.blow.attacker} and takes {wounded.damage}"
        return f"{first.defender.name} takes {first.blow.attacker}'s blow for {wounded.damage}"
    assert isinstance(first, Attacked)
    attacker, defender = first.attacker.name, first.defender.name if first.defender else ""
    result = first.aim.verdict.result if first.aim else "hit"
    if result == "outclassed":
        return f"{attacker} is outclassed by {defender}"
    if result == "miss":
        return f"{attacker} misses {defender}"
    damage = wounded.damage if wounded else next(event.damage for event in events if isinstance(event, Struck))
    if not defender:
        return f"{attacker} deals {damage}"
    if result == "armor":
        return f"{attacker} hits {defender}'s armor for {damage}" + ("" if wounded else ": block it?")
    return f"{attacker} {'critically hits' if result == 'critical' else 'hits'} {defender} for {damage}"


def _volley_line(parts: list[list[AnyEvent]]) -> str:
    dealt = sum(event.damage for part in parts for event in part if isinstance(event, Wounded))
    attacks = [part[0] for part in parts if isinstance(part[0], Attacked)]
    if not attacks:
        return f"{len(parts)} blows land for {dealt}"
    hits = sum(any(isinstance(event, Struck) for event in part) for part in parts)
    waiting = sum(isinstance(event, BlowWaits) for part in parts for event in part)
    who = f"{attacks[0].attacker.name}: " if len({attack.attacker.id for attack in attacks}) == 1 else ""
    return (
        f"{who}{hits} of {len(parts)} attacks hit"
        + (f" for {dealt}" if dealt else "")
        + (f", {waiting} to block" if waiting else "")
    )


def headline(events: Sequence[AnyEvent]) -> str:
    if parts := exchanges(events):
        return exchange_line(parts[0]) if len(parts) == 1 else _volley_line(parts)
    for event in events:
        match event:
            case Noted():
                return event.title
            case BlowWaits():
                return f"{event.blow.attacker}'s blow waits for {event.defender.name}: {event.blow.damage} damage"
            case Created():
                return f"{event.actor.name} {'is hired' if event.actor.hireling else 'joins the party'}"
            case Checked(who=who) if isinstance(repaired := events[-1], Repaired):
                return f"{who.name} {'patches up' if event.passed else 'fails to mend'} {repaired.item.name}"
            case Checked():
                return f"{event.who.name} {'passes' if event.passed else 'fails'} a {event.score_name.upper()} check"
            case Found(item=item, finder=finder):
                quality = f"{QUALITIES[item.quality]} " if item.quality else ""
                return f"{finder.name if finder else 'The party'} finds: {quality}{item.name}"
            case HealthChanged(who=who, change=change):
                if not change:
                    return f"{who.name} is no better and no worse"
                return f"{who.name} {'gains' if change > 0 else 'loses'} {abs(change):,} HP"
            case Rolled():
                return "A roll for the GM's eyes" if event.sealed else f"{event.text[:40]}: {event.headline}"
            case GmNamed():
                return "One GM fewer" if event.removed else "A new GM"
            case Tracked():
                return f"Round {event.round}: {event.turn}"
    return "(forgotten)"
