"""What holds for any attack under any house rules."""

from collections import Counter
from typing import Union

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from bot.dice.sources import SeededFaces
from bot.rules import events as all_events
from bot.rules.attack import attack
from bot.rules.blocks import answer, wear
from bot.rules.events import Blocked, Event, Riposted, Worn, Wounded
from tests.rules.strategies import QUICK, fighters, house_rules

ATTACKS = 25
RulesEvent = Union[*(kind for kind in Event.__subclasses__() if kind.__module__ == all_events.__name__)]


def whole_attack(attacker, defender, rules, faces):
    """An attack with any edge, and any legal answer to its blow."""
    weapon = attacker.usual_weapon
    outcome = attack(attacker, defender, weapon, rules, faces, faces.roll(3) - 2)
    attacker, defender, events = outcome.attacker, outcome.defender, outcome.events
    for blow in defender.blows:
        pieces = [None, *defender.armor]
        piece = pieces[faces.roll(len(pieces)) - 1]
        settled = answer(defender, blow, piece, faces.roll(max(1, piece.blocks)) if piece else 0, rules, faces)
        defender, events = settled.defender, events + settled.events
        if settled.wears_weapon:
            events.append(worn := wear(weapon, "block"))
            attacker = attacker.with_item(worn.item)
    return attacker, defender, events


@QUICK
@given(fighters(1), fighters(11), house_rules, st.integers())
def test_invariants(attacker, defender, rules, seed):
    faces = SeededFaces(seed)
    for _ in range(ATTACKS):
        attacker_after, defender_after, events = whole_attack(attacker, defender, rules, faces)

        wounds = [event.damage for event in events if isinstance(event, Wounded)]
        assert len(wounds) == (events[0].aim.verdict.result not in ("miss", "outclassed"))
        assert all(wound >= 1 for wound in wounds)
        assert defender_after.hp == max(0, defender.hp - sum(wounds))
        ripostes = sum(event.damage for event in events if isinstance(event, Riposted))
        assert (attacker_after.hp, defender_after.blows) == (max(0, attacker.hp - ripostes), ())

        assert all(1 <= event.after <= event.before for event in events if isinstance(event, Blocked))

        losses = Counter(event.item.id for event in events if isinstance(event, Worn))
        pairs = zip(attacker.items + defender.items, attacker_after.items + defender_after.items, strict=True)
        for before, after in pairs:
            assert before.durability - after.durability == losses.pop(before.id, 0) <= 1
            assert 0 <= after.durability <= after.max_durability
            assert 0 <= after.blocks <= before.blocks
            assert not (after.broken and after.readied)
        assert not losses, "natural gear wore"


@QUICK
@given(fighters(1), fighters(11), house_rules, st.integers())
def test_the_same_faces_give_the_same_events_and_they_survive_json(attacker, defender, rules, seed):
    first, second = (whole_attack(attacker, defender, rules, SeededFaces(seed)) for _ in range(2))
    assert first == second
    assert msgspec.json.decode(msgspec.json.encode(first[2]), type=list[RulesEvent]) == first[2]
