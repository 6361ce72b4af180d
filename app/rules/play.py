"""What each move does to a round."""

from typing import Final, assert_never

from app.rules.cards import GOODS, HAND_LIMIT, RANK, SMALLEST_SALE, Card, in_order, other, without
from app.rules.moves import Camels, Exchange, IllegalMove, Move, Sell, Take
from app.rules.round import Bonus, Market, Round, RoundEnd, Trader

EMPTY_STACKS_TO_END: Final = 3
EXCHANGES_TO_STALL: Final = 40


def play(round: Round, move: Move) -> Round:
    """The round after the seat in turn plays `move`. Raises `IllegalMove`."""
    if round.end:
        raise IllegalMove("round_over")
    trader = round.traders[round.turn]
    match move:
        case Take():
            return _take(round, trader, move)
        case Sell():
            return _sell(round, trader, move)
        case Exchange():
            return _exchange(round, trader, move)
        case Camels():
            return _take_camels(round, trader, move)
        case _:
            assert_never(move)


def _take(round: Round, trader: Trader, move: Take) -> Round:
    good = move.good
    if good == "camel":
        raise IllegalMove("single_camel")
    if good not in round.market:
        raise IllegalMove("not_in_market")
    if len(trader.hand) >= HAND_LIMIT:
        raise IllegalMove("hand_full")
    hand, known = in_order((*trader.hand, good)), in_order((*trader.known, good))
    return _refill(round, move, Trader(hand, trader.herd, known, trader.goods, trader.bonus), (good,))


def _take_camels(round: Round, trader: Trader, move: Camels) -> Round:
    camels = tuple(card for card in round.market if card == "camel")
    if not camels:
        raise IllegalMove("no_camels")
    return _refill(round, move, trader._replace(herd=trader.herd + len(camels)), camels)


def _refill(round: Round, move: Move, trader: Trader, taken: tuple[Card, ...]) -> Round:
    drawn, deck = round.deck[: len(taken)], round.deck[len(taken) :]
    ran_out = len(drawn) < len(taken) or (round.deck_end == "empty" and not deck)
    return _passed(round, move, trader, _swap(round.market, taken, drawn), deck, "deck" if ran_out else None)


def _exchange(round: Round, trader: Trader, move: Exchange) -> Round:
    take, give = move.take, move.give
    camels = give.count("camel")
    hand = without(trader.hand, give)
    if "camel" in take:
        raise IllegalMove("exchange_takes_camel")
    if len(take) < 2:
        raise IllegalMove("exchange_too_small")
    if len(take) != len(give):
        raise IllegalMove("exchange_uneven")
    if not set(take).isdisjoint(give):
        raise IllegalMove("exchange_same_good")
    if any(take.count(good) > round.market.count(good) for good in take):
        raise IllegalMove("not_in_market")
    if camels > trader.herd:
        raise IllegalMove("herd_too_small")
    if len(trader.hand) - len(hand) < len(give) - camels:
        raise IllegalMove("not_in_hand")
    if len(hand) + len(take) > HAND_LIMIT:
        raise IllegalMove("exchange_overfills_hand")
    known = in_order(without(trader.known, give) + take)
    trader = Trader(in_order(hand + take), trader.herd - camels, known, trader.goods, trader.bonus)
    stalled = round.exchanges + 1 >= EXCHANGES_TO_STALL
    market = _swap(round.market, take, give)
    return _passed(round, move, trader, market, round.deck, "stalled" if stalled else None)


def _sell(round: Round, trader: Trader, move: Sell) -> Round:
    """Pay from the top of the stack. The bonus follows the cards sold, not the tokens left."""
    good, count = move.good, move.count
    if good == "camel":
        raise IllegalMove("camel_not_for_sale")
    if count < 1:
        raise IllegalMove("sale_empty")
    if count > trader.hand.count(good):
        raise IllegalMove("not_in_hand")
    if count < SMALLEST_SALE[good]:
        raise IllegalMove("sale_too_small")
    goods, bonus = trader.goods + round.tokens(good)[:count], trader.bonus
    piles, discards = list(round.bonus), list(round.discards)
    discards[RANK[good]] += count
    size = min(count, 5)
    if size >= 3 and (pile := piles[size - 3]):
        bonus += (Bonus(size, pile[0]),)
        piles[size - 3] = pile[1:]
    sold = (good,) * count
    trader = Trader(without(trader.hand, sold), trader.herd, without(trader.known, sold), goods, bonus)
    round = round._replace(bonus=tuple(piles), discards=tuple(discards))
    ran_out = not round.tokens(good) and sum(not round.tokens(g) for g in GOODS) >= EMPTY_STACKS_TO_END
    return _passed(round, move, trader, round.market, round.deck, "tokens" if ran_out else None)


def _swap(market: Market, leaving: tuple[Card, ...], arriving: tuple[Card, ...]) -> Market:
    """New cards take the slots that were left, from the left; the others do not move."""
    slots = list(market)
    for card in leaving:
        slots[slots.index(card)] = None
    for card in arriving:
        slots[slots.index(None)] = card
    return tuple(slots)


def _passed(
    round: Round, move: Move, trader: Trader, market: Market, deck: tuple[Card, ...], end: RoundEnd | None
) -> Round:
    return Round(
        round.deal,
        round.deck_end,
        other(round.turn),
        (round.traders[0], trader) if round.turn else (trader, round.traders[1]),
        market,
        deck,
        round.bonus,
        round.discards,
        (*round.moves, move),
        round.exchanges + 1 if isinstance(move, Exchange) else 0,
        end,
        round.head_start,
    )
