"""`jaipur puzzles`."""

import sys
from collections import Counter
from pathlib import Path

import click

from app.puzzles import collection


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--count", type=click.IntRange(min=1), default=540, show_default=True, help="Puzzles to find.")
@click.option("--seed", type=click.IntRange(min=0), default=1, show_default=True, help="Fixes every shuffle.")
def puzzles(file: Path, count: int, seed: int) -> None:
    """Find puzzles in rounds that the computer plays, and write them to a new FILE (.jsonl.gz), easiest first.

    The defaults made the puzzles that ship.
    """
    from app.puzzles.finding import find  # here, so that `jaipur --help` does not wait for numpy

    if file.exists():
        raise click.ClickException(f"{file} already exists: remove it, or choose another name")
    try:
        file.touch()  # before the long work
        file.unlink()
        with click.progressbar(find(count, seed), count, "Puzzles", show_pos=True, file=sys.stderr) as bar:
            found = sorted(bar, key=lambda puzzle: collection.DIFFICULTIES.index(puzzle["difficulty"]))
        collection.write(found, file)
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}") from None
    click.echo(f"Wrote {count:,} to {file}.")
    for kinds in ([each["difficulty"] for each in found], [each["reason"]["code"] for each in found]):
        click.echo("  " + ", ".join(f"{kind} {number}" for kind, number in Counter(kinds).most_common()))
