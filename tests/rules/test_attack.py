"""Damage, and the ways in which an attack wears gear without a block."""

import pytest
from msgspec.structs import replace

from bot.dice.die import Die
from bot.rules.damage import splinters_on
from bot.rules.events import Wounded
from bot.rules.house import HouseRules
from bot.rules.items import with_durability, with_quality
from bot.rules.pack import ready
from tests.rules.cast import (
    ADA,
    BOW,
    BRAM,
    GREATSWORD,
    PLATE,
    SHIELD,
    SWORD,
    character,
    damage,
    monster,
    only,
    swing,
    weapon,
    wear_of,
)

ROLLED = HouseRules(damage="rolled")
SPLINTERED = with_durability(SWORD, 1)


@pytest.mark.parametrize(
    ("attacker", "rules", "dice", "dealt"),
    [
        (character("Strong", 18, SWORD), HouseRules(), "9 8", 4),
        (character("Strong", 18, SWORD), ROLLED, "9 8", 11),
        (character("Archer", 18, BOW), ROLLED, "9 4", 4),
        (character("Weak", 5, SWORD), ROLLED, "5 2", 2),  # at least 1, and then doubled
        (character("Unlucky", 13, SPLINTERED), HouseRules(), "13 5", 6),
        (character("Unlucky", 13, replace(SPLINTERED, set_damage=1)), HouseRules(), "9 5", 1),
        (character("Bare", 13), HouseRules(), "9", 1),
        (character("Bare", 13), ROLLED, "9 1", 2),
        (character("Big", 13, GREATSWORD), HouseRules(), "9 3", 7),
        (character("Big", 13, GREATSWORD), ROLLED, "9 3 1", 5),
        (character("Odd", 10, weapon("Mace", Die(1, 6, 1))), ROLLED, "9 6", 7),
        (character("Flat", 10, weapon("Wand", Die(3, 1))), ROLLED, "9", 3),
        (monster(0, hd=8, bite=Die(6, 6)), HouseRules(), "9", 21),
        (monster(0, hd=8, bite=Die(2, 6)), ROLLED, "9 1 1", 2),
    ],
)
def test_damage(attacker, rules, dice, dealt):
    outcome = swing(dice, attacker, rules=rules)
    assert damage(outcome) == dealt
    assert not wear_of(outcome)


def test_hit_points_stop_at_0():
    first = swing("13 5", defender=BRAM.with_hp(3))
    assert (first.defender.hp, only(Wounded, first).felled) == (0, True)
    assert not only(Wounded, swing("9 5", defender=first.defender)).felled


@pytest.mark.parametrize(("sides", "half", "average"), [(3, 1, 2), (4, 2, 3), (8, 4, 5), (12, 6, 7)])
def test_the_check(sides, half, average):
    assert splinters_on(sides, HouseRules()) == half
    assert splinters_on(sides, HouseRules(splinter_on="average")) == average


def test_the_first_of_several_dice_makes_the_check():
    big = character("Big", 13, GREATSWORD)
    assert wear_of(swing("9 1 3", big)) == [("Greatsword", "check")]
    assert not wear_of(swing("9 1 4", big))
    assert wear_of(swing("9 1 6 3", big, rules=ROLLED)) == [("Greatsword", "check")]


def test_a_fine_weapon_runs_down_its_track_and_wear_lands_after_the_blow():
    attacker, story = character("Ada", 13, with_quality(SWORD, 1)), []
    for _ in range(3):
        outcome = swing("9 1 1", attacker)
        attacker = outcome.attacker
        story.append((damage(outcome), attacker.wielded.condition))
    assert story == [(4, "worn"), (4, "splintered"), (3, "mangled")]


def test_wear_off_drops_the_check():
    assert not wear_of(swing("9", rules=HouseRules(wear="off")))
    assert not wear_of(swing("9 1", rules=HouseRules(wear="off", damage="rolled")))


@pytest.mark.parametrize(
    ("rules", "worn"),
    [
        (HouseRules(wear="notches"), {1: "notch", 2: "notch"}),
        (HouseRules(wear="notches", to_hit="d20"), {1: "notch", 2: "notch"}),
        (HouseRules(wear="off", fumbles="on"), {20: "fumble"}),
        (HouseRules(wear="off", fumbles="on", to_hit="d20"), {1: "fumble"}),
        (HouseRules(wear="notches", fumbles="on", to_hit="d20"), {1: "fumble", 2: "notch"}),
    ],
)
def test_notches_and_fumbles(rules, worn):
    for face in range(1, 21):
        assert wear_of(swing(str(face), rules=rules)) == ([("Sword", worn[face])] if face in worn else [])
        assert not wear_of(swing(str(face), monster(0), rules=rules))


def test_a_20_that_hits_is_no_fumble():
    assert not wear_of(swing("20 5", rules=HouseRules(fumbles="on"), bonus=7))


def test_sunder_wears_the_biggest_piece_on_a_critical_hit():
    rules, knight = HouseRules(crits="sunder"), character("Knight", 16, SHIELD, replace(PLATE, blocks=0))
    outcome = swing("13 5", defender=knight, rules=rules)
    assert (damage(outcome), wear_of(outcome)) == (8, [("Plate", "sunder")])
    assert outcome.defender.item(PLATE.id).durability == 2
    assert not wear_of(swing("9 5", defender=knight, rules=rules))
    assert not wear_of(swing("13 5", defender=monster(3), rules=rules))
    ruined = knight.with_item(with_durability(knight.item(PLATE.id), 0))
    assert wear_of(swing("13 5", defender=ruined, rules=rules)) == [("Shield", "sunder")]


@pytest.mark.parametrize("dice", ["14", "9 5", "9 1 1"])
def test_attacking_lowers_a_readied_weapon(dice):
    assert swing(dice, ready(ADA, ADA.wielded)).attacker.readied is None
