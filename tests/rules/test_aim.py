import pytest
from msgspec.structs import replace

from bot.rules.aim import check, take_aim
from bot.rules.house import HouseRules
from bot.rules.pack import ready
from tests.rules.cast import ADA, BOW, BRAM, DEFAULT, ExactFaces, character, monster

D20 = HouseRules(to_hit="d20")
GUARDED = ready(BRAM, BRAM.wielded)


def aim(dice, attacker=ADA, defender=BRAM, rules=DEFAULT, **options):
    with ExactFaces(dice) as faces:
        return take_aim(attacker, defender, attacker.usual_weapon, rules, faces, **options)


def every_face(**setting):
    """The initial of each result, from a roll of 1 to a roll of 20."""
    return "".join(aim(str(face), **setting).verdict.result[0] for face in range(1, 21))


@pytest.mark.parametrize(
    ("setting", "results"),
    [
        ({}, "aaaahhhhhhhhcmmmmmmm"),
        ({"bonus": 2}, "aaaahhhhhhhhhhcmmmmm"),
        ({"bonus": 7}, "aaaahhhhhhhhhhhhhhhc"),
        ({"bonus": 8}, "aaaahhhhhhhhhhhhhhhh"),
        ({"bonus": -8}, "aaaacmmmmmmmmmmmmmmm"),
        ({"rules": HouseRules(crits="off")}, "aaaahhhhhhhhhmmmmmmm"),
        ({"attacker": character("Cy", 18, BOW, dex=6)}, "aaaahcmmmmmmmmmmmmmm"),
        ({"attacker": monster(0, hd=2)}, "aaaahhhhhhhcmmmmmmmm"),
        ({"defender": GUARDED}, "aaaaaaahhhhhcmmmmmmm"),
        ({"defender": GUARDED, "bonus": -7}, "aaaaaammmmmmmmmmmmmm"),
        ({"rules": D20}, "mmmmmmmmmmmmhhhhhhhc"),
        ({"rules": replace(D20, crits="off")}, "mmmmmmmmmmmmhhhhhhhh"),
        ({"rules": D20, "bonus": 30}, "mhhhhhhhhhhhhhhhhhhc"),
        ({"rules": D20, "defender": monster(30)}, "mmmmmmmmmmmmmmmmmmmc"),
        ({"rules": D20, "attacker": monster(0, hd=5)}, "mmmmmmmmhhhhhhhhhhhc"),
        ({"rules": D20, "defender": GUARDED}, "mmmmmmmmmmmmmmmhhhhc"),
    ],
)
def test_every_face(setting, results):
    assert every_face(**setting) == results


def test_a_penalty_can_outclass():
    assert aim("", bonus=-9).verdict.result == "outclassed"


@pytest.mark.parametrize(
    ("dice", "better", "worse"), [("14 2", 2, 14), ("2 9", 9, 2), ("13 12", 13, 12), ("20 13", 13, 20), ("6 9", 6, 6)]
)
def test_edge_keeps_a_result_and_not_a_number(dice, better, worse):
    assert aim(dice, edge=1).kept == better
    assert aim(dice, edge=-1).kept == worse


def test_between_equal_results_edge_decides_the_wear():
    rules = HouseRules(wear="notches", fumbles="on")
    assert [aim("1 3", rules=rules, edge=edge).verdict.wear for edge in (1, -1)] == [None, "notch"]
    assert [aim("20 15", rules=rules, edge=edge).verdict.wear for edge in (1, -1)] == [None, "fumble"]
    assert aim("1 9", rules=rules, edge=1).verdict.wear is None


@pytest.mark.parametrize(("rules", "faces"), [(DEFAULT, range(1, 8)), (D20, range(13, 16))])
def test_the_faces_that_meet_a_readied_weapon(rules, faces):
    assert [face for face in range(1, 21) if aim(str(face), ADA, GUARDED, rules).verdict.parried] == list(faces)


def test_a_natural_1_is_not_a_parry():
    assert not aim("1", ADA, GUARDED, D20, bonus=13).verdict.parried


@pytest.mark.parametrize(
    ("dice", "difficulty", "edge", "passed"),
    [
        ("13", 0, 0, True),
        ("14", 0, 0, False),
        ("4", 4, 0, False),
        ("5", 4, 0, True),
        ("2 9", 4, 1, True),
        ("9 2", 4, -1, False),
        ("19 2", 4, 1, False),
    ],
)
def test_checks(dice, difficulty, edge, passed):
    with ExactFaces(dice) as faces:
        assert check(ADA, "str", faces, difficulty, edge).passed is passed
