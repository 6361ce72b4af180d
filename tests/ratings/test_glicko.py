import pytest

from app.base.clock import DAY_MS
from app.ratings.glicko import Game, Skill, updated
from app.ratings.policy import PROVISIONAL_ABOVE, RECENT_MATCHES, after_match, aged, weight_of


def test_the_worked_example_of_glickmans_paper():
    games = [Game(Skill(1400, 30), True), Game(Skill(1550, 100), False), Game(Skill(1700, 300), False)]
    value, deviation, volatility = updated(Skill(1500, 200, 0.06), games)
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_great_upset_raises_the_volatility():
    assert updated(Skill(1000, 50), [Game(Skill(2500, 50), True)]).volatility > 0.06


def test_an_idle_rating_grows_provisional_but_never_less_sure_than_a_new_one():
    month, year, age = (aged(Skill(1800, 70), days * DAY_MS).deviation for days in (30, 365, 100_000))
    assert 70 < month < PROVISIONAL_ABOVE < year < age == 350


def test_beating_one_opponent_for_ever_gains_about_as_much_as_ten_wins():
    skills = [Skill(1800, 70), Skill(1800, 70)]
    for met in range(1000):
        skills = after_match(skills, 0, weight_of(min(met, RECENT_MATCHES)))
    assert 1850 < skills[0].value < 1920
