"""Finding a kind of monster: in the campaign's bestiary, or else in the bundled one."""

from bot.content.bestiary import bundled_breeds
from bot.content.statblock.attacks.weapons import with_real_weapon
from bot.rules.monsters import Breed
from bot.table.core.refusals import Guess
from bot.table.core.session import Session
from bot.table.lookup.names import bare, glob, keys_of, matches, nearest, no_such, which_one
from bot.text.plurals import is_plural_of

ADVICE = " To make a new one, give its hd and its ac or ad."


async def breed_names(session: Session, pattern: str = "*") -> dict[str, str]:
    """By key. The pattern narrows only the campaign's own."""
    return {key: breed.name for key, breed in bundled_breeds().items()} | await session.breeds.names(pattern)


async def breeds_by_key(session: Session, keys: list[str]) -> dict[str, Breed]:
    own = await session.breeds.get(keys)
    if own:
        # A list is read with the bundled catalog, but the campaign's own weapons are real too.
        catalog = await session.catalog()
        own = {key: with_real_weapon(breed, catalog) for key, breed in own.items()}
    return {key: own.get(key) or bundled_breeds()[key] for key in keys}


async def exact_breed(session: Session, typed: str) -> Breed | None:
    """A plural finds its singular."""
    names = await breed_names(session, glob(bare(typed)[:1]) + "*")
    keys = [key for key in keys_of(typed) if key in names] or [key for key in names if is_plural_of(bare(typed), key)]
    return (await breeds_by_key(session, keys[:1]))[keys[0]] if keys else None


async def breed_named(session: Session, typed: str, *, field: str) -> Breed:
    if breed := await exact_breed(session, typed):
        return breed
    names = await breed_names(session)
    keys = matches(typed, list(names), str)
    if not keys:
        others = [Guess(names[key], names[key]) for key in nearest(typed, names, str)]
        raise no_such(typed, "monster in the bestiary", others, field=field, advice=ADVICE)
    if len(keys) > 1:
        raise which_one(typed, [Guess(names[key], names[key]) for key in keys], field=field, advice=ADVICE)
    return (await breeds_by_key(session, keys))[keys[0]]
