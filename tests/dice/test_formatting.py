import re

import pytest

from bot.dice import SeededFaces, roll
from tests.dice.strategies import rolled


@pytest.mark.parametrize(
    ("text", "faces", "headline", "breakdown"),
    [
        ("1d20+5 hit", "12", "17", "1d20 (12) + 5 = **17**"),
        ("2d20kh1", "20 1", "20", "2d20kh1 (**20**, ~~1~~) = **20**"),
        ("4d2d1r1", "1 1 2 2 2", "6", "4d2d1r1 (~~1~~, ~~1~~↻2, 2, 2) = **6**"),
        ("2d6ro1kh1", "1 5 2", "5", "2d6ro1kh1 (~~1~~↻~~2~~, 5) = **5**"),
        ("2d6!", "6 1 2", "9", "2d6! (6!, 1, 2) = **9**"),
        ("1d6!p", "6 6 1", "11", "1d6!p (6!, 5!, 0) = **11**"),
        ("1d6!!", "6 6 2", "14", "1d6!! (6!+6!+2=14) = **14**"),
        ("2d6mi3", "1 4", "7", "2d6mi3 (1→3, 4) = **7**"),
        ("2*1d6*3 [a*b]", "2", "12", "2 × 1d6 (2) × 3 [a\\*b] = **12**"),
        ("(2d6kh1, 1d8)kh1", "1 2 7", "7", "(~~2d6kh1 (1, 2)~~, 1d8 (7))kh1 = **7**"),
        ("(1d2)d6+@str", "1 4", "6", "(1d2 (1))d6 (4) + 2 [STR] = **6**"),
        ("4d10t7f1", "7 8 1 2", "1 success", "4d10≥7f1 (7✓, 8✓, 1✗, 2) = **1 success**"),
        ("2d10!t7", "7 8", "2 successes", "2d10! each ≥7 (7✓, 8✓) = **2 successes**"),
        ("1d20>=15", "14", "Failure (14)", "1d20≥15 (14): **failure**"),
        ("1d20+5>=15", "12", "Success (17)", "1d20 (12) + 5 ≥ 15: **success**"),
        ("(1d20>=15)*5", "15", "5", "(1d20≥15 (15✓)) × 5 = **5**"),
        ("2x1d6", "3 4", "7 in all", "1d6 (3) = **3**\n1d6 (4) = **4**\nIn all: **7**"),
    ],
)
def test_shows_what_happened_to_each_die(text, faces, headline, breakdown):
    result = rolled(text, faces)
    assert (result.headline, str(result)) == (headline, breakdown)
    assert result.faces == [int(face) for face in faces.split()]


@pytest.mark.parametrize(
    "text",
    [
        "20 500d100",
        "100x100d1000000",
        "10000d6kh5000",
        "100x1d6 [" + "🎲" * 400 + "]",
        "100xd6" + "+d6" * 99,
        "d999r>1",
    ],
)
@pytest.mark.parametrize("limit", [1500, 3500])
def test_a_long_result_lists_fewer_dice_and_keeps_every_total(text, limit):
    result = roll(text, faces=SeededFaces(3))
    shown = result.render(limit)
    assert len(shown.encode("utf-16-le")) <= 2 * limit
    numbers = iter(re.findall(r"\d+", shown))
    assert all(str(total) in numbers for total in result.totals)
    assert shown.endswith(f"**{result.total}**")


def test_a_shortened_pool_still_shows_some_dice_and_its_own_total():
    result = roll("5000d6+1", faces=SeededFaces(3))
    listed, hidden, total = re.fullmatch(
        r"5000d6 \((.*), … (\d+) more = (\d+)\) \+ 1 = .*", result.render(500)
    ).groups()
    assert len(listed.split(", ")) + int(hidden) == 5000
    assert int(total) + 1 == result.total


def test_what_escaping_adds_is_measured():
    result = rolled("1d6 [abc]", "4")
    assert result.render(100, str.upper) == "1d6 (4) [ABC] = **4**"
    assert result.render(100, lambda label: label * 50) == "**4**"


def test_a_label_cannot_ping_or_leave_its_place():
    assert str(rolled("1 [`@everyone\n<@1>]")) == "1 [\\`@\u200beveryone \\<\u200b@\u200b1>] = **1**"
