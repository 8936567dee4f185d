"""Fights: who is in one, and whose turn it is."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules import fight as rules
from bot.rules.actors import Actor
from bot.rules.events import Who
from bot.rules.fight import Fight, Order
from bot.rules.pack import lower
from bot.store import queries
from bot.table.actions import Offer, Ref, Stuck, action
from bot.table.combat import offer_targets, offer_volleys
from bot.table.events import Called, Tracked, TrackerRow
from bot.table.finds import offer_loot, strip
from bot.table.groups import names, several
from bot.table.lookup import acting
from bot.table.money import change_purse
from bot.table.session import PAGE_ROWS, Session
from bot.table.words import coins

MAX_PINGS = 25


async def _running(s: Session, fight_id: int | None = None) -> tuple[Fight, dict[int, Actor]]:
    fight = await s.unit.part(Fight)
    if fight_id not in (None, fight.id):
        raise Refusal("That button is spent: its fight is over.")
    if not fight.id:
        raise Stuck("There is no fight going on.", Offer("Start one", "start_fight", once="s", look="main"))
    return fight, {actor.id: actor for actor in await s.unit.actors_by_id(fight.members)}


def _turn_name(fight: Fight, actors: dict[int, Actor]) -> str:
    turn = fight.turns[fight.current]
    if fight.order == "individual":
        return f"{actors[turn.members[0]].name}'s turn"
    return "the monsters' turn" if turn.monsters else "the party's turn"


def _track(s: Session, fight: Fight, actors: dict[int, Actor], page: int | None = None, numbers: bool = False) -> None:
    """With no `page`, shows the one on which the current turn starts."""
    places = [(n, turn, actors[member]) for n, turn in enumerate(fight.turns) for member in turn.members]
    page = page or sum(n < fight.current for n, _, _ in places) // PAGE_ROWS + 1
    listed, _ = s.page_of(places, page, tracker_page, fight.id)
    rows = tuple(
        TrackerRow(
            Who.of(actor),
            actor.ad,
            turn.initiative,
            n == fight.current,
            len(actor.blows),
            actor.readied is not None,
            tuple(item for item in actor.items if item.equipped and item.max_durability and item.durability <= 1)[:4],
        )
        for n, turn, actor in listed
    )
    by_side = fight.order == "side"
    s.events.append(Tracked(fight.round, _turn_name(fight, actors), rows, by_side, len(places) - len(rows), numbers))


def _offer_controls(s: Session, fight: Fight, actors: dict[int, Actor]) -> None:
    _offer_turn(s, fight, actors)
    s.offer("Join", join_fight, None, fight.id)
    s.offer("GM: numbers", gm_tracker)
    s.offer("GM: end", end_fight, fight.id)


def _open_turn(s: Session, fight: Fight, actors: dict[int, Actor]) -> None:
    """Lowers the readied weapons of those whose turn it is, and pings them."""
    members = [actors[member] for member in fight.turns[fight.current].members]
    for actor in members:
        actors[actor.id] = lower(actor)
        s.unit.put_actor(actors[actor.id])
    users = dict.fromkeys(fight.user if actor.monster else actor.user for actor in members if not actor.down)
    s.events += [Called(user) for user in list(users)[:MAX_PINGS] if user]


def _offer_turn(s: Session, fight: Fight, actors: dict[int, Actor]) -> None:
    """The same buttons stand on the tracker and on the turn's own card, and are spent together."""
    turn, mark = fight.turns[fight.current], f"t{fight.id}.{fight.step}"
    members = [actors[member] for member in turn.members]
    if turn.monsters:
        offer_volleys(s, members, mark)
    else:
        alone = members[0] if len(members) == 1 else None
        mark += "" if alone else "*"
        offer_targets(s, alone, [actor for actor in actors.values() if actor.monster], mark)
        s.offer("Ready weapon", "ready", None, alone and alone.id, once=mark)
    s.offer("Next turn", next_turn, fight.id, fight.step, look="good")


def _enter(s: Session, actor: Actor) -> Actor:
    s.unit.put_actor(actor := s.unit.use(replace(actor, hidden=False)))
    return actor


@action(gm=True)
async def start_fight(s: Session, who: str | None = None, order: Order = "side", dice: str | None = None) -> None:
    if (await s.unit.part(Fight)).id:
        raise Stuck("A fight is already going on. End it first with /fight end.", Offer("Show it", "show_fight"))
    s.take_dice(dice)
    named = await several(s, who or "all")
    if all(actor.monster for actor in named):
        named = await s.unit.find_actors(queries.ACTORS_BY_SIDE, False) + named
    actors = [
        _enter(s, actor) for actor in sorted(named, key=lambda a: a.monster) if not (actor.monster and actor.down)
    ]
    if not actors:
        raise Refusal(
            "There is nobody to fight. Make characters with /character create, and monsters with /gm monster."
        )
    fight = replace(rules.begin(s.unit.new_id(), order, actors, s.faces), user=s.user)
    by_id = {actor.id: actor for actor in actors}
    s.unit.put_part(fight)
    _open_turn(s, fight, by_id)
    _track(s, fight, by_id)
    _offer_controls(s, fight, by_id)


