"""Whom an attack is aimed at, and the buttons that aim one."""

from bot.content.catalog.item_options import read_plain_dice
from bot.dice.die import Die
from bot.rules.actors import Actor
from bot.table.core.action import Refs
from bot.table.core.offers import MAX_CHOICES, Offer, button, choice, menu
from bot.table.core.refusals import Stuck
from bot.table.core.session import Session
from bot.table.lookup.actors import actor_named, exactly_named
from bot.table.offered.combat import Attack
from bot.table.offered.effects import Place
from bot.text.names import clean_name
from bot.text.plurals import plural

FOE_BUTTONS = 3
VOLLEY_BUTTONS = 6
ENDLESS = 10**9  # the hit points of an untracked target, which never falls


def untracked(name: str, ad: int) -> Actor:
    """A monster that nobody keeps track of. It has no id."""
    return Actor(clean_name(name), ENDLESS, ENDLESS, hd=0, natural_ad=ad)


async def target_of(session: Session, ref: Refs, *, ad: int | None) -> Actor:
    """With `ad`, a name that is nobody's is an untracked monster."""
    if ad is not None and isinstance(ref, str) and not await exactly_named(session, ref):
        return untracked(ref, ad)
    return await actor_named(session, ref, field="target")


def require_taking_part(session: Session, attacker: Actor) -> None:
    """Nobody strikes into a fight from where it cannot strike back."""
    if attacker.away and session.in_fight:
        back = button("Come back", Place(attacker.id, "front"), look="main")
        raise Stuck(f"{attacker.name} is away, and takes no part in the fight.", back)


async def next_target_offers(session: Session, attacker: Actor) -> list[Offer]:
    """Where to turn once a target has fallen."""
    if attacker.usual_weapon.broken or attacker.down:
        return []
    monsters = not attacker.foe
    rows = await session.actors.suggested(with_hidden=False, monster=monsters, monsters_first=monsters)
    others = await session.actors.by_id(row.id for row in rows if row.hp)
    foes = [other for other in others if other.foe != attacker.foe and not (other.down or other.away)]
    return [
        button(f"Attack {foe.name}", Attack(foe.id, by=attacker.id), once="a", look="main")
        for foe in foes[:FOE_BUTTONS]
    ]


def offer_targets(session: Session, foes: list[Actor], *, attacker: Actor | None = None, once: str = "") -> None:
    """Without `attacker`, the buttons serve whoever presses them."""
    by = attacker.id if attacker else None
    foes = [foe for foe in foes if foe.foe and not (foe.down or foe.hidden or foe.away)]
    if len(foes) > FOE_BUTTONS + 1:
        others = (choice(foe.name, Attack(foe.id, by=by)) for foe in foes[FOE_BUTTONS : FOE_BUTTONS + MAX_CHOICES])
        session.offers.append(menu("Attack another…", others, once=once))
        foes = foes[:FOE_BUTTONS]
    for foe in foes:
        session.offer(f"Attack {foe.name}", Attack(foe.id, by=by), once=once, look="main")


def offer_volleys(session: Session, monsters: list[Actor], *, mark: str) -> None:
    """A button for each group, which acts on these monsters and no others of their kind. Allies attack the foes."""
    groups: dict[str, list[Actor]] = {}
    for monster in monsters:
        if monster.able and monster.routine:
            groups.setdefault(monster.group or monster.name, []).append(monster)
    for name, members in list(groups.items())[:VOLLEY_BUTTONS]:
        label = f"{plural(name)} attack" if len(members) > 1 else f"{members[0].name} attacks"
        volley = Attack("monsters" if members[0].ally else "party", by=tuple(member.id for member in members))
        first_of_kind = min(monster.id for monster in monsters if (monster.group or monster.name) == name)
        session.offer(f"GM: {label}", volley, once=f"{mark}.{first_of_kind}", look="danger")


def read_extra(text: str | None) -> Die | None:
    """An attack's `extra` damage."""
    return None if text is None else read_plain_dice("extra", text)
