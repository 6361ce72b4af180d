import json

import pytest
from click.testing import CliRunner

from app.cli import main
from app.rules import write_record
from app.study.review import review_round
from tests.bots.rounds import played_out


@pytest.fixture
def review(tmp_path):
    def run(record, *flags):
        (tmp_path / "match.json").write_text(json.dumps(record))
        return CliRunner().invoke(
            main, ["review", str(tmp_path / "match.json"), *flags], catch_exceptions=False
        )

    return run


def test_a_review_shows_the_graph_and_each_players_costliest_decisions(review):
    round = played_out(8, ("easy", "easy"))[12]
    (found,) = json.loads(review(write_record(["Asha", "Ben"], [round]), "--json").stdout)["rounds"]
    output = review(write_record(["Asha", "\x1b[2JBen"], [round])).stdout
    assert output.startswith("Round 1: unfinished after 12 moves\n\n  Winning chances of Asha\n  100% |")
    assert output.count("*") == 13
    assert "  ?[2JBen: accuracy " in output
    costliest = [index for seat in found["seats"] for index in seat["costliest"]]
    assert output.count("better: ") == output.count("why: ") == len(costliest) > 0
    for index in costliest:
        assert f"Move {index + 1} cost {100 * found['moves'][index]['cost']:.0f} of " in output


def test_the_records_reading_of_the_deck_is_the_one_reviewed(review):
    round = played_out(8, deck_end="empty")[1]
    output = review(write_record(["Asha", "Ben"], [round], deck_end="empty"), "--json").stdout
    assert json.loads(output) == {"rounds": [review_round(round.deal, round.moves, "empty")]}


def test_a_record_without_rounds_says_so(review):
    assert review(write_record(["Asha", "Ben"], [])).stdout == "This record has no rounds to review.\n"


def test_an_illegal_move_is_named_with_its_file_round_and_cause(review):
    record = write_record(["Asha", "Ben"], [played_out(8)[2]])
    record["rounds"][0]["moves"].append({"kind": "sell", "good": "camel", "count": 1})
    result = review(record)
    assert result.exit_code == 1
    assert "match.json: round 1, move 3: Camels cannot be sold." in result.stderr
