"""Which puzzles a player has answered."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import Connection, delete, select, text
from typing_extensions import TypedDict

from app.store.tables import players, puzzle_answers

# Both databases take this, though SQLAlchemy has a form of it for each.
_NOTE: Final = text(
    "INSERT INTO puzzle_answers (player_id, number, solved) VALUES (:player_id, :number, :solved) "
    "ON CONFLICT (player_id, number) DO UPDATE SET solved = puzzle_answers.solved OR excluded.solved"
)


class Answered(TypedDict):
    """A puzzle is `missed` until an answer to it is right, and `solved` from then on."""

    solved: list[int]
    missed: list[int]


def note(connection: Connection, player: str, number: int, solved: bool) -> bool:
    """Returns False, having stored nothing, for a player who has just been forgotten or merged."""
    if not connection.scalar(select(players.c.name).where(players.c.id == player).with_for_update(read=True)):
        return False
    connection.execute(_NOTE, {"player_id": player, "number": number, "solved": solved})
    return True


def answered(connection: Connection, who: Sequence[str]) -> Answered:
    rows = connection.execute(select(puzzle_answers).where(puzzle_answers.c.player_id.in_(who))).all()
    solved = {row.number for row in rows if row.solved}
    return {"solved": sorted(solved), "missed": sorted({row.number for row in rows} - solved)}


def merge(connection: Connection, old: str, new: str) -> None:
    rows = connection.execute(select(puzzle_answers).where(puzzle_answers.c.player_id == old)).all()
    if rows:
        connection.execute(_NOTE, [row._asdict() | {"player_id": new} for row in rows])
        forget(connection, (old,))


def forget(connection: Connection, who: Sequence[str]) -> None:
    connection.execute(delete(puzzle_answers).where(puzzle_answers.c.player_id.in_(who)))
