"""What the rules report. Cards, the journal and item histories all read these."""

from typing import Literal, Self

from msgspec import Struct

from bot.dice.die import Die
from bot.rules.actors import Actor, Blow
from bot.rules.effects import Condition, Effect
from bot.rules.items import Item

Result = Literal["outclassed", "miss", "armor", "hit", "critical"]
Cause = Literal["check", "notch", "fumble", "block", "overblock", "parry", "sunder"]


class Event(Struct, frozen=True, omit_defaults=True, tag=True):
    pass


class Who(Struct, frozen=True, omit_defaults=True):
    """An actor as an event remembers them."""

    id: int
    name: str
    hp: int
    max_hp: int
    user: int = 0
    monster: bool = False
    hidden: bool = False

    @classmethod
    def of(cls, actor: Actor) -> Self:
        return cls(actor.id, actor.name, actor.hp, actor.max_hp, actor.user, actor.hd is not None, actor.hidden)


class Verdict(Struct, frozen=True, omit_defaults=True):
    """All that the rest of an attack needs to know of the d20."""

    result: Result
    parried: bool = False
    wear: Cause | None = None


class Aim(Struct, frozen=True, omit_defaults=True):
    """A roll to hit, with its working."""

    verdict: Verdict
    ad: int
    score: int | None = None  # blackjack: roll at or under this
    modifier: int = 0  # d20: add this
    kept: int = 0
    dropped: int = 0
    lift: int = 0  # the part of `score` or `modifier` that comes from magic, conditions and the attacker's own bonus


class Attacked(Event, frozen=True):
    attacker: Who
    defender: Who | None
    weapon: Item
    aim: Aim | None = None  # None when the table settled the hit itself


class Struck(Event, frozen=True):
    damage: int
    rolled: int | None = None  # None under set damage
    modifier: int = 0
    wear_faces: tuple[int, ...] = ()  # the wear die, then its check
    extra: int = 0  # included in `damage`


class Worn(Event, frozen=True):
    """An item lost 1 durability. Its condition says whether it splintered, was mangled or was destroyed."""

    item: Item
    cause: Cause


class BlowWaits(Event, frozen=True):
    defender: Who
    blow: Blow
    armor: tuple[Item, ...]


class Answered(Event, frozen=True):
    """A waiting blow is being settled."""

    defender: Who
    blow: Blow


class Blocked(Event, frozen=True):
    piece: Item | None  # None for a monster's hide
    blocks: int
    before: int
    after: int
    die: Die | None = None
    rolled: int | None = None


class Parried(Event, frozen=True):
    amount: int


class Warded(Event, frozen=True):
    amount: int


class Wounded(Event, frozen=True):
    who: Who
    damage: int
    felled: bool = False


class Checked(Event, frozen=True):
    who: Who
    score_name: str
    score: int
    difficulty: int
    kept: int
    passed: bool
    dropped: int = 0


class Found(Event, frozen=True):
    finder: Who | None  # None for loot that nobody has claimed
    item: Item
    rolls: tuple[int, ...] = ()
    rival: Item | None = None  # what the finder wields, or wears in that place


class Repaired(Event, frozen=True):
    item: Item
    points: int
    cost: int | None = None  # None in the field


class RiderLanded(Event, frozen=True):
    """A blow brought something else with it, such as poison, for the GM to call a save against."""

    who: Who
    rider: str


class Riposted(Event, frozen=True):
    """A parry struck back at `who`, the attacker."""

    by: Who
    weapon: Item
    who: Who
    damage: int
    felled: bool = False


class Lowered(Event, frozen=True):
    who: Who
    weapon: Item


class Affected(Event, frozen=True):
    """An effect begins. Each target's save, wound, healing or condition follows."""

    effect: Effect
    targets: tuple[Who, ...]
    amount: int = 0  # the damage or healing that was rolled


class Healed(Event, frozen=True):
    who: Who
    gained: int  # less than was rolled when it stops at the maximum, so keep a monster's from the players
    revived: bool = False


class Afflicted(Event, frozen=True):
    who: Who
    condition: Condition  # as they now have it


class Recovered(Event, frozen=True):
    who: Who
    condition: Condition


class Used(Event, frozen=True):
    who: Who
    item: Item  # with the uses that it has left
    targets: tuple[Who, ...] = ()  # those who were named


class Spent(Event, frozen=True):
    """One of a stack is gone: drunk, shot or burned."""

    who: Who
    item: Item  # as the stack was
    left: int


class LightOut(Event, frozen=True):
    who: Who
    item: Item
    spare: Item | None = None  # a light that they could light now


class Rested(Event, frozen=True):
    who: Who
    gained: int
    refilled: tuple[str, ...] = ()  # the items that got uses back


class Portion(Struct, frozen=True, omit_defaults=True):
    who: Who
    xp: int = 0
    coins: int = 0


class Awarded(Event, frozen=True):
    xp: int
    coins: int
    portions: tuple[Portion, ...]
    left_over: int = 0  # coins, for the purse


class Nerve(Struct, frozen=True):
    who: Who
    morale: int
    holds: bool


class MoraleChecked(Event, frozen=True):
    total: int
    nerves: tuple[Nerve, ...]


class Changes(Struct, frozen=True):
    """Everyone whom a rule touched, as they now are, and what happened."""

    actors: list[Actor]
    events: list[Event]
