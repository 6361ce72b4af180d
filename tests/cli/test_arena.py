import re

import numpy as np
import pytest
from click.testing import CliRunner

from app.bots import WEIGHTS
from app.cli import main
from app.cli.arena import win_interval


def arena(*arguments):
    return CliRunner().invoke(main, ["arena", *map(str, arguments)], catch_exceptions=False)


def test_the_arena_prints_the_win_rate_the_margin_and_the_time_a_move():
    lines = arena(WEIGHTS, "easy", "--deals", 4).stdout.splitlines()
    assert "against easy: 8 rounds on 4 deals" in lines[0]
    rate, low, high = map(float, re.fullmatch(r"  wins +(.+)% \((.+)% to (.+)%\)", lines[1]).groups())
    assert low < rate <= high <= 100
    assert rate > 80
    assert re.fullmatch(r"  margin  \+\d\d\.\d rupees \(.+ to .+\)", lines[2])
    assert re.fullmatch(r"  easy: [\d.]+ ms of CPU a move, [\d.]+ ms at p99", lines[4])


def test_paired_deals_leave_a_bot_exactly_level_with_itself():
    output = arena("medium", "medium", "--deals", 3).stdout
    assert "wins    50.0%" in output
    assert "margin  +0.0 rupees (+0.0 to +0.0)" in output


def test_the_seed_fixes_the_result():
    one, again, other = (arena("easy", "medium", "--deals", 2, "--seed", seed).stdout for seed in (5, 5, 6))
    assert one.splitlines()[:3] == again.splitlines()[:3] != other.splitlines()[:3]


def test_a_bot_of_ones_own_gets_its_seats_view_and_no_more(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def choose(view, moves):\n"
        "    seats, you = view['round']['seats'], view['you']\n"
        "    assert view['round']['turn'] == you and view['options']['deck_end'] == 'empty'\n"
        "    assert seats[you]['hand'] is not None and seats[1 - you]['hand'] is None\n"
        "    return moves[0]\n"
    )
    assert arena(tmp_path / "mine.py", "easy", "--deals", 2, "--deck-end", "empty").exit_code == 0


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("grandmaster", None, "a bot is a .py file, an .npz file, or one of beginner, easy, herder"),
        ("absent.py", None, "no such file"),
        ("empty.py", "", "does not define choose(view, moves)"),
        ("broken.py", "def choose(:", "SyntaxError"),
        ("raises.py", "def choose(view, moves):\n    return view['nope']", "line 2: KeyError: 'nope'"),
        ("silent.py", "def choose(view, moves): pass", "answered None, which is not a move"),
        (
            "cheat.py",
            "choose = lambda *_: {'kind': 'take', 'good': 'camel'}",
            "Camels are taken all together",
        ),
        ("text.npz", "hello", "not weights"),
        ("empty.npz", "", "not weights"),
    ],
)
def test_a_bot_that_cannot_play_gets_one_line_that_says_why(tmp_path, name, text, cause):
    if text is not None:
        (tmp_path / name).write_text(text)
    result = arena(tmp_path / name, "easy")
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1
    assert name in line
    assert cause in line


@pytest.mark.parametrize("value0", [np.zeros((2, 3)), np.zeros(3), np.array([{}], dtype=object)])
def test_arrays_that_are_not_these_networks_are_refused(tmp_path, value0):
    np.savez(tmp_path / "other.npz", value0=value0)
    assert "not weights" in arena(tmp_path / "other.npz", "easy").stderr


def test_the_interval_is_wilsons_when_each_deal_is_won_or_lost_whole():
    assert win_interval([1.0] * 800 + [0.0] * 200) == pytest.approx((0.7741, 0.8236), abs=1e-4)
    assert win_interval([1.0] * 10) == pytest.approx((0.7225, 1), abs=1e-4)
