"""Initiative: who is in a fight, and in what order."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.dice.faces import Faces
from bot.rules.actors import Actor
from bot.rules.bounds import ActorId, Modifier, Serial, UserId

Order = Literal["side", "individual"]
Side = Literal["party", "monsters"]


class Turn(Struct, frozen=True, omit_defaults=True):
    """One place in the order: a side, or one combatant."""

    initiative: Modifier
    members: Annotated[tuple[ActorId, ...], Meta(min_length=1)]
    monsters: bool = False
    mark: Serial = 0  # by which a timed condition knows this turn, wherever it moves in the order


class Fight(Struct, frozen=True, omit_defaults=True):
    id: int = 0  # 0 when there is no fight
    order: Order = "side"
    turns: tuple[Turn, ...] = ()
    round: Annotated[int, Meta(ge=1, le=10**9)] = 1
    current: Serial = 0
    step: int = 0  # counts every change of turn, so that a button can tell that its turn is over
    user: UserId = 0  # the GM to call when it is the monsters' turn
    surprised: Side | None = None  # that side has no turn in the first round
    reroll: bool = False  # initiative, for each round
    nudged: Serial = 0  # when the last nudge was, in Unix seconds

    @property
    def members(self) -> list[int]:
        return [member for turn in self.turns for member in turn.members]

    @property
    def mark(self) -> int:
        """The current turn's, or 0 when there is no fight."""
        return self.turns[self.current].mark if self.turns else 0

    def loses_turn(self, turn: Turn) -> bool:
        return self.round == 1 and self.surprised == ("monsters" if turn.monsters else "party")


def begin(
    fight_id: int,
    order: Order,
    actors: Sequence[Actor],
    faces: Faces,
    surprised: Side | None = None,
    reroll: bool = False,
) -> Fight:
    """It opens on the first turn in which somebody can act."""
    fight = Fight(fight_id, order, surprised=surprised, reroll=reroll)
    for actor in actors:
        fight = join(fight, actor, faces)
    able = {actor.id for actor in actors if actor.able}
    playable = [place for place, turn in enumerate(fight.turns) if able.intersection(turn.members)]
    alert = [place for place in playable if not fight.loses_turn(fight.turns[place])]
    if playable and not alert:  # only the surprised can act, so the first round passes without a turn
        return replace(fight, current=playable[0], round=2)
    return replace(fight, current=alert[0] if alert else 0)


def join(fight: Fight, actor: Actor, faces: Faces) -> Fight:
    turns = list(fight.turns)
    if fight.order == "side":
        for place, turn in enumerate(turns):
            if turn.monsters == actor.foe:
                turns[place] = replace(turn, members=(*turn.members, actor.id))
                return replace(fight, turns=tuple(turns))
    mark = max((turn.mark for turn in turns), default=0) + 1
    new = Turn(_initiative(fight, actor, faces), (actor.id,), actor.foe, mark)
    own = _precedence(new)
    place = sum(_precedence(turn) >= own for turn in turns)
    current = fight.current + (1 if turns and place <= fight.current else 0)
    return replace(fight, turns=(*turns[:place], new, *turns[place:]), current=current)


def rerolled(fight: Fight, actors: Mapping[int, Actor], faces: Faces) -> Fight:
    """New initiative for every turn, rolled in the old order."""
    turns = [replace(turn, initiative=_initiative(fight, actors.get(turn.members[0]), faces)) for turn in fight.turns]
    return replace(fight, turns=tuple(sorted(turns, key=_precedence, reverse=True)))


def _initiative(fight: Fight, actor: Actor | None, faces: Faces) -> int:
    """A d6, to which a character with a turn of their own adds their DEX modifier."""
    if fight.order == "individual" and actor and not actor.monster:
        return faces.roll(6) + actor.modifier("dex")
    return faces.roll(6)


def _precedence(turn: Turn) -> tuple[int, bool]:
    """Ties go to the party, and then stay with whoever came first."""
    return turn.initiative, not turn.monsters


def without(fight: Fight, leavers: set[int]) -> Fight:
    """The current turn must keep at least one member."""
    turns = [replace(turn, members=tuple(one for one in turn.members if one not in leavers)) for turn in fight.turns]
    return replace(
        fight,
        turns=tuple(turn for turn in turns if turn.members),
        current=sum(1 for turn in turns[: fight.current] if turn.members),
    )
