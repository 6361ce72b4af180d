"""Training by self-play. The same seed and numpy build give the same weights."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from app.bots import positions as at
from app.bots.choices import legal
from app.bots.features import features
from app.bots.network import MARGIN_UNIT, MOVE_OUTPUTS, POLICY_OUTPUTS, Brain, Network, logistic, policy_slots
from app.bots.positions import CAMEL, Floats, Positions
from app.bots.selfplay import Lessons, Study, self_play

VALUE_LAYERS = (256, 96, 48, 2)
WIDE_VALUE_LAYERS = (448, 160, 64, 2)  # for training that goes on from a trained brain
POLICY_LAYERS = (128, 64, POLICY_OUTPUTS)
BATCH = 3072
RATE = 0.005  # at the start; it falls in a straight line
GENTLE_RATE = 0.0025  # for a brain that has something to lose
DECAY = 0.04

# Cloth and spice are alike in every rule, so swapping them gives a second position of the same value.
_MIRROR = np.arange(at.ROWS)
for _rows in (at.HAND, at.KNOWN, at.RIVAL_HAND, at.RIVAL_KNOWN, at.MARKET, at.DECK, at.STACK):
    _MIRROR[_rows][[3, 4]] = _MIRROR[_rows][[4, 3]]


def _untrained(sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    weights = [
        rng.normal(0, (2 / ins) ** 0.5, (outs, ins)).astype(np.float32) for ins, outs in pairwise(sizes)
    ]
    weights[-1] *= 0.1
    return Network(weights, [np.zeros((outs, 1), np.float32) for outs in sizes[1:]])


def widened(network: Network, sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    """A network of at least `sizes` with the same outputs: no old unit listens to the new ones yet."""
    outs = [max(size, len(bias)) for size, bias in zip(sizes, network.biases, strict=True)]
    wide = _untrained((network.weights[0].shape[1], *outs), rng)
    for new, old in zip(wide.weights + wide.biases, network.weights + network.biases, strict=True):
        new[: len(old)] = 0
        new[: len(old), : old.shape[1]] = old
    return wide


def _orthogonal(matrix: Floats) -> Floats:
    """The matrix with its singular values all brought near 1, by Newton-Schulz steps."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / np.float32(np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * (square @ square) - 4.775 * square) @ matrix
    return matrix


class Learner:
    """Gradient descent on one network: Muon for the hidden layers, Adam for the rest."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.parameters = [*network.weights, *network.biases]
        self.means = [np.zeros_like(each) for each in self.parameters]
        self.squares = [np.zeros_like(each) for each in self.parameters]
        self.steps = 0

    def gradients(self, layers: list[Floats], error: Floats) -> list[Floats]:
        """For each of `parameters`, given the activations and the loss's slope at the outputs."""
        weights, biases = [], []
        error = error / np.float32(error.shape[1])
        for depth in reversed(range(len(self.network.weights))):
            weights.append(error @ layers[depth].T)
            biases.append(error.sum(axis=1, keepdims=True))
            if depth:
                error = self.network.weights[depth].T @ error
                error *= layers[depth] > 0
        return weights[::-1] + biases[::-1]

    def step(self, layers: list[Floats], error: Floats, rate: float) -> None:
        self.steps += 1
        for index, gradient in enumerate(self.gradients(layers, error)):
            parameter, mean, square = self.parameters[index], self.means[index], self.squares[index]
            gradient += np.float32(1e-12)  # keeps a silent unit's averages from turning subnormal, and slow
            mean += 0.1 * (gradient - mean)
            if index < len(self.network.weights) - 1:
                parameter *= 1 - rate * DECAY
                parameter -= rate * 0.2 * max(mean.shape) ** 0.5 * _orthogonal(0.9 * mean + 0.1 * gradient)
            else:
                square += 0.01 * (gradient * gradient - square)
                parameter -= rate * mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-8)


def _teach_value(learner: Learner, lessons: Lessons, rate: float, rng: np.random.Generator) -> None:
    after, targets = np.hstack([lessons.after, lessons.after[_MIRROR]]), np.tile(lessons.targets, 2)
    for batch in np.array_split(rng.permutation(after.shape[1]), 1 + after.shape[1] // BATCH):
        layers = learner.network.activations(features(after.take(batch, axis=1)))
        (odds, margin), (chance, rupees) = layers[-1], targets[:, batch]
        error = np.stack([logistic(odds) - np.clip(chance, 0, 1), 0.5 * (margin - rupees / MARGIN_UNIT)])
        learner.step(layers, error, rate)


def _hand_error(positions: Positions, outputs: Floats) -> Floats:
    """The slope of the log-loss in guessing the rival's hidden cards, each drawn from the unseen goods."""
    hidden = positions[at.RIVAL_HAND] - positions[at.RIVAL_KNOWN]
    weights = at.unseen(positions)[:CAMEL] * np.exp(outputs - outputs.max(axis=0))
    error: Floats = weights / (weights.sum(axis=0) + 1e-9) * at.total(hidden) - hidden
    return error


def _teach_policy(learner: Learner, studies: list[Study], rate: float, rng: np.random.Generator) -> None:
    studies = [studies[index] for index in rng.permutation(len(studies)) if studies[index].shares.size]
    batches = min(4, len(studies))
    for batch in (studies[start::batches] for start in range(batches)):
        positions = np.hstack([study.positions for study in batch])
        choices, layers = legal(positions), learner.network.activations(features(positions))
        outputs, slots = layers[-1], policy_slots(choices)
        shares = np.exp(-np.minimum(choices.shortfall(outputs.take(slots).sum(axis=0)), 20))
        shares /= np.add.reduceat(shares, choices.starts())[choices.position]
        slope = np.tile(shares - np.concatenate([study.shares for study in batch]), 7)
        error = np.bincount(slots.ravel(), slope, outputs.size).reshape(outputs.shape).astype(np.float32)
        error[MOVE_OUTPUTS:] = 0.5 * _hand_error(positions, outputs[MOVE_OUTPUTS:])
        learner.step(layers, error, rate)


def train(rounds: int, seed: int, start: Brain | None = None) -> Iterator[tuple[int, Brain]]:
    """Learn from `rounds` rounds, from random weights or from a wider copy of `start`.

    After each batch, yields the rounds played so far and the live brain.
    """
    rng = np.random.default_rng(seed)
    inputs = len(features(at.deal(rng, 1)[0]))
    if start:
        brain = Brain(widened(start.value, WIDE_VALUE_LAYERS, rng), widened(start.policy, POLICY_LAYERS, rng))
    else:
        brain = Brain(_untrained((inputs, *VALUE_LAYERS), rng), _untrained((inputs, *POLICY_LAYERS), rng))
    value, policy = Learner(brain.value), Learner(brain.policy)
    done = 0
    while done < rounds:
        # Small batches at first, while each one still changes the play a great deal.
        batch = min(1024 if start else 128 + done // 40, 1024, rounds - done)
        lessons = self_play(brain, batch, rng)
        rate = (GENTLE_RATE if start else RATE) * (1.01 - done / rounds)
        _teach_value(value, lessons, rate, rng)
        _teach_policy(policy, lessons.studies, 2 * rate, rng)
        done += batch
        yield done, brain
