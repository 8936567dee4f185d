import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.table.export.parsing import parse_export, pieces_of
from tests.rules.strategies import QUICK

LINES = st.lists(st.tuples(st.integers(0, 99), st.text('a ,[]"\\\né')).map(list), min_size=1, max_size=4)


def pieces_in(text):
    export = parse_export(f'{{"armory": [{{"history": {text}}}]}}'.encode(), "export.json")
    return list(pieces_of(export["armory"][0]["history"]))


@QUICK
@given(LINES, st.sampled_from([0, 1, 99, 100, 101, 200, 250]), st.sampled_from([None, 1]))
def test_a_history_comes_whole_in_full_pieces_whatever_its_lines_say(some, length, indent):
    lines = (some * length)[:length]
    assert pieces_in(json.dumps(lines, indent=indent)) == [
        lines[start : start + 100] for start in range(0, length, 100)
    ]


def test_what_is_not_a_line_is_passed_on_for_the_reader_to_name():
    lines = [[0, "a"]] * 150 + [{"at": [1, "]"]}] + [[0, "a"]] * 150
    assert [line for piece in pieces_in(json.dumps(lines)) for line in piece] == lines


def test_an_edited_history_may_be_loose_or_null_but_must_be_a_list():
    assert pieces_in("[[1, 'a'], /* gone */]") == [[[1, "a"]]]
    assert pieces_in("null") == []
    with pytest.raises(Refusal, match="must be a list"):
        pieces_in('"long"')
