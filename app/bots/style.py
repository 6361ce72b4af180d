"""How a bot plays, in figures."""

from collections.abc import Sequence
from typing import NamedTuple

from app.rules import Exchange, Round, Seat, Sell, score
from app.rules.cards import SMALLEST_SALE


class Style(NamedTuple):
    """The first is for a sale, and the others for a round."""

    sale_size: float
    large_sales: float
    precious_sold: float
    exchanges: float
    camel_token: float

    def __str__(self) -> str:
        return (
            f"{self.sale_size:.2f} cards a sale; in a round {self.large_sales:.2f} sales of four or more, "
            f"{self.precious_sold:.1f} precious cards sold, {self.exchanges:.1f} exchanges, "
            f"and the camel token in {self.camel_token:.0%}"
        )


def style_of(played: Sequence[tuple[Round, Seat]]) -> Style:
    """From finished rounds, each with the seat that the bot had."""
    moves = [move for round, seat in played for move in round.moves[seat != round.deal.first :: 2]]
    sales = [move for move in moves if isinstance(move, Sell)]
    precious = [good for good, smallest in SMALLEST_SALE.items() if smallest > 1]
    totals = (
        sum(sale.count >= 4 for sale in sales),
        sum(sale.count for sale in sales if sale.good in precious),
        sum(isinstance(move, Exchange) for move in moves),
        sum(score(round).camel_token == seat for round, seat in played),
    )
    return Style(
        sum(sale.count for sale in sales) / max(len(sales), 1), *(each / len(played) for each in totals)
    )
