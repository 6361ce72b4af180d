from pathlib import Path

import numpy as np
import pytest

from app.bots import WEIGHTS
from app.bots import positions as at
from app.bots.choices import legal
from app.bots.features import features
from app.bots.network import Network, load
from app.bots.selfplay import self_play
from app.bots.training import WIDE_VALUE_LAYERS, Learner, train, widened


def margin(one, two, rounds=200):
    """The mean lead of one bare network over another that starts every round."""
    positions, decks = at.deal(np.random.default_rng(0), rounds)
    lead, sign = 0, -1
    while positions.size:
        choices = legal(positions)
        after = choices.played(positions)
        after = after[:, choices.best((one if sign > 0 else two).judge(after).merit)]
        over = at.is_over(after)
        lead += sign * at.lead(after[:, over]).sum()
        positions, sign = at.refill(after[:, ~over], decks), -sign
    return lead / rounds


def test_a_little_self_play_already_teaches_much():
    (*_, (_, novice)), (*_, (done, learner)) = train(1, seed=0), train(500, seed=0)
    assert done == 500
    assert margin(learner, novice, 50) > 10


def test_the_shipped_network_outscores_the_stand_in():
    shipped, stand_in = load(), load(Path(__file__).with_name("stand_in.npz"))
    assert (margin(shipped, stand_in) - margin(stand_in, shipped)) / 2 > 1


def test_the_gradients_are_the_slopes_of_the_loss():
    rng = np.random.default_rng(0)
    weights, biases = [rng.normal(size=(4, 3)), rng.normal(size=(2, 4))], [np.ones((4, 1)), np.ones((2, 1))]
    network, inputs = Network(weights, biases), rng.normal(size=(3, 8))
    learner, layers = Learner(network), network.activations(inputs)

    def loss():
        return (network.activations(inputs)[-1] ** 2).sum() / 2 / 8

    for parameter, gradient in zip(learner.parameters, learner.gradients(layers, layers[-1]), strict=True):
        before = loss()
        parameter[-1, 0] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(gradient[-1, 0], abs=1e-3)


def test_the_shipped_network_agrees_with_its_own_self_play():
    brain = load()
    lessons = self_play(brain, 100, np.random.default_rng(0))
    errors = brain.judge(lessons.after).chance - lessons.targets[0]
    assert abs(errors.mean()) < 0.01
    assert errors.std() < 0.15


def test_the_shipped_weights_are_small_and_hold_only_numbers():
    assert WEIGHTS.stat().st_size < 1_000_000
    with np.load(WEIGHTS, allow_pickle=False) as file:
        assert {file[name].dtype for name in file} == {np.dtype(np.float16)}


def test_training_that_goes_on_starts_wider_and_no_worse():
    rng = np.random.default_rng(0)
    positions, old = at.deal(rng, 20)[0], load().value
    wide = widened(old, WIDE_VALUE_LAYERS, rng)
    assert tuple(len(bias) for bias in wide.biases) == WIDE_VALUE_LAYERS
    assert np.allclose(wide.outputs(positions), old.outputs(positions), atol=1e-4)
    assert wide.activations(features(positions))[1][len(old.biases[0]) :].any()
