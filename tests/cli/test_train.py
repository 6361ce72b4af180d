import pytest
from click.testing import CliRunner

from app.bots import WEIGHTS
from app.bots.network import load
from app.cli import main


def jaipur(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_the_same_seed_trains_the_same_weights(tmp_path):
    for name, seed in (("one", 3), ("again", 3), ("other", 4)):
        assert (
            "after 20 rounds"
            in jaipur("train", tmp_path / f"{name}.npz", "--rounds", 20, "--seed", seed).stdout
        )
    again, one, other = (file.read_bytes() for file in sorted(tmp_path.iterdir()))
    assert one == again != other


def test_trained_weights_can_play_in_the_arena(tmp_path):
    jaipur("train", tmp_path / "new.npz", "--rounds", 1)
    assert "4 rounds on 2 deals" in jaipur("arena", tmp_path / "new.npz", "easy", "--deals", 2).stdout


def test_training_never_overwrites_a_file(tmp_path):
    (tmp_path / "old.npz").write_text("precious")
    assert "already exists" in jaipur("train", tmp_path / "old.npz").stderr
    assert (tmp_path / "old.npz").read_text() == "precious"


@pytest.mark.parametrize(("name", "cause"), [("absent/new.npz", "No such file"), ("new.bin", "ends in .npz")])
def test_a_file_that_will_not_do_is_refused_before_the_long_work(tmp_path, name, cause):
    result = jaipur("train", tmp_path / name)
    assert result.exit_code == 1
    assert cause in result.stderr.splitlines()[-1]


def test_training_goes_on_from_weights_and_from_nothing_else(tmp_path):
    jaipur("train", tmp_path / "new.npz", "--rounds", 1, "--from", WEIGHTS)
    assert load(tmp_path / "new.npz").value.weights[0].size > load().value.weights[0].size
    assert "not weights" in jaipur("train", tmp_path / "other.npz", "--from", __file__).stderr
