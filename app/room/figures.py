"""What one seat earned in a match, and how: the counts from which all statistics are summed."""

from collections import Counter
from collections.abc import Iterable

from app.rules import Good, Round, Seat, Sell, score
from app.rules.cards import CAMEL_TOKEN, TOKENS


def figures_of(rounds: Iterable[Round], seat: Seat) -> Counter[str]:
    """Of the rounds that were played out. These keys are stored, so rename none.

    They are `rounds`, `rounds_won`, `rupees`, the rupees from each good, `bonus` and `camels`, and the number of
    sales of each size from `sales_1` to `sales_5`, which has all larger ones too.
    """
    figures = Counter[str]()
    for round in (round for round in rounds if round.end):
        result, sold = score(round), Counter[Good]()
        figures.update(rounds=1, rounds_won=int(result.winner == seat), rupees=result.rupees[seat])
        figures.update(
            bonus=sum(token.value for token in round.traders[seat].bonus),
            camels=CAMEL_TOKEN * (result.camel_token == seat),
        )
        for number, move in enumerate(round.moves, round.deal.first):
            if isinstance(move, Sell) and move.good != "camel":
                if number % 2 == seat:
                    figures[move.good] += sum(TOKENS[move.good][sold[move.good] :][: move.count])
                    figures[f"sales_{min(move.count, 5)}"] += 1
                sold[move.good] += move.count
    return +figures
