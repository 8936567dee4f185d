from pathlib import Path

from tests.bench import lab

PAGE = Path(__file__).parents[2] / "docs" / "odds.md"


def test_the_docs_hold_the_labs_exact_tables():
    page = PAGE.read_text(encoding="utf-8")
    for table in (lab.weapon_lives(), lab.readying_exactly()):
        assert table in page, "run python -m tests.bench.lab, and bring docs/odds.md up to date"


def test_the_lab_repeats_itself():
    assert lab.blocking(10) == lab.blocking(10)
    assert lab.readying_in_a_doorway(10) == lab.readying_in_a_doorway(10)
