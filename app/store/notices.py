"""Telling other processes what changed. A notice can be lost; the listener then says so, and all is re-read."""

import json
import logging
import threading
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, Final

from sqlalchemy import Connection, Engine, bindparam, func, select

from app.store.engines import cause

Notice = Sequence[Any]
"""A kind, then its arguments: ids and small numbers only."""

log = logging.getLogger(__name__)

_CHANNEL: Final = "jaipur"
_NOTIFY: Final = select(func.pg_notify(_CHANNEL, bindparam("payload")))
_PER_PAYLOAD: Final = 80
"""Keeps a payload under PostgreSQL's 8,000 bytes."""


def send(connection: Connection, sender: str, notices: Sequence[Notice]) -> None:
    """Delivered if and when the transaction commits."""
    if connection.dialect.name == "postgresql":
        rest = iter(notices)
        while chunk := list(islice(rest, _PER_PAYLOAD)):
            connection.execute(_NOTIFY, {"payload": sender + json.dumps(chunk, separators=(",", ":"))})


class Listener(threading.Thread):
    """Calls `heard(sender, notices)`, and `missed()` each time that it starts to listen, from its own thread."""

    def __init__(
        self, engine: Engine, own: str, heard: Callable[[str, list[Notice]], None], missed: Callable[[], None]
    ) -> None:
        super().__init__(name="listener", daemon=True)
        self._engine, self._own, self._heard, self._missed = engine, own, heard, missed
        self.stopping = threading.Event()

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                with self._engine.connect() as connection:
                    try:
                        self._listen(connection)
                    finally:
                        connection.invalidate()  # never back into the pool, still listening
            except Exception as error:
                log.debug("not listening", extra={"cause": cause(error)})
                self.stopping.wait(0.25)

    def _listen(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"LISTEN {_CHANNEL}")
        self._missed()
        driver: Any = connection.connection.driver_connection
        while not self.stopping.is_set():
            for notify in driver.notifies(timeout=0.5):
                sender, bracket, rest = notify.payload.partition("[")
                if sender != self._own:
                    self._heard(sender, json.loads(bracket + rest))


def data_version(connection: Connection) -> int:
    """SQLite has no notices, but this changes when another connection commits: an operator's command."""
    return int(connection.exec_driver_sql("PRAGMA data_version").scalar_one())
