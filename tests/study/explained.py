"""How many costly moves get a specific reason: `python -m tests.study.explained`."""

from collections import Counter
from itertools import pairwise

import click

from app.study.judging import judge_move
from tests.bots.rounds import played_out


@click.command()
@click.option("--rounds", default=24)
@click.option("--seed", default=1000)
def main(rounds, seed):
    codes = Counter()
    for number in range(seed, seed + rounds):
        positions = played_out(number, ("easy", "medium") if number % 2 else ("medium", "medium"))
        for before, after in pairwise(positions):
            if (verdict := judge_move(before, after.moves[-1]))["cost"] >= 0.05:
                codes[(verdict["reason"] or {}).get("code")] += 1
    click.echo(
        f"{1 - codes[None] / codes.total():.1%} of {codes.total()} have a reason: {dict(codes.most_common())}"
    )


if __name__ == "__main__":
    main()
