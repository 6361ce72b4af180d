"""Whole tournaments without a server: each round is paired, and its winners are drawn by lot."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from app.room.options import Options
from app.tournaments.pairing import next_round
from app.tournaments.state import Entrant, Pairing, Tournament
from app.tournaments.views import standings_of


def entrant(number, late=False):
    return Entrant(number, str(number), f"Player {number}", None, False, "in", late)


def opened(size, rounds=None, seed=0):
    format, field = "swiss" if rounds else "round_robin", tuple(map(entrant, range(1, size + 1)))
    return Tournament(
        str(seed), 1, "Cup", "o", format, rounds, Options(), False, False, "playing", 0, 0, field
    )


def played(tournament, between=lambda tournament: tournament):
    chance = Random(tournament.id)
    while tables := next_round(tournament):
        seated = [number for table in tables for number in (table.one, table.two) if number]
        assert len(seated) == len(set(seated))
        assert set(seated) >= set(tournament.active)
        ended = (
            table
            if table.outcome
            else table._replace(room_id="r", outcome="played", winner=chance.choice(table[2:4]))
            for table in tables
        )
        tournament = between(
            tournament._replace(round=tournament.round + 1, pairings=(*tournament.pairings, *ended))
        )
    return tournament


def meetings(tournament):
    return Counter(frozenset((each.one, each.two)) for each in tournament.pairings if each.two)


def byes(tournament):
    return Counter(each.one for each in tournament.pairings if not each.two)


def most_uneven_starts(tournament):
    starts = Counter()
    for each in tournament.pairings:
        starts.update({each.one: 1, each.two: -1} if each.two else {})
    return max(map(abs, starts.values()))


def with_state(tournament, number, state):
    changed = (each._replace(state=state) if each.number == number else each for each in tournament.entrants)
    return tournament._replace(entrants=tuple(changed))


@pytest.mark.parametrize("size", range(2, 12))
def test_in_a_round_robin_all_meet_once_in_the_fewest_rounds_and_a_bye_is_worth_nothing(size):
    planned, over = opened(size).planned_rounds, played(opened(size))
    assert meetings(over) == Counter(map(frozenset, combinations(range(1, size + 1), 2)))
    assert over.round == planned == size - 1 + size % 2
    assert byes(over) == Counter(range(1, size + 1) if size % 2 else ())
    assert sum(score.points for score in over.scores().values()) == meetings(over).total()
    assert most_uneven_starts(over) <= 1


@pytest.mark.parametrize(
    ("size", "rounds"), [(2, 1), (3, 3), (5, 5), (6, 4), (6, 5), (7, 7), (8, 7), (10, 9), (15, 5)]
)
def test_a_swiss_has_all_its_rounds_with_no_repeat_and_no_second_bye_even_in_a_small_field(size, rounds):
    for seed in range(10):
        over = played(opened(size, rounds, seed))
        assert (over.round, max(meetings(over).values()), max(byes(over).values(), default=1)) == (
            rounds,
            1,
            1,
        )
        assert sum(score.points for score in over.scores().values()) == rounds * -(-size // 2)
        assert most_uneven_starts(over) <= 2 + (rounds >= 7)  # by then there is little choice of opponent


def test_a_large_swiss_pairs_equals_gives_the_bye_to_the_last_and_keeps_starts_even():
    before = played(opened(199, 4))
    points, tables = (
        {n: score.points for n, score in before.scores().items()},
        next_round(before._replace(rounds=5)),
    )
    gaps = Counter(abs(points[table.one] - points[table.two]) for table in tables[:-1])
    assert (gaps[0] > 90, max(gaps), points[tables[0].one], points[tables[-1].one]) == (True, 1, 4, 0)
    assert (tables[-1].outcome, most_uneven_starts(before) <= 2) == ("bye", True)
    assert tables == next_round(before._replace(rounds=5))


def test_a_swiss_with_more_rounds_than_opponents_ends_when_all_have_met():
    assert played(opened(4, 9)).round == opened(4, 9).planned_rounds == 3


@pytest.mark.parametrize("size", [4, 5])
def test_a_latecomer_to_a_round_robin_meets_everyone_and_whoever_leaves_gives_walkovers(size):
    def between(tournament):
        if tournament.round == 1:
            return tournament._replace(entrants=(*tournament.entrants, entrant(9, late=True)))
        return with_state(tournament, 1, "withdrawn") if tournament.round == 2 else tournament

    over = played(opened(size), between)
    assert meetings(over) == Counter(map(frozenset, combinations([*range(1, size + 1), 9], 2)))
    after_leaving = [each for each in over.pairings if each.round > 2 and 1 in (each.one, each.two)]
    assert {(each.outcome, each.winner == 1, each.room_id) for each in after_leaving} == {
        ("walkover", False, None)
    }


def test_a_swiss_goes_on_without_those_who_left_and_ends_when_one_is_left():
    over = played(opened(4, 3), lambda tournament: with_state(tournament, tournament.round, "absent"))
    assert [sum(each.round == round for each in over.pairings) for round in (1, 2)] == [2, 2]
    assert not any(each.round > number in (each.one, each.two) for each in over.pairings for number in (1, 2))
    assert next_round(with_state(opened(2, 3), 1, "withdrawn")) == []


def test_ties_go_by_opponents_points_then_those_beaten_then_rupees_then_who_entered_first():
    def order(size, *wins):
        tables = (Pairing(1, 1, one, two, "r", "played", one, margin) for one, two, margin in wins)
        return [row["entrant"] for row in standings_of(opened(size)._replace(pairings=tuple(tables)))]

    assert order(5, (1, 4, 9), (2, 3, 1), (3, 5, 1))[:3] == [2, 3, 1]
    # 1 and 2 both met 3 and 4. 2 beat the better of them, and 1 the worse, by more.
    assert order(6, (1, 4, 9), (3, 1, 1), (2, 3, 1), (4, 2, 1), (3, 5, 1), (6, 5, 1))[:3] == [3, 2, 1]
    assert order(3, (1, 2, 5), (2, 3, 9), (3, 1, 6)) == [2, 1, 3]
    assert order(3, (2, 1, 5), (3, 2, 5), (1, 3, 5)) == [1, 2, 3]