@action()
async def join_fight(s: Session, who: Ref | None = None, fight_id: int | None = None) -> None:
    fight, _ = await _running(s, fight_id)
    named = await _mine(s, who)
    newcomers = [_enter(s, actor) for actor in named if actor.id not in fight.members]
    if not newcomers:
        raise Refusal(f"{names(named)} {'is' if len(named) == 1 else 'are'} already in the fight.")
    for actor in newcomers:
        fight = rules.join(fight, actor, s.faces)
    s.unit.put_part(fight)
    initiative = next(turn.initiative for turn in fight.turns if newcomers[0].id in turn.members)
    alone = len(newcomers) == 1
    title = f"{names(newcomers, 3)} {'joins' if alone else 'join'} the fight"
    s.note("fight", title, f"Initiative {initiative}." if alone else "")


async def _mine(s: Session, who: Ref | None) -> list[Actor]:
    named = await several(s, who) if who is not None and s.gm else [await acting(s, who)]
    if not named:
        raise Refusal("There is nobody in that group.")
    return named


async def leave_fight(s: Session, leavers: list[Actor]) -> None:
    # Depends on the fight even when they are not in it, or an undo could put someone who is gone back into one.
    fight = await s.unit.part(Fight)
    ids = {actor.id for actor in leavers}
    if ids.isdisjoint(fight.members):
        return
    fight, actors = await _running(s)
    after = rules.leave(fight, ids, {actor.id for actor in actors.values() if not actor.down})
    s.unit.put_part(after)
    if not after.id:
        s.note("fight", "Nobody is left, so the fight is over")
    elif after.step != fight.step:
        _announce(s, after, {member: actors[member] for member in after.members})


@action()
async def quit_fight(s: Session, who: Ref | None = None) -> None:
    fight, _ = await _running(s)
    named = await _mine(s, who)
    leavers = [s.unit.use(actor) for actor in named if actor.id in fight.members]
    if not leavers:
        raise Refusal(f"{names(named)} {'is' if len(named) == 1 else 'are'} not in the fight.")
    s.note("fight", f"{names(leavers, 3)} {'leaves' if len(leavers) == 1 else 'leave'} the fight")
    await leave_fight(s, leavers)


def _announce(s: Session, fight: Fight, actors: dict[int, Actor]) -> None:
    members = [actors[member] for member in fight.turns[fight.current].members]
    standing = [actor for actor in members if not actor.down]
    lowered = [f"{actor.name} lowers {actor.readied.name}." for actor in members[:PAGE_ROWS] if actor.readied]
    waiting = [f"{actor.name} has a blow to block first." for actor in members[:PAGE_ROWS] if actor.blows]
    who = names(standing) if standing and fight.order == "side" else ""
    s.note("fight", f"Round {fight.round}: {_turn_name(fight, actors)}", who, *lowered, *waiting)
    _open_turn(s, fight, actors)
    _offer_turn(s, fight, actors)
    if all(actor.down for actor in actors.values() if actor.monster):
        s.offer("GM: end the fight", end_fight, fight.id, look="main")


@action()
async def next_turn(s: Session, fight_id: int | None = None, step: int | None = None) -> None:
    fight, actors = await _running(s, fight_id)
    if step not in (None, fight.step):
        raise Refusal(f"That button is spent: its turn is over, and it is now {_turn_name(fight, actors)}.")
    if not any(s.controls(actors[member]) for member in fight.turns[fight.current].members):
        raise Refusal(f"It is {_turn_name(fight, actors)}. Only they or a GM can end it.")
    fight = rules.advance(fight, {actor.id for actor in actors.values() if not actor.down})
    s.unit.put_part(fight)
    _announce(s, fight, actors)


@action("view")
async def show_fight(s: Session) -> None:
    """The public tracker. Whichever was posted last is the one kept up to date."""
    fight, actors = await _running(s)
    _track(s, fight, actors)
    _offer_controls(s, fight, actors)


@action("view")
async def tracker_page(s: Session, fight_id: int | None = None, page: int | None = None) -> None:
    s.audience = "self"
    _track(s, *await _running(s, fight_id), page, numbers=s.gm)


@action("view", gm=True)
async def gm_tracker(s: Session) -> None:
    await tracker_page(s)


@action(gm=True)
async def end_fight(s: Session, fight_id: int | None = None) -> None:
    fight, _ = await _running(s, fight_id)
    fallen = await several(s, "fallen")
    items, purse = strip(s, fallen)
    await change_purse(s, purse)
    for monster in fallen:
        s.unit.delete_actor(monster)
    s.unit.put_part(Fight())
    lines = [f"Fallen: {names(fallen)}." if fallen else "", f"{coins(purse)} for the party's purse." if purse else ""]
    title = f"The fight is over after {fight.round} round{'s' * (fight.round > 1)}"
    s.note("loot", title, *lines, items=items[:PAGE_ROWS])
    offer_loot(s, items)
