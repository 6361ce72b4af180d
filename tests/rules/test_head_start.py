import json

import pytest

from app.rules import BadRecord, Trader, read_record, replay, score, write_record
from tests.support.deals import played_match, position


def test_a_head_start_is_added_to_the_score_and_can_win_the_round():
    round = position(rival=Trader((), 0, goods=(5, 4)))
    assert [score(round._replace(head_start=(rupees, 0)))[::2] for rupees in (8, 9, 10)] == [
        ((8, 9), 1),
        ((9, 9), 1),
        ((10, 9), 0),
    ]


def test_it_counts_in_every_round_and_its_record_is_of_version_2():
    match = played_match(1, head_start=(0, 30))
    assert {round.head_start for round in match.rounds} == {(0, 30)}
    record = read_record(json.dumps(write_record(["A", "B"], match.rounds)).encode())
    assert (record["version"], record["head_start"]) == (2, [0, 30])
    assert tuple(positions[-1] for positions in replay(record)) == match.rounds


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"version": 1}, '"version": 2'),
        ({"head_start": [0, 31]}, "head_start item 2 should be less than or equal to 30"),
        ({"head_start": [5]}, "head_start List should have at least 2"),
    ],
)
def test_a_record_that_would_be_scored_wrongly_is_refused(wrong, cause):
    record = write_record(["A", "B"], played_match(1, head_start=(0, 30)).rounds) | wrong
    with pytest.raises(BadRecord, match=cause):
        read_record(json.dumps(record).encode())
