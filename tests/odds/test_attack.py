import math
import pickle
from collections import Counter

import icepool
import pytest
from msgspec.structs import replace

from bot.dice.die import Die
from bot.dice.sources import SeededFaces
from bot.odds import attack as attack_module
from bot.odds.attack import WeaponOdds, attack_odds, weapon_odds
from bot.rules.attack import attack
from bot.rules.blocks import answer
from bot.rules.house import PRESETS, HouseRules
from bot.rules.items import BARE_HANDS, with_durability, with_quality
from bot.rules.pack import ready
from tests.rules.cast import ADA, BRAM, DEFAULT, GREATSWORD, HP, SWORD, character, monster, weapon

EVERYTHING = HouseRules(damage="rolled", wear="notches", blocking="percent", crits="sunder", fumbles="on")


def test_ada_against_bram():
    odds = attack_odds(ADA, BRAM, ADA.wielded, DEFAULT)
    assert odds.results == {"outclassed": 0, "miss": 0.35, "armor": 0.2, "hit": 0.4, "critical": 0.05}
    assert (odds.mean_damage, odds.wear, odds.waits) == pytest.approx((2.8, 0.65 / 16, 0.2))
    assert (odds.samples, odds.margin) == (0, 0)
    assert pickle.loads(pickle.dumps(odds)) == odds


def test_outclassed():
    odds = attack_odds(ADA, monster(13), SWORD, DEFAULT)
    assert (odds.results["outclassed"], odds.mean_damage, odds.wear) == (1, 0, 0)


@pytest.mark.parametrize(("die", "hits"), [(Die(1, 4), 16), (Die(1, 8), 32), (Die(1, 12), 48), (Die(2, 6), 24)])
@pytest.mark.parametrize("preset", ["splinter", "classic"])
def test_how_long_common_weapons_last(die, hits, preset):
    odds = weapon_odds(ADA, weapon("Any", die), PRESETS[preset])
    assert (odds.hits_to_splinter, odds.hits_to_mangle, odds.per) == (
        pytest.approx(hits / 2),
        pytest.approx(hits),
        "hit",
    )


@pytest.mark.parametrize(
    ("item", "rules", "expected"),
    [
        (with_quality(SWORD, 2), DEFAULT, WeaponOdds(48, 64, 1 / 16, "hit")),
        (with_durability(SWORD, 1), DEFAULT, WeaponOdds(0, 16, 1 / 16, "hit")),
        (with_durability(SWORD, 0), DEFAULT, WeaponOdds(0, 0, 1 / 16, "hit")),
        (with_durability(SWORD, 1), PRESETS["blaggards"], WeaponOdds(0, None, 0, "hit")),
        (BARE_HANDS, DEFAULT, WeaponOdds(None, None, 0, "hit")),
        (SWORD, HouseRules(wear="notches"), WeaponOdds(10, 20, 0.1, "attack")),
        (SWORD, HouseRules(wear="off", fumbles="on"), WeaponOdds(20, 40, 0.05, "attack")),
        (weapon("Mountain", Die(40, 100)), PRESETS["classic"], WeaponOdds(200, 400, 0.005, "hit")),
    ],
)
def test_weapon_odds(item, rules, expected):
    assert weapon_odds(ADA, item, rules) == expected


@pytest.mark.parametrize("edge", [-1, 0, 1])
def test_a_rolled_greatsword_against_hide_agrees_with_icepool(edge):
    """STR 13 against AD 3, written out afresh from the rules."""
    rank = icepool.d20.map(lambda face: 0 if face > 13 else 1 if face <= 3 else 3 if face == 13 else 2)
    rank = {-1: rank.lowest(2, 1), 0: rank, 1: rank.highest(2, 1)}[edge]

    def settle(result, first, second, check, stepped):
        if result == 0:
            return 0, False
        dealt = first + second + 1
        return [min(dealt, stepped + 1), dealt, 2 * dealt][result - 1], first == 1 and check <= 3

    expected = icepool.map(settle, rank, icepool.d6, icepool.d6, icepool.d6, 2 @ icepool.d4)
    odds = attack_odds(ADA, monster(3), GREATSWORD, HouseRules(damage="rolled"), edge)
    assert list(odds.results.values()) == pytest.approx([0, *(float(rank.probability(each)) for each in range(4))])
    assert odds.mean_damage == pytest.approx(float(expected.marginals[0].mean()))
    assert odds.wear == pytest.approx(float(expected.marginals[1].probability(True)))


def test_a_classic_bite_agrees_with_icepool():
    expected = (icepool.d20.map(lambda face: face > 1 and face + 11 >= 14)).if_else(6 @ icepool.d6, 0)
    dragon = monster(11, hd=11, bite=Die(6, 6))
    odds = attack_odds(dragon, BRAM, dragon.usual_weapon, PRESETS["classic"])
    assert odds.mean_damage == pytest.approx(float(expected.mean()))


@pytest.mark.parametrize("rules", [*PRESETS.values(), EVERYTHING], ids=[*PRESETS, "everything"])
@pytest.mark.parametrize(
    ("attacker", "defender", "edge"),
    [(ADA, BRAM, 0), (ADA, monster(5), 1), (character("Big", 16, GREATSWORD), ready(BRAM, BRAM.wielded), -1)],
    ids=["armor", "hide", "readied"],
)
def test_exact_odds_agree_with_simulation(rules, attacker, defender, edge):
    faces, tries, seen, dealt = SeededFaces(1), 6000, Counter(), []
    for _ in range(tries):
        outcome = attack(attacker, defender, attacker.wielded, rules, faces, edge)
        hurt = outcome.defender
        seen.update({outcome.events[0].aim.verdict.result: 1, "waits": len(hurt.blows)})
        seen["wear"] += outcome.attacker != attacker
        dealt.append(HP - (answer(hurt, hurt.blows[0], None, 0, rules, faces).defender if hurt.blows else hurt).hp)
    odds = attack_odds(attacker, defender, attacker.wielded, rules, edge)
    for name, chance in (odds.results | {"wear": odds.wear, "waits": odds.waits}).items():
        assert abs(seen[name] / tries - chance) <= 4 * math.sqrt(chance * (1 - chance) / tries), name
    assert abs(sum(dealt) / tries - odds.mean_damage) <= 4 * math.dist(dealt, [odds.mean_damage] * tries) / tries


def test_a_bite_is_replayed_for_each_total_and_not_each_face(monkeypatch):
    monkeypatch.setattr(attack_module, "MOST_REPLAYS", 31)
    dragon = monster(11, hd=11, bite=Die(6, 6))
    assert attack_odds(dragon, BRAM, dragon.usual_weapon, replace(DEFAULT, damage="rolled")).samples == 0


def test_a_huge_die_is_simulated_and_says_so(monkeypatch):
    monkeypatch.setattr(attack_module, "SAMPLES", 2000)
    odds = attack_odds(ADA, BRAM, weapon("Mountain", Die(40, 100)), PRESETS["classic"])
    assert (odds.samples, odds.results["hit"]) == (2000, 0.4)
    assert 0 < abs(odds.mean_damage - 0.4 * 2021) < 2 * odds.damage_margin < 10
    assert abs(odds.wear - 0.4 / 200) < odds.margin < 0.01
