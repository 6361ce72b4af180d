"""`jaipur arena`."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, cast, get_args

import click
from pydantic import TypeAdapter, ValidationError

from app import bots
from app.bots.style import style_of
from app.room.options import Level, Options
from app.room.shapes import View
from app.room.state import Names, Room
from app.room.views import room_view
from app.rules import (
    Deal,
    DeckEnd,
    IllegalMove,
    Match,
    Move,
    MoveJson,
    Round,
    Score,
    Seat,
    legal_moves,
    move_from,
    move_json,
    other,
    score,
    shuffled,
)
from app.rules.cards import SEATS

Z = 1.96  # for 95% intervals
_MOVE: TypeAdapter[MoveJson] = TypeAdapter(MoveJson)

Choose = Callable[[View, list[MoveJson], int], Move]


class Entrant(NamedTuple):
    name: str
    choose: Choose
    seconds: list[float]


@click.command()
@click.argument("first")
@click.argument("second")
@click.option(
    "--deals",
    type=click.IntRange(min=2),
    default=100,
    show_default=True,
    help="Each is played twice, with the seats swapped.",
)
@click.option(
    "--seed", type=int, default=1, show_default=True, help="Fixes the deals and the levels' choices."
)
@click.option(
    "--deck-end",
    type=click.Choice(get_args(DeckEnd)),
    default="refill",
    show_default=True,
    help="As the room option.",
)
def arena(first: str, second: str, deals: int, seed: int, deck_end: DeckEnd) -> None:
    """Play two bots against each other on paired deals.

    A bot is a level (beginner, easy, herder, medium, jeweller, hoarder, swapper, hard or master);
    a weights file (.npz) from `jaipur train`, which plays without search;
    or a Python file (.py) that defines choose(view, moves), which is run as your own code.
    """
    one, two = (Entrant(name, _bot(name), []) for name in (first, second))
    chance, wins, margins = Random(seed), [], []
    played: list[tuple[Round, Seat]] = []
    with click.progressbar(
        range(deals), label="Deals", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        for _ in bar:
            deal, choices = shuffled(0, chance), chance.getrandbits(64)
            rounds = [play_round(seats, deal, deck_end, choices) for seats in ((one, two), (two, one))]
            played += zip(rounds, SEATS, strict=True)
            out, back = map(score, rounds)
            wins.append((_won(out) + 1 - _won(back)) / 2)
            margins.append((out.rupees[0] - out.rupees[1] + back.rupees[1] - back.rupees[0]) / 2)
    low, high = win_interval(wins)
    margin, doubt = fmean(margins), Z * stdev(margins) / deals**0.5
    click.echo(f"{first} against {second}: {2 * deals:,} rounds on {deals:,} deals, with 95% intervals")
    click.echo(f"  wins    {fmean(wins):.1%} ({low:.1%} to {high:.1%})")
    click.echo(f"  margin  {margin:+.1f} rupees ({margin - doubt:+.1f} to {margin + doubt:+.1f})")
    for name, _, seconds in (one, two):
        slow = sorted(seconds)[len(seconds) * 99 // 100]
        click.echo(f"  {name}: {1000 * fmean(seconds):.1f} ms of CPU a move, {1000 * slow:.1f} ms at p99")
    click.echo(f"  {first}: {style_of(played)}")
    click.echo(f"  {second}: {style_of([(round, other(seat)) for round, seat in played])}")


def play_round(seats: tuple[Entrant, Entrant], deal: Deal, deck_end: DeckEnd, seed: int) -> Round:
    """One round, in which each bot gets the view that the server would send to its seat."""
    match, names = Match.start(deal, 1, deck_end), [entrant.name for entrant in seats]
    while not match.round.end:
        room = Room("arena", Options(seals=1, deck_end=deck_end), ("0", "1"), match.ply + 1, match, match.ply)
        name, choose, seconds = seats[match.round.turn]
        # A copy, since views share parts, and someone's own bot may change the one that it is given.
        view = deepcopy(room_view(room, Names(tuple(names)), match.round.turn))
        moves = [*map(move_json, legal_moves(match.round))]
        started = time.process_time()
        move = choose(view, moves, seed + match.ply)
        seconds.append(time.process_time() - started)
        try:
            match = match.played(move)
        except IllegalMove as error:
            raise click.ClickException(f"{name} played {move_json(move)}: {error}") from None
    return match.round


def _won(result: Score) -> float:
    """Seat 0's share of a round: a dead heat is half."""
    return 0.5 if result.winner is None else 1 - result.winner


def win_interval(wins: list[float]) -> tuple[float, float]:
    """Wilson's interval for the mean of each deal's share won, which stays sound near 0 and 1.

    A deal's two rounds are not independent, so the sample size is the one that their spread implies.
    """
    rate, spread = fmean(wins), stdev(wins)
    size = len(wins) * (rate * (1 - rate) / spread**2 if spread else 1)
    centre = (rate + Z**2 / (2 * size)) / (1 + Z**2 / size)
    reach = Z * (rate * (1 - rate) / size + (Z / (2 * size)) ** 2) ** 0.5 / (1 + Z**2 / size)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def _bot(name: str) -> Choose:
    if name in get_args(Level):
        return lambda view, _, seed: bots.choose(cast(Level, name), view, seed)
    file = Path(name)
    if file.suffix not in (".py", ".npz"):
        levels = ", ".join(get_args(Level))
        raise click.ClickException(f"{name}: a bot is a .py file, an .npz file, or one of {levels}")
    if not file.is_file():
        raise click.ClickException(f"{name}: no such file")
    return _own_bot(file) if file.suffix == ".py" else _bare_network(file)


def _bare_network(file: Path) -> Choose:
    from app.bots import levels, network  # here, so that `jaipur --help` does not wait for numpy

    try:
        brain = network.load(file)
    except (OSError, ValueError) as error:
        raise click.ClickException(f"{file}: {error}") from None
    return lambda view, _, __: levels.at_a_glance(brain, view)


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    """Turn a failure in someone's bot into one line that says where it is."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if Path(frame.filename).resolve() == file.resolve()]
        place = f"{file}, line {lines[-1]}" if lines else file
        raise click.ClickException(f"{place}: {type(error).__name__}: {error}") from None


def _own_bot(file: Path) -> Choose:
    spec = spec_from_file_location(f"arena_bot_{file.stem}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(file.resolve().parent))  # for the modules that lie beside it
    with _blaming(file):
        spec.loader.exec_module(module)
    if not callable(getattr(module, "choose", None)):
        raise click.ClickException(f"{file} does not define choose(view, moves)")

    def choose(view: View, moves: list[MoveJson], _: int) -> Move:
        with _blaming(file):
            answer = module.choose(view, moves)
        try:
            return move_from(_MOVE.validate_python(answer))
        except ValidationError:
            raise click.ClickException(f"{file} answered {answer!r:.200}, which is not a move") from None

    return choose
