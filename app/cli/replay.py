"""`jaipur replay`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from app.cli.records import NO_RECORD, Entry, ending, entries_of, match_option, names_in, opened, printable
from app.rules import Record, Round, legal_moves, score

ENDS = {"tokens": "three stacks ran out", "deck": "the deck ran out", "stalled": "40 exchanges in a row"}


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each match.")
@match_option
def replay(files: tuple[Path, ...], as_json: bool, match: str | None) -> None:
    """Check records against the rules and print their results.

    A file is one match's record, or all of a player's, from "Download my records".
    """
    failures: list[str] = []
    for file in files:
        with _noted_in(failures):
            entries = entries_of(file, match)
            if not entries:
                click.echo(printable(f"{file}: no matches"), err=as_json)
            for entry in entries:
                with _noted_in(failures):
                    click.echo(_report(entry, as_json))
    sys.exit(1 if failures else 0)


@contextmanager
def _noted_in(failures: list[str]) -> Iterator[None]:
    try:
        yield
    except click.ClickException as error:
        error.show()
        failures.append(error.message)


def _report(entry: Entry, as_json: bool) -> str:
    known_by = {} if entry.id is None else {"id": entry.id}
    if entry.record is None:
        return json.dumps({**known_by, "rounds": None}) if as_json else f"{entry.title}: {NO_RECORD}"
    record, rounds = opened(entry)
    if as_json:
        return json.dumps({**known_by, "rounds": [_result(positions) for positions in rounds]})
    return "\n".join(_story(entry.title, record, [positions[-1] for positions in rounds]))


def _result(positions: list[Round]) -> dict[str, object]:
    last = positions[-1]
    result = score(last) if last.end else None
    return {
        "scores": result and result.rupees,
        "winner": result and result.winner,
        "end": last.end,
        "choices": [len(legal_moves(position)) for position in positions[:-1]],
    }


def _story(title: str, record: Record, rounds: list[Round]) -> list[str]:
    names = names_in(record)
    lines = [f"{title}: {names[0]} against {names[1]}"]
    lines += [
        f"  {name} starts each round with {rupees} rupees"
        for name, rupees in zip(names, record.get("head_start", ()), strict=False)
        if rupees
    ]
    for number, round in enumerate(rounds, 1):
        if not round.end:
            lines.append(f"  Round {number}: unfinished after {len(round.moves)} moves")
            continue
        (first, second), _, winner, tie_break = score(round)
        verdict = "no seal" if winner is None else f"seal to {names[winner]}"
        if tie_break:
            verdict += f" on {tie_break.replace('_', ' ')}"
        lines.append(f"  Round {number}: {first} to {second}, {verdict} ({ENDS[round.end]})")
    if sealed := [str(number) for number, round in enumerate(record["rounds"], 1) if "salt" in round]:
        lines.append(
            f"  The shuffle matches its commitment in round{'s' * (len(sealed) > 1)} {', '.join(sealed)}"
        )
    return [*lines, f"  {ending(record, rounds)}"]
