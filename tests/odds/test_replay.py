import icepool
import pytest

from bot.odds.replay import pool_totals, replay


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (5, 1), (1, 2), (1, 20), (2, 2), (3, 7), (6, 6), (40, 20)])
def test_pools_agree_with_icepool(count, sides):
    pool = count @ icepool.d(sides)
    expected = {total: float(pool.probability(total)) for total in pool.outcomes()}
    assert dict(pool_totals(count, sides)) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(("count", "sides"), [(1, 33), (1, 100), (3, 12), (11, 4), (40, 4), (40, 100)])
def test_a_thinned_pool_keeps_its_mean(count, sides):
    totals = pool_totals(count, sides, 32)
    assert len(totals) <= 32
    assert sum(chance for _, chance in totals) == pytest.approx(1)
    assert sum(total * chance for total, chance in totals) == pytest.approx(count * (sides + 1) / 2)


def test_later_rolls_may_depend_on_earlier_ones():
    outcomes = replay(lambda faces: faces.total(2, 2) if faces.roll(2) == 1 else 0)
    assert list(outcomes) == [(2, 1 / 8), (3, 1 / 4), (4, 1 / 8), (0, 1 / 2)]


def test_a_play_without_dice_is_certain():
    assert list(replay(lambda _: "so")) == [("so", 1.0)]
