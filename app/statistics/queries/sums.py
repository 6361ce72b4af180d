"""Adding results to each player's sums, and reading those."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Final, Literal

import orjson
from sqlalchemy import Connection, delete, exists, insert, select, update

from app.base.clock import day_of
from app.base.refusals import Refusal
from app.store.tables import players, results, statistics
from app.store.turns import take_turns

Span = Literal["all", "month", "day"]
Sums = defaultdict[tuple[str, str, str], Counter[str]]
"""By player, span and start."""

AT_ONCE: Final = 20
_UNSUMMED: Final = (
    select(results.c.room_id, results.c.figures)
    .where(results.c.unsummed.is_not(None))
    .order_by(results.c.unsummed.desc())
    .limit(AT_ONCE)
)


def unsummed(connection: Connection) -> dict[str, str | None]:
    """The newest few, each with its figures if it has any yet."""
    return {row.room_id: row.figures for row in connection.execute(_UNSUMMED)}


def add_results(connection: Connection, figures: Mapping[str, str]) -> None:
    """Those that another process has added meanwhile are left out, and so are forgotten players."""
    take_turns(connection, "identity")
    due = connection.execute(
        select(results).where(results.c.room_id.in_(figures), results.c.unsummed.is_not(None))
    ).all()
    seated = {player for result in due for player in (result.host, result.guest) if player}
    living = {*connection.scalars(select(players.c.id).where(players.c.id.in_(seated), players.c.name != ""))}
    sums: Sums = defaultdict(Counter)
    for result in due:
        day, own = day_of(result.at), results.c.room_id == result.room_id
        connection.execute(update(results).where(own).values(unsummed=None, figures=figures[result.room_id]))
        for seat, earned in enumerate(orjson.loads(figures[result.room_id])):
            if (player := (result.host, result.guest)[seat]) in living:
                for span, start in (("all", ""), ("month", day[:7]), ("day", day)):
                    sums[player, span, start].update(
                        earned, **{"won" if seat == result.winner else "lost": 1}
                    )
    _add(connection, sums)


def latest(
    connection: Connection, who: Sequence[str], span: Span, limit: int | None
) -> dict[str, Counter[str]]:
    """By start, the oldest first."""
    found = defaultdict[str, Counter[str]](Counter)
    for player in who:
        query = select(statistics).where(statistics.c.player_id == player, statistics.c.span == span)
        for row in connection.execute(query.order_by(statistics.c.start.desc()).limit(limit)):
            found[row.start].update(orjson.loads(row.figures))
    return dict(sorted(found.items())[-limit if limit else 0 :])


def is_public(connection: Connection, player: str) -> bool:
    shown = players.c.id == player, players.c.shows_statistics, players.c.handle.is_not(None)
    return bool(connection.scalar(select(exists().where(*shown))))


def shown_by(connection: Connection, handle: str) -> str:
    """The player of that handle. Raises `Refusal` unless they show their statistics."""
    if not (row := connection.execute(select(players).where(players.c.handle_key == handle.lower())).first()):
        raise Refusal("player_not_found")
    if not row.shows_statistics:
        raise Refusal("statistics_private")
    return str(row.id)


def make_public(connection: Connection, player: str, public: bool) -> None:
    own = update(players).where(players.c.id == player).values(shows_statistics=public)
    if not connection.execute(own.where(players.c.handle.is_not(None)) if public else own).rowcount:
        raise Refusal("no_handle")


def merge(connection: Connection, old: str, new: str) -> None:
    sums: Sums = defaultdict(Counter)
    for row in connection.execute(select(statistics).where(statistics.c.player_id == old)):
        sums[new, row.span, row.start].update(orjson.loads(row.figures))
    forget(connection, (old,))
    _add(connection, sums)


def forget(connection: Connection, who: Sequence[str]) -> None:
    connection.execute(delete(statistics).where(statistics.c.player_id.in_(who)))


def _add(connection: Connection, sums: Sums) -> None:
    for (player, span, start), more in sums.items():
        key = statistics.c.player_id == player, statistics.c.span == span, statistics.c.start == start
        if stored := connection.scalar(select(statistics.c.figures).where(*key)):
            more.update(orjson.loads(stored))
        write = (
            update(statistics).where(*key)
            if stored
            else insert(statistics).values(player_id=player, span=span, start=start)
        )
        connection.execute(write.values(figures=orjson.dumps(more).decode()))
