"""Reads what may follow dice: keeps, rerolls, explosions, clamps and the counting of successes."""

import re

from bot.dice import notes
from bot.dice.scanner import COMPARISON, Scanner, comparison_sign
from bot.dice.tree import ENDLESS, EXPLOSIONS, Action, Modifier, Pick, Pool

FIRST_LETTERS = frozenset("kdprem!")

_MODIFIER = re.compile(
    r"(min?|max?|r[roa]?|[kdpe]|!!(?!=)|!p(?![hl])|!(?!=))"
    rf"(?:([hl])([0-9]*)|({COMPARISON})(-?[0-9]+)|([0-9]+))?"
)
# A target followed by a decimal point or a die is not a plain number, and leaves the comparison to test the total.
_SUCCESS = re.compile(rf"(?:t|({COMPARISON}) *)(-?[0-9]+)(?![0-9]|\.[0-9]|d[0-9%(fd])")
_FAILURE = re.compile(rf"f(?:({COMPARISON})(-?[0-9]+)|([0-9]+))")
_NEGATIVE = re.compile(r"-[0-9]+")
_COMPARISON = re.compile(COMPARISON)
_POOL_LETTERS = FIRST_LETTERS | frozenset("tf<>=≤≥≠")

_ACTIONS: dict[str, Action] = {
    "k": "keep",
    "d": "drop",
    "p": "drop",
    "r": "reroll",
    "rr": "reroll",
    "ro": "reroll once",
    "ra": "add one",
    "!": "explode",
    "e": "explode",
    "!!": "compound",
    "!p": "penetrate",
    "mi": "at least",
    "min": "at least",
    "ma": "at most",
    "max": "at most",
}
_BARE_NUMBER = {"k": "h", "d": "l"}
_NEEDS_NUMBER = {
    "k": "k needs a number: k3 or kh3 keeps the highest three, and kl1 the lowest.",
    "d": "d needs a number here: d1 drops the lowest die. For a comment, put a space first.",
    "p": "p needs a number: p1 drops every 1, and pl1 the lowest die. For a comment, put a space first.",
}


def read_pool_modifiers(scanner: Scanner, pool: Pool) -> None:
    while scanner.folded[scanner.at] in _POOL_LETTERS:
        start = scanner.at
        if modifier := read_modifier(scanner):
            _add(scanner, pool, modifier)
        elif pool.success is None and (match := scanner.take(_SUCCESS)):
            pool.success = _compared(scanner, match[1] or "≥", match[2], start)
            if match[1] and pool.count != 1:
                scanner.notes.append(notes.counted(pool.success))
        elif pool.failure is None and (match := scanner.take(_FAILURE)):
            if pool.success is None:
                raise scanner.error("f takes failures off a count of successes, as in 5d10>=7f1.", start)
            pool.failure = _compared(scanner, match[1] or "=", match[2] or match[3], start)
            if match[3] and pool.failure.number > 1:
                scanner.notes.append(notes.failures(pool.failure.number))
        else:
            if pool.success is None and pool.count != 1 and _COMPARISON.match(scanner.folded, start):
                scanner.notes.append(notes.TOTAL_TESTED)
            return


def read_set_modifiers(scanner: Scanner) -> tuple[Modifier, ...]:
    modifiers = []
    while modifier := read_modifier(scanner):
        if modifier.action not in ("keep", "drop"):
            message = "Only keep and drop apply to a set or a sum. Put this straight after the dice, as in 1d6!+2."
            raise scanner.error(message, scanner.at - len(modifier.text))
        modifiers.append(modifier)
    return tuple(modifiers)


def read_modifier(scanner: Scanner) -> Modifier | None:
    start = scanner.at
    match = scanner.take(_MODIFIER)
    if match is None:
        return None
    name = match[1]
    action = _ACTIONS[name]
    pick = _limit(scanner, match) if name[0] == "m" else _pick(scanner, match, action)
    if pick and name == "r":
        scanner.notes.append(notes.rerolls(pick))
    return Modifier(action, pick, scanner.folded[start : scanner.at], scanner.place(start))


def _pick(scanner: Scanner, match: re.Match[str], action: Action) -> Pick | None:
    name, rank, how_many, sign, target, bare = match.groups()
    start = match.start()
    if name == "!" and sign == "!=":
        scanner.at = match.end(1)  # In 3d6!!=6 the dice explode as usual, and then != counts them.
        return None
    if rank:
        if action in ENDLESS:
            message = f"Some die is always the highest or lowest, so this could never end. Use ro{rank}1 or ra{rank}1."
            raise scanner.error(message, start)
        return Pick(rank, scanner.integer(how_many or "1", start))
    if sign:
        return _compared(scanner, sign, target, start)
    if bare:
        pick = Pick(_BARE_NUMBER.get(name, "="), scanner.integer(bare, start))
        if name == "k":
            scanner.notes.append(notes.keeps_best(pick.number))
        return pick
    if name in _NEEDS_NUMBER:
        raise scanner.error(_NEEDS_NUMBER[name], start)
    if sign_alone := _COMPARISON.match(scanner.folded, scanner.at):
        raise scanner.error(f"A number must touch this sign, as in {name}{sign_alone[0]}5.")
    return None if action in EXPLOSIONS else Pick("=", 1)


def _limit(scanner: Scanner, match: re.Match[str]) -> Pick:
    """A clamp picks the dice beyond its limit."""
    name, limit = match[1], match[6]
    if match[0] == name and (negative := scanner.take(_NEGATIVE)):
        limit = negative[0]
    if not limit:
        message = f"{name} needs a plain number, as in {name}3. For a comment, put a space first."
        raise scanner.error(message, match.start())
    return Pick("<" if name[1] == "i" else ">", scanner.integer(limit, match.start()))


def _compared(scanner: Scanner, sign: str, number: str, position: int) -> Pick:
    pick = Pick(comparison_sign(sign), scanner.integer(number, position))
    if sign in ("<", ">"):
        scanner.notes.append(notes.strict(pick))
    return pick


def _add(scanner: Scanner, pool: Pool, modifier: Modifier) -> None:
    # Avrae and Roll20 merge neighbors of one kind, so that kh1kl1 keeps two dice there.
    if pool.modifiers and pool.modifiers[-1].action == modifier.action:
        scanner.notes.append(notes.LEFT_TO_RIGHT)
    pool.modifiers += (modifier,)
