"""Mark Glickman's Glicko-2. A test holds it to the worked example in his paper, whose letters these are."""

from collections.abc import Callable, Sequence
from math import exp, hypot, log, pi, sqrt
from typing import Final, NamedTuple

_SCALE: Final = 173.7178
_TAU: Final = 0.5
_CLOSE_ENOUGH: Final = 1e-6


class Skill(NamedTuple):
    """The true strength is probably within two deviations of `value`. Volatility is how fast it drifts."""

    value: float = 1500
    deviation: float = 350
    volatility: float = 0.06

    def after(self, periods: float) -> "Skill":
        """So many rating periods without a match."""
        grown = hypot(self.deviation, _SCALE * self.volatility * sqrt(periods))
        return self._replace(deviation=min(grown, Skill().deviation))


class Game(NamedTuple):
    rival: Skill
    won: bool
    weight: float = 1
    """How much of a game it counts for."""


def updated(skill: Skill, games: Sequence[Game]) -> Skill:
    """After one rating period with these games."""
    information = surprise = 0.0
    for rival, won, weight in games:
        g = 1 / sqrt(1 + 3 * (rival.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-g * (skill.value - rival.value) / _SCALE))
        information += weight * g**2 * expected * (1 - expected)
        surprise += weight * g * (won - expected)
    if not information:
        return skill
    phi, v = skill.deviation / _SCALE, 1 / information
    volatility = _volatility(skill.volatility, phi**2 + v, v * surprise)
    phi = 1 / sqrt(1 / (phi**2 + volatility**2) + information)
    return Skill(skill.value + _SCALE * phi**2 * surprise, _SCALE * phi, volatility)


def _volatility(old: float, variance: float, delta: float) -> float:
    a = log(old**2)

    def f(x: float) -> float:
        return exp(x) * (delta**2 - variance - exp(x)) / (2 * (variance + exp(x)) ** 2) - (x - a) / _TAU**2

    if delta**2 > variance:
        return exp(_root(f, a, log(delta**2 - variance)) / 2)
    low = a - _TAU
    while f(low) < 0:
        low -= _TAU
    return exp(_root(f, a, low) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """Between `a` and `b`, by the Illinois method."""
    at_a, at_b = f(a), f(b)
    while abs(b - a) > _CLOSE_ENOUGH:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return a
