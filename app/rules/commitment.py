"""A fingerprint of a shuffle, which can be shown before the round and checked after it."""

from hashlib import sha256

from app.rules.cards import Deal


def commitment(salt: str, deal: Deal) -> str:
    """`salt` is random and secret until the round is over, or the last few cards could be found by trying."""
    lists = (",".join(map(str, each)) for each in (deal.cards, *deal.bonus))
    return sha256(":".join((salt, *lists)).encode()).hexdigest()
