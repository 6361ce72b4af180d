"""The four kinds of move, their JSON form, and the reasons for refusing one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Final, Literal, assert_never

from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from app.rules.cards import Card, in_order


@dataclass(frozen=True, slots=True)
class Take:
    good: Card


@dataclass(frozen=True, slots=True)
class Camels:
    pass


@dataclass(frozen=True, slots=True)
class Exchange:
    """Both sides are kept sorted, so that equal exchanges compare equal."""

    take: tuple[Card, ...]
    give: tuple[Card, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "take", in_order(self.take))
        object.__setattr__(self, "give", in_order(self.give))


@dataclass(frozen=True, slots=True)
class Sell:
    good: Card
    count: int


Move = Take | Camels | Exchange | Sell


class TakeMove(TypedDict):
    kind: Literal["take"]
    good: Card


class CamelsMove(TypedDict):
    kind: Literal["camels"]


class ExchangeMove(TypedDict):
    kind: Literal["exchange"]
    take: Annotated[list[Card], Field(max_length=55)]
    give: Annotated[list[Card], Field(max_length=55)]


class SellMove(TypedDict):
    kind: Literal["sell"]
    good: Card
    count: StrictInt


MoveJson = Annotated[TakeMove | CamelsMove | ExchangeMove | SellMove, Field(discriminator="kind")]
"""Well-formed, which is not yet legal: selling a camel is refused by the rules, with their reason."""


def move_from(move: MoveJson) -> Move:
    if move["kind"] == "take":
        return Take(move["good"])
    if move["kind"] == "sell":
        return Sell(move["good"], move["count"])
    if move["kind"] == "exchange":
        return Exchange(tuple(move["take"]), tuple(move["give"]))
    return Camels()


def move_json(move: Move) -> MoveJson:
    match move:
        case Take():
            return {"kind": "take", "good": move.good}
        case Sell():
            return {"kind": "sell", "good": move.good, "count": move.count}
        case Exchange():
            return {"kind": "exchange", "take": list(move.take), "give": list(move.give)}
        case Camels():
            return {"kind": "camels"}
        case _:
            assert_never(move)


REASONS: Final[Mapping[str, str]] = {
    "round_over": "This round is over.",
    "hand_full": "You already hold seven cards. Sell, exchange or take the camels.",
    "not_in_market": "The market does not have those cards.",
    "not_in_hand": "You do not hold those cards.",
    "single_camel": "Camels are taken all together, never one at a time.",
    "no_camels": "There are no camels in the market.",
    "exchange_too_small": "An exchange takes at least two cards.",
    "exchange_uneven": "Give as many cards as you take.",
    "exchange_takes_camel": "Camels can be given in an exchange, but not taken.",
    "exchange_same_good": "The same good cannot be both taken and given.",
    "exchange_overfills_hand": "That exchange would leave you with more than seven cards.",
    "herd_too_small": "You do not have that many camels.",
    "camel_not_for_sale": "Camels cannot be sold.",
    "sale_empty": "Sell at least one card.",
    "sale_too_small": "Diamonds, gold and silver sell in twos or more.",
}


class IllegalMove(Exception):
    """A well-formed move that the rules forbid here. `code` is a key of `REASONS`."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code

    def __str__(self) -> str:
        return REASONS[self.code]
