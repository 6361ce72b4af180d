"""What the networks are shown of a position: only what its seat may know."""

import numpy as np

from app.bots import positions as at
from app.bots.positions import CAMEL, Counts, Flags, Floats, Positions, total

_BONUS_BY_CARDS = np.array([0, 0, 0, 2, 5] + [9] * 8, np.int16)


def _sale(positions: Positions, cards: Counts) -> Counts:
    """About what selling `cards` of each good would bring."""
    return at.proceeds(positions[at.STACK], cards) + _BONUS_BY_CARDS.take(cards)


def _flags(rows: Counts, *levels: int) -> Flags:
    """For each row and level, whether the row reaches the level."""
    reached = rows[..., None, :] >= np.array(levels, np.int16)[:, None]
    return reached.reshape(-1, rows.shape[-1])


def features(positions: Positions) -> Floats:
    """A column of inputs for each position, all of about unit size."""
    hand, known, market = positions[at.HAND], positions[at.RIVAL_KNOWN], positions[at.MARKET_GOODS]
    stack, unseen, draws = positions[at.STACK], at.unseen(positions), at.draws_left(positions)
    herds = positions[[at.HERD, at.RIVAL_HERD]]
    sizes = np.stack([total(hand), total(positions[at.RIVAL_HAND])])
    hidden = sizes - np.stack([total(positions[at.KNOWN]), total(known)])
    mine, theirs = _sale(positions, hand), _sale(positions, known)
    gaps = 5 - total(positions[at.MARKET])
    lead = at.lead(positions)
    outlook = lead + 0.7 * (total(mine) - total(theirs) - 3 * hidden[1]).astype(np.float32)
    scale = np.float32
    inputs: Floats = np.concatenate(
        [
            _flags(hand, 1, 2, 3, 4, 5),
            _flags(known, 1, 2, 3, 4),
            _flags(market, 1, 2, 3),
            _flags(stack, 1, 2, 3, 4, 5),
            _flags(stack[3:], 6, 7),
            _flags(stack[5], 8, 9),
            _flags(unseen[:CAMEL], 1, 2),
            _flags(herds, 1, 2, 3, 4, 6),
            _flags(herds[0] - herds[1], -3, -1, 0, 1, 2, 4),
            _flags(sizes, 3, 4, 5, 6, 7),
            _flags(hidden, 1, 2, 3),
            _flags(positions[at.MARKET_CAMELS], 1, 2, 3, 4, 5),
            _flags(gaps, 1, 2, 3, 4),
            _flags(draws, 1, 2, 3, 4, 5, 7, 10, 15),
            _flags((stack == 0).sum(axis=0, dtype=np.int16), 1, 2),
            (hand > positions[at.KNOWN]),
            mine * scale(0.1),
            theirs * scale(0.1),
            (_sale(positions, hand + market) - mine) * scale(0.15),
            (_sale(positions, known + market) - theirs) * scale(0.15),
            unseen * scale(0.25),
            unseen * (scale(4) / np.maximum(total(unseen), 1)),
            positions[at.PILES][:1] > 0,
            herds * scale(0.2),
            np.stack(
                [
                    draws * scale(0.05),
                    (positions[at.BONUSES] - positions[at.RIVAL_BONUSES]) * scale(0.3),
                    lead * scale(0.07),
                    np.tanh(lead * scale(0.2)),
                    outlook * scale(0.1),
                    np.tanh(outlook * scale(0.15)),
                ]
            ),
        ],
        dtype=np.float32,
    )
    return inputs
