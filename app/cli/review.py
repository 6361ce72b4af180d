"""`jaipur review`."""

import json
import sys
from itertools import groupby
from pathlib import Path

import click

from app.cli.records import Entry, ending, entries_of, match_option, names_in, opened, printable
from app.rules import Card, MoveJson, Round, score
from app.rules.cards import in_order
from app.study.review import RoundReview, review_round
from app.study.verdicts import Reason

GRAPH_ROWS = 10
GRAPH_COLUMNS = 70
LISTED_MATCHES = 20


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print the whole review as JSON.")
@match_option
def review(file: Path, as_json: bool, match: str | None) -> None:
    """Show where each round of a record was won and lost.

    FILE is one match's record, or all of a player's, from "Download my records".
    """
    record, rounds = opened(_chosen(file, entries_of(file, match)))
    ends = [positions[-1] for positions in rounds]
    length = sum(len(round.moves) for round in ends)
    with click.progressbar(
        length=length, label="Reviewing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        reviews = [
            review_round(end.deal, end.moves, end.deck_end, lambda *_: bar.update(1), end.head_start)
            for end in ends
        ]
    if as_json:
        click.echo(json.dumps({"rounds": reviews}))
        return
    if not rounds:
        click.echo("This record has no rounds to review.")
    names = names_in(record)
    for number, (positions, found) in enumerate(zip(rounds, reviews, strict=True), 1):
        click.echo(f"Round {number}: {_result(positions[-1], names)}\n\n  Winning chances of {names[0]}")
        click.echo("\n".join([*_graph(found["chances"]), "", *_verdicts(found, positions, names), ""]))
    if rounds:
        click.echo(ending(record, ends))


def _chosen(file: Path, entries: list[Entry]) -> Entry:
    """A review takes a while, so of several matches it is for one."""
    if len(entries) == 1:
        return entries[0]
    name = printable(str(file))
    if not entries:
        raise click.ClickException(f"{name}: no matches")
    lines = [f"{name} has {len(entries)} matches."]
    if len(entries) > LISTED_MATCHES:
        lines[0] += f" These are the last {LISTED_MATCHES}; `jaipur replay` lists them all."
    for number, entry in list(enumerate(entries, 1))[-LISTED_MATCHES:]:
        lines.append(f"{number:>7}  {printable(entry.id or '')}  {_summary(entry)}")
    click.echo("\n".join(lines), err=True)
    if not sys.stdin.isatty():
        raise click.ClickException("Choose one with --match, by its number or id.")
    number = click.prompt("Which match", len(entries), type=click.IntRange(1, len(entries)), err=True)
    return entries[number - 1]


def _summary(entry: Entry) -> str:
    try:
        record, rounds = opened(entry)
    except click.ClickException:
        return "cannot be opened"
    return f"{' against '.join(names_in(record))}. {ending(record, [positions[-1] for positions in rounds])}"


def _result(round: Round, names: list[str]) -> str:
    if not round.end:
        return f"unfinished after {len(round.moves)} moves"
    first, second = score(round).rupees
    return f"{names[0]} {first}, {names[1]} {second}"


def _graph(chances: list[float]) -> list[str]:
    """A column for each move, or for every few in a very long round."""
    last = len(chances) - 1
    columns = min(last, GRAPH_COLUMNS)
    heights = [round(GRAPH_ROWS * chances[column * last // max(columns, 1)]) for column in range(columns + 1)]
    lines = []
    for row in range(GRAPH_ROWS, -1, -1):
        label = f"{row / GRAPH_ROWS:.0%}" if 2 * row % GRAPH_ROWS == 0 else ""
        blank = "-" if 2 * row == GRAPH_ROWS else " "
        lines.append(
            f"  {label:>4} |{''.join('*' if height == row else blank for height in heights)}".rstrip()
        )
    return [*lines, f"{'':8}deal {f'move {last}':>{max(columns - 4, 0)}}"]


def _verdicts(found: RoundReview, positions: list[Round], names: list[str]) -> list[str]:
    lines = []
    for name, seat in zip(names, found["seats"], strict=True):
        lines.append(f"  {name}: accuracy {seat['accuracy']}")
        for index in seat["costliest"]:
            move, before = found["moves"][index], positions[index]
            trader = before.traders[before.turn]
            assert move["better"]
            lines += [
                f"    Move {index + 1} cost {100 * move['cost']:.0f} of {100 * move['chance']:.0f}: "
                + _words(move["move"])
                + " (risky, and it worked)" * bool(move["twist"]),
                f"      better: {_words(move['better'])}",
                f"      why:    {_reason(move['reason'])}",
                f"      market: {_cards([card for card in before.market if card])}",
                f"      hand:   {_cards(list(trader.hand)) or 'empty'}; herd: {trader.herd}",
            ]
    return lines


def _reason(reason: Reason | None) -> str:
    if not reason:
        return "the search prefers it"
    figures = " ".join(str(each) for each in (reason.get("count"), reason.get("good")) if each)
    return reason["code"].replace("_", " ") + f": {figures}" * bool(figures)


def _cards(cards: list[Card]) -> str:
    return ", ".join(f"{len(list(copies))} {card}" for card, copies in groupby(in_order(cards)))


def _words(move: MoveJson) -> str:
    if move["kind"] == "take":
        return f"take {move['good']}"
    if move["kind"] == "sell":
        return f"sell {move['count']} {move['good']}"
    if move["kind"] == "exchange":
        return f"take {_cards(move['take'])} for {_cards(move['give'])}"
    return "take the camels"
