"""Making a tournament, entering and leaving it, and what becomes of entries when players merge or are forgotten."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, exists, func, insert, or_, select, update

from app.base.refusals import Refusal
from app.friends.queries import has_blocked
from app.store.tables import entrants, players, tournaments
from app.store.turns import take_turns
from app.tournaments.queries.reading import load_to_change
from app.tournaments.queries.rounds import change, set_state


def create(connection: Connection, organiser: str, row: dict[str, object], most: int | None) -> None:
    take_turns(connection, "identity")
    _living(connection, organiser)
    own = select(func.count()).where(tournaments.c.organiser == organiser, tournaments.c.status != "finished")
    if most and (connection.scalar(own) or 0) >= most:
        raise Refusal("too_many_tournaments")
    connection.execute(
        insert(tournaments), {**row, "organiser": organiser, "version": 1, "status": "open", "round": 0}
    )


def enter(connection: Connection, id: str, who: Sequence[str], most: int) -> None:
    """Or come back, with the points won before."""
    tournament = load_to_change(connection, id)
    known = next(filter(None, map(tournament.entrant_of, who)), None)
    if known and known.state == "in":
        return
    player = _living(connection, known.player if known and known.player else who[0])
    if tournament.status == "finished":
        raise Refusal("tournament_over")
    unwelcome = tournament.organiser and has_blocked(connection, tournament.organiser, player.id)
    if unwelcome or (known and known.state == "removed"):
        raise Refusal("entry_refused")
    if player.bot_since and not tournament.bots:
        raise Refusal("no_bots")
    if tournament.options.rated and not player.handle:
        raise Refusal("handle_needed")
    if known:
        set_state(connection, id, known.number, "in")
    elif len(tournament.field) >= most:
        raise Refusal("tournament_full")
    else:
        number = 1 + max((each.number for each in tournament.entrants), default=0)
        row = {"tournament_id": id, "number": number, "player_id": player.id, "late": tournament.round > 0}
        connection.execute(insert(entrants), {**row, "state": "in"})
    change(connection, id)


def withdraw(connection: Connection, id: str, who: Sequence[str]) -> str | None:
    """Returns the room in which they are playing, for them to resign."""
    tournament = load_to_change(connection, id)
    entrant = next(filter(None, map(tournament.entrant_of, who)), None)
    if not entrant or tournament.status == "finished":
        return None
    if entrant.state == "in" and not any(entrant.number in pair for pair in tournament.met):
        connection.execute(
            delete(entrants).where(entrants.c.tournament_id == id, entrants.c.number == entrant.number)
        )
    elif entrant.state == "in":
        set_state(connection, id, entrant.number, "withdrawn")
    change(connection, id)
    table = tournament.table_of(entrant.number)
    return table.room_id if table else None


def in_the_same(connection: Connection, one: str, other: str) -> bool:
    first = select(entrants.c.tournament_id).where(entrants.c.player_id == one)
    return bool(
        connection.scalar(
            select(exists().where(entrants.c.player_id == other, entrants.c.tournament_id.in_(first)))
        )
    )


def merge(connection: Connection, old: str, new: str) -> None:
    _touch(connection, (old,))
    for column in (tournaments.c.organiser, entrants.c.player_id):
        connection.execute(update(column.table).where(column == old).values({column: new}))


def forget(connection: Connection, who: Sequence[str], now: int) -> None:
    """Their results stay in the standings, without a name. What they organised goes on by itself."""
    _touch(connection, who)
    own = tournaments.c.organiser.in_(who)
    connection.execute(update(tournaments).where(own, tournaments.c.pair_at > now).values(pair_at=now))
    connection.execute(update(tournaments).where(own).values(organiser=None, by_hand=False))
    entered, unstarted = (
        entrants.c.player_id.in_(who),
        select(tournaments.c.id).where(tournaments.c.status == "open"),
    )
    connection.execute(delete(entrants).where(entered, entrants.c.tournament_id.in_(unstarted)))
    connection.execute(update(entrants).where(entered).values(player_id=None, state="withdrawn"))
    empty = ~exists().where(entrants.c.tournament_id == tournaments.c.id)
    connection.execute(delete(tournaments).where(tournaments.c.organiser.is_(None), empty))


def drop_unstarted(connection: Connection, before: int) -> None:
    take_turns(connection, "identity")
    connection.execute(
        delete(tournaments).where(tournaments.c.status == "open", tournaments.c.created_at < before)
    )


def _touch(connection: Connection, who: Sequence[str]) -> None:
    entered = select(entrants.c.tournament_id).where(entrants.c.player_id.in_(who))
    theirs = or_(tournaments.c.organiser.in_(who), tournaments.c.id.in_(entered))
    connection.execute(update(tournaments).where(theirs).values(version=tournaments.c.version + 1))


def _living(connection: Connection, player: str) -> Row[*tuple[Any, ...]]:
    row = connection.execute(select(players).where(players.c.id == player)).first()
    if not (row and row.name):  # just merged, or just forgotten
        raise Refusal("unauthorized" if row else "busy")
    return row
