"""The service's heartbeat, from which its downtime is known."""

from sqlalchemy import Connection, case, select, update

from app.store.tables import service


def beat(connection: Connection, now: int, longest_gap: int) -> tuple[int, int]:
    """Count a longer silence of all processes as downtime. Returns the last beat and the downtime so far."""
    gap = now - service.c.beat_at
    connection.execute(
        update(service).values(
            downtime=service.c.downtime + case((gap > longest_gap, gap), else_=0),
            beat_at=service.c.beat_at + case((gap > 0, gap), else_=0),
        )
    )
    return last_beat(connection)


def last_beat(connection: Connection) -> tuple[int, int]:
    beat_at, downtime = connection.execute(select(service.c.beat_at, service.c.downtime)).one()
    return beat_at, downtime


def take_turns(connection: Connection) -> None:
    """Lock the one row that all processes share, until this transaction ends."""
    connection.execute(select(service.c.id).with_for_update())
