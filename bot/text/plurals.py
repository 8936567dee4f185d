"""English plurals, counts and lists."""

import re
from collections.abc import Sequence

# Endings that change in their own way. The first that fits decides.
_ENDINGS = {
    "human": "humans",
    "shaman": "shamans",
    "caiman": "caimans",
    "talisman": "talismans",
    "man": "men",
    "mouse": "mice",
    "child": "children",
    "person": "people",
    "mongoose": "mongooses",
    "goose": "geese",
    "foot": "feet",
    "tooth": "teeth",
    "elf": "elves",
    "wolf": "wolves",
    "dwarf": "dwarves",
    "thief": "thieves",
    "calf": "calves",
    "half": "halves",
    "leaf": "leaves",
    "loaf": "loaves",
    "knife": "knives",
    "wife": "wives",
    "cyclops": "cyclopes",
    "fungus": "fungi",
    "larva": "larvae",
    "hero": "heroes",
    "arch": "archs",
}
_ODD_ENDINGS = tuple(_ENDINGS)
_WHOLE_WORDS = {"ox": "oxen", "louse": "lice", "die": "dice"}
_UNCHANGING = ("sheep", "deer", "fish", "folk", "swine", "moose", "dead", "spawn", "men")
_MOST_CHANGE = 3  # in length, as from child to children
_QUALIFIER = re.compile(r",| \(| of ")  # the plural goes before it: Ants, Giant


def plural(name: str) -> str:
    """Keeps the name's capitals. A name that already ends in a plural is left as it is."""
    noun = _QUALIFIER.split(name, maxsplit=1)[0]
    return _plural_noun(noun) + name[len(noun) :]


def _plural_noun(noun: str) -> str:
    lower = noun.lower()
    last_word = lower.rpartition(" ")[2]
    if last_word in _WHOLE_WORDS:
        return _with_ending(noun, last_word, _WHOLE_WORDS[last_word])
    if lower.endswith(_UNCHANGING):
        return noun
    if lower.endswith(_ODD_ENDINGS):
        one = next(filter(lower.endswith, _ENDINGS))
        return _with_ending(noun, one, _ENDINGS[one])
    if lower.endswith(("ss", "us", "x", "z", "ch", "sh")):
        return noun + "es"
    if lower.endswith("s"):
        return noun
    if re.search("[^aeiou]y$", lower):
        return noun[:-1] + "ies"
    return noun + "s"


def _with_ending(noun: str, one: str, many: str) -> str:
    # Both endings start with the same letter, which keeps its case.
    return noun[: len(noun) - len(one) + 1] + many[1:]


def is_plural_of(key: str, one: str) -> bool:
    """Both are folded names. A plain s is always understood, so `wolfs` finds the wolves."""
    return abs(len(key) - len(one)) <= _MOST_CHANGE and key in (plural(one), one + "s")


def counted(count: int, noun: str) -> str:
    """`1 item`, `1,200 items`."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def listed(names: Sequence[str], most: int = 8) -> str:
    """`Ada, Bram and Cy`, or `Ada, Bram and 7 more`."""
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} and {len(names) - most + 1} more"
    if len(names) > 1:
        return f"{', '.join(names[:-1])} and {names[-1]}"
    return "".join(names)
