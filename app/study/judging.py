"""The measurements of a review and a hint: who stands better, what a move cost, and why."""

import numpy as np

from app.bots import positions as at
from app.bots.choices import Choices, legal
from app.bots.network import load
from app.bots.positions import Positions
from app.bots.reading import move_of, read_position
from app.bots.search import foresee, imagine, reach, search, trial
from app.room.views import round_view
from app.rules import Move, Round, move_json, score
from app.rules.play import EXCHANGES_TO_STALL
from app.study.lines import lines
from app.study.reasons import reason
from app.study.verdicts import Reason, Verdict

CHANCE_DEALS = 96
CHANCE_PLIES = (4, 5)  # one ends on each seat's judgement, so the graph does not zigzag with the turn
COST_DEALS = 512
SOUND_DEALS = 96  # for a move that was the best, where only its chance is wanted
SMALLEST_COST = 0.005
EXPLAINED_COST = 0.02
RIVALS = 3  # the next best moves, among which a hint looks for its reason


def winning_chance(round: Round, move: Move | None = None) -> float:
    """Seat 0's chance between strong players, given both hands but not the order of deck or bonus piles.

    With `move`, it is the chance once that is played and before it is known what it turns up.
    """
    if round.end:
        winner = score(round).winner
        return 0.5 if winner is None else 1.0 - winner
    position = read_position(round_view(round, 1, None, over=True), round.turn, round.deck_end)
    # The tokens won so far are face up here: only their difference, for a tie, still matters.
    position[[at.BONUSES, at.RIVAL_BONUSES]] -= position[[at.BONUSES, at.RIVAL_BONUSES]].min()
    open_hand = position.copy()
    open_hand[at.RIVAL_KNOWN] = position[at.RIVAL_HAND]
    rng, own = np.random.default_rng(len(round.moves)), 0.0
    for plies in CHANCE_PLIES:
        samples, decks = imagine(open_hand, np.zeros(6, np.float32), CHANCE_DEALS, rng)
        samples[at.RIVAL_KNOWN] = position[at.RIVAL_KNOWN]  # the players themselves see no more than before
        if move:
            choices, moves = options_in(position)
            made = choices.only(np.full(CHANCE_DEALS, moves.index(move)))
            at.play(samples, made.taken, made.given)
        chance = float(foresee(load(), samples if move else at.turned(samples), decks, plies).chance.mean())
        own += (chance if move else 1 - chance) / len(CHANCE_PLIES)
    return 1 - own if round.turn else own


def judge_move(before: Round, played: Move) -> Verdict:
    """It reads only the view of `played`'s player."""
    position = read_position(round_view(before, 1, before.turn), before.turn, before.deck_end)
    (choices, moves), rng = options_in(position), np.random.default_rng(len(before.moves))
    best, plies = search(load(), position, choices, rng), reach(position).plies + 2
    # New deals for the verdict: those that picked the best move would flatter it.
    pair = choices.only(np.array([*dict.fromkeys((best, moves.index(played)))]))
    chances = trial(
        load(), position, pair, SOUND_DEALS if moves[best] == played else COST_DEALS, plies, rng
    ).chance
    # Both from the same deals, so a move cannot cost more than the chance that there was.
    losses = chances[0] - chances[-1]
    chance, cost = round(float(chances.mean(axis=1).max()), 3), round(float(losses.mean()), 3)
    if cost < max(SMALLEST_COST, 2 * losses.std() / COST_DEALS**0.5):
        return {"chance": chance, "cost": 0.0, "better": None, "reason": None}
    why = reason(*lines(position, pair, rng)[::-1]) if cost >= EXPLAINED_COST else None
    return {"chance": chance, "cost": cost, "better": move_json(moves[best]), "reason": why}


def reason_for(position: Positions, best: Move) -> Reason | None:
    """What `best` does better than one of the moves that come nearest to it."""
    choices, moves = options_in(position)
    order = np.argsort(-load().judge(choices.played(position)).merit, kind="stable")
    rivals = [index for index in order if moves[index] != best][:RIVALS]
    better, *others = lines(
        position, choices.only(np.array([moves.index(best), *rivals])), np.random.default_rng(0)
    )
    return next((found for worse in others if (found := reason(worse, better))), None)


def options_in(position: Positions) -> tuple[Choices, list[Move]]:
    choices = legal(position, EXCHANGES_TO_STALL)
    return choices, [move_of(choices, index) for index in range(len(choices.position))]
