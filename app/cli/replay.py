"""`jaipur replay`."""

import json
import sys
from pathlib import Path

import click

from app.cli.records import open_record, printable
from app.rules import Record, Round, legal_moves, score

ENDS = {"tokens": "three stacks ran out", "deck": "the deck ran out", "stalled": "40 exchanges in a row"}


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    """Check records against the rules and print their results."""
    failed = False
    for file in files:
        try:
            record, rounds = open_record(file)
        except click.ClickException as error:
            error.show()
            failed = True
            continue
        if as_json:
            click.echo(json.dumps({"rounds": [_result(positions) for positions in rounds]}))
        else:
            click.echo("\n".join(map(printable, _story(file, record, [each[-1] for each in rounds]))))
    sys.exit(1 if failed else 0)


def _result(positions: list[Round]) -> dict[str, object]:
    last = positions[-1]
    result = score(last) if last.end else None
    return {
        "scores": result and result.rupees,
        "winner": result and result.winner,
        "end": last.end,
        "choices": [len(legal_moves(position)) for position in positions[:-1]],
    }


def _story(file: Path, record: Record, rounds: list[Round]) -> list[str]:
    names = [name or f"Seat {seat}" for seat, name in enumerate(record["players"])]
    lines, seals = [f"{file}: {names[0]} against {names[1]}"], [0, 0]
    for number, round in enumerate(rounds, 1):
        if not round.end:
            lines.append(f"  Round {number}: unfinished after {len(round.moves)} moves")
            continue
        (first, second), _, winner, tie_break = score(round)
        verdict = "no seal" if winner is None else f"seal to {names[winner]}"
        if winner is not None:
            seals[winner] += 1
        if tie_break:
            verdict += f" on {tie_break.replace('_', ' ')}"
        lines.append(f"  Round {number}: {first} to {second}, {verdict} ({ENDS[round.end]})")
    if outcome := record.get("outcome"):
        how = "on time" if outcome["end"] == "time" else "by resignation"
        winner = outcome["winner"]
        return [*lines, "  The match was aborted" if winner is None else f"  {names[winner]} wins {how}"]
    if max(seals) < record.get("seals", 2):
        return [*lines, "  The match is not decided"]
    return [*lines, f"  {names[seals.index(max(seals))]} wins the match {max(seals)} to {min(seals)}"]
