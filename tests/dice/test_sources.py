import os
from array import array
from collections import Counter
from itertools import count, islice

import pytest

from bot.dice import DiceError, RandomFaces, SeededFaces, TableFaces, roll, sources
from tests.dice.strategies import NoFaces


def fed(words):
    words = iter(words)
    return sources.WordFaces(lambda size: array("I", islice(words, size // 4)).tobytes())


@pytest.mark.parametrize("sides", [1, 2, 3, 6, 7, 20, 100, 1000, 4095, 4096])
def test_every_face_comes_from_equally_many_inputs(monkeypatch, sides):
    # The same code on words of 12 bits, which are few enough to try twice each.
    monkeypatch.setattr(sources, "_WORD_VALUES", 4096)
    ways = 2 * (4096 // sides)
    singly, at_once = (fed(word % 4096 for word in count()) for _ in range(2))
    faces = [singly.roll(sides) for _ in range(ways * sides)]
    assert Counter(faces) == dict.fromkeys(range(1, sides + 1), ways)
    assert at_once.many(ways * sides, sides) == faces


@pytest.mark.parametrize("sides", [3, 6, 20, 100, 999_983, 1_000_000])
def test_at_full_width_exactly_the_uneven_tail_is_skipped(sides):
    assert array("I").itemsize == 4
    tail = range(2**32 // sides * sides, 2**32)
    words = [0, tail[0] - 1, *tail, 1]
    singly = fed(words)
    assert [singly.roll(sides) for _ in range(3)] == fed(words).many(3, sides) == [1, sides, 2]


def test_a_seed_repeats_its_faces():
    assert SeededFaces(1).many(50, 20) == SeededFaces(1).many(50, 20) != SeededFaces(2).many(50, 20)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_does_not_repeat_its_parent():
    faces = RandomFaces()
    faces.roll(6)
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        os.write(writer, bytes(faces.many(64, 255)))
        os._exit(0)
    os.waitpid(child, 0)
    assert os.read(reader, 64) != bytes(faces.many(64, 255))
    os.close(reader)
    os.close(writer)


@pytest.mark.parametrize("typed", ["9 1 4", "9,1, 4", " 9;1/4 ", "９，１　４"])
def test_typed_faces_are_used_in_order(typed):
    faces = TableFaces(typed, NoFaces())
    assert (faces.roll(20), faces.left_over) == (9, [1, 4])
    assert (faces.total(2, 6), faces.rolled, faces.typed_used, faces.left_over) == (5, [9, 1, 4], 3, [])


def test_missing_faces_are_rolled():
    faces = TableFaces("6", SeededFaces(1))
    assert roll("3d6+2d6", faces=faces).faces == faces.rolled == [6, *SeededFaces(1).many(4, 6)]
    assert faces.typed_used == 1


def test_a_flat_figure_takes_no_typed_face():
    faces = TableFaces("5")
    assert (faces.total(2, 1), faces.left_over) == (2, [5])


@pytest.mark.parametrize(
    ("typed", "words", "position"),
    [
        ("3 7", "d6 cannot show 7", 2),
        ("0", "d6 cannot show 0", 0),
        ("3 x", "“x”", 2),
        ("-1", "“-1”", 0),
        ("1 " * 201, "200", 400),
    ],
)
def test_bad_typed_faces_are_named(typed, words, position):
    with pytest.raises(DiceError, match=words) as caught:
        TableFaces(typed).total(2, 6)
    assert (caught.value.text, caught.value.position) == (typed, position)


def test_any_source_of_faces_can_roll():
    class Highest:
        def roll(self, sides):
            return sides

    assert roll("3d6kh2+1d4", faces=Highest()).total == 16
