"""The rules of Jaipur as immutable values and pure functions: no I/O, no clock, no randomness."""

from app.rules.cards import CARDS, GOODS, Card, Deal, Good, Seat, other, shuffled
from app.rules.legal import legal_moves
from app.rules.match import Match
from app.rules.moves import Camels, Exchange, IllegalMove, Move, MoveJson, Sell, Take, move_from, move_json
from app.rules.play import play
from app.rules.record import BadRecord, Record, read_record, replay, write_record
from app.rules.round import DeckEnd, Round, Trader, start_round
from app.rules.scoring import Score, score

__all__ = [
    "CARDS",
    "GOODS",
    "BadRecord",
    "Camels",
    "Card",
    "Deal",
    "DeckEnd",
    "Exchange",
    "Good",
    "IllegalMove",
    "Match",
    "Move",
    "MoveJson",
    "Record",
    "Round",
    "Score",
    "Seat",
    "Sell",
    "Take",
    "Trader",
    "legal_moves",
    "move_from",
    "move_json",
    "other",
    "play",
    "read_record",
    "replay",
    "score",
    "shuffled",
    "start_round",
    "write_record",
]
