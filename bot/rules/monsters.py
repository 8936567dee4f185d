"""Kinds of monster, and making one."""

from msgspec import Struct

from bot.dice.die import Die
from bot.dice.faces import Faces
from bot.rules.actors import Actor, Routine

HIGHEST_DESCENDING_AC = 9


class Breed(Struct, frozen=True, omit_defaults=True):
    """A bestiary entry."""

    name: str
    hd: int
    ad: int
    hp_die: Die  # rolled when `hp` is empty
    routines: tuple[Routine, ...]
    hp: tuple[int, ...] = ()  # given hit points, dealt out in turn to a group
    gear: tuple[str, ...] = ()  # catalog names; the first weapon is wielded
    coins: Die | None = None


def ad_from_ac(ac: int, descending: bool | None = None) -> int:
    if descending is None:
        descending = ac <= HIGHEST_DESCENDING_AC
    return max(0, HIGHEST_DESCENDING_AC - ac if descending else ac - 10)


def hit_die(hd: int, adjustment: int = 0) -> Die:
    """A d8 for each HD, and half of one under 1 HD."""
    return Die(hd, 8, adjustment) if hd else Die(1, 4, adjustment)


def spawn(breed: Breed, index: int, faces: Faces) -> Actor:
    """The `index`th of a group, before it is given its gear."""
    hp = max(1, breed.hp[index % len(breed.hp)] if breed.hp else breed.hp_die.roll(faces))
    coins = max(0, breed.coins.roll(faces)) if breed.coins else 0
    return Actor(breed.name, hp, hp, coins=coins, hd=breed.hd, hide=breed.ad, group=breed.name, routines=breed.routines)
