"""Making a tournament, entering and leaving it, and what becomes of entries when players merge or are forgotten."""

from collections.abc import Sequence
from typing import Any, Final

from sqlalchemy import Connection, Row, delete, exists, func, insert, or_, select, update

from app.base.refusals import Refusal
from app.friends.queries import has_blocked
from app.play.stored_events import options_from
from app.store.tables import entrants, pairings, players, tournaments
from app.store.turns import take_turns
from app.tournaments.queries.reading import load_to_change
from app.tournaments.queries.rounds import change, set_state

_IN_THE_FIELD: Final = or_(
    entrants.c.state == "in",
    exists().where(
        pairings.c.tournament_id == entrants.c.tournament_id,
        or_(pairings.c.one == entrants.c.number, pairings.c.two == entrants.c.number),
    ),
)


def create(connection: Connection, organiser: str, row: dict[str, object], most: int | None) -> None:
    take_turns(connection, "identity")
    _living(connection, organiser)
    own = select(func.count()).where(tournaments.c.organiser == organiser, tournaments.c.status != "finished")
    if most and (connection.scalar(own) or 0) >= most:
        raise Refusal("too_many_tournaments")
    fresh = {"version": 1, "status": "open", "round": 0, "entered": 0}
    connection.execute(insert(tournaments), {**row, **fresh, "organiser": organiser})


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
        change(connection, id)
    elif len(tournament.field) >= most:
        raise Refusal("tournament_full")
    else:
        number = tournament.entered + 1
        row = {"tournament_id": id, "number": number, "player_id": player.id, "late": tournament.round > 0}
        connection.execute(insert(entrants), {**row, "state": "in"})
        change(connection, id, entered=number)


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
    """An entry that was removed before it played does not count: it is how an organiser mends a double entry."""
    first, second = (
        set(
            connection.scalars(
                select(entrants.c.tournament_id).where(entrants.c.player_id == each, _IN_THE_FIELD)
            )
        )
        for each in (one, other)
    )
    return bool(first & second)


def in_a_rated(connection: Connection, who: Sequence[str]) -> bool:
    entered = select(tournaments.c.options).join_from(entrants, tournaments)
    live = entered.where(
        entrants.c.player_id.in_(who), entrants.c.state == "in", tournaments.c.status != "finished"
    )
    return any(options_from(options).rated for options in connection.scalars(live))


def merge(connection: Connection, old: str, new: str) -> None:
    _touch(connection, (old, new))
    for idle, kept in ((old, new), (new, old)):
        shared = connection.scalars(
            select(entrants.c.tournament_id).where(entrants.c.player_id == kept)
        ).all()
        twin = entrants.c.player_id == idle, entrants.c.tournament_id.in_(shared)
        connection.execute(delete(entrants).where(*twin, ~_IN_THE_FIELD))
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
