import pytest

from bot.dice import DiceError, Die, read_die


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("d8", Die(1, 8)),
        (" 1D8 ", Die(1, 8)),
        ("2d6+1", Die(2, 6, 1)),
        ("1d4 − 1", Die(1, 4, -1)),
        ("1d4 + -1", Die(1, 4, -1)),
        ("1+d6", Die(1, 6, 1)),
        ("3", Die(1, 1, 2)),
        ("40d100-1000", Die(40, 100, -1000)),
    ],
)
def test_reads_plain_dice(text, die):
    assert read_die(text) == die
    assert read_die(str(die)) == die


@pytest.mark.parametrize(
    "text",
    [
        "",
        "sword",
        "41d6",
        "d101",
        "0d6",
        "d6+1001",
        "d6!",
        "2d6>3",
        "d6+d4",
        "5-d6",
        "d6*2",
        "1.5",
        "-2",
        "2xd6",
        "dF",
        "d6 fire",
        "d6+@str",
    ],
)
def test_anything_else_is_shown_what_a_die_looks_like(text):
    with pytest.raises(DiceError, match=r"2d6\+1"):
        read_die(text)
