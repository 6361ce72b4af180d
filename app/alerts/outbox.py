"""Telling a player who is not looking that a room wants them. A move only leaves a note; it never waits."""

import time
from asyncio import sleep, wait_for
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Final, Literal
from weakref import WeakValueDictionary

import orjson

from app.alerts import queries
from app.alerts.push import Pusher
from app.alerts.queries import Subscription
from app.base import metrics
from app.base.refusals import Refusal
from app.base.text import as_shown
from app.live.presence import Presence
from app.room.events import (
    CallOffSet,
    Dealt,
    Declined,
    Event,
    Joined,
    Moved,
    Opened,
    RematchAsked,
    Stopped,
    TakebackAsked,
    TakebackDropped,
)
from app.room.state import BOT, NamedRoom, Room
from app.rules import Seat, other
from app.rules.cards import SEATS
from app.store.database import Database
from app.workers.tasks import Tasks

Kind = Literal[
    "turn", "joined", "finished", "rematch", "challenge", "declined", "takeback", "call_off", "table"
]

_MOST_IN_FLIGHT: Final = 500
_MOST_NOTED: Final = 10_000
_ARRIVAL_SECONDS: Final = 4
_PAUSES_SECONDS: Final = (2, 20)
_LONGEST_WAIT_SECONDS: Final = 600


@dataclass(frozen=True, eq=False)
class Alert:
    kind: Kind
    player: str
    opponent: str
    not_before: float


class Outbox:
    def __init__(self, database: Database, presence: Presence, pusher: Pusher) -> None:
        self._database, self._presence, self._pusher = database, presence, pusher
        self._noted: dict[tuple[str, Seat], Alert] = {}
        self._newest = WeakValueDictionary[tuple[str, Seat], Alert]()
        """Of those on their way: one that a later change has made untrue is not tried again."""
        self._deliveries = Tasks()

    def after_commit(self, state: NamedRoom, events: Sequence[Event]) -> None:
        room = state.room
        for seat in SEATS if len(room.concerned) == 2 and not room.options.one_device else ():
            self._noted.pop((room.id, seat), None)
            if self._deliveries:
                self._newest.pop((room.id, seat), None)
            if not self._presence.looking(room.id, seat) and (kind := _kind(room, events, seat)):
                # Whoever completed a rematch is on the way to the new room.
                self._note(
                    state, seat, kind, _ARRIVAL_SECONDS if room.match and isinstance(events[0], Opened) else 0
                )

    def went_dark(self, state: NamedRoom, seat: Seat) -> None:
        """A socket that counted as looking turned out to be dead, so its player may have missed their turn."""
        if state.room.turn == seat and not state.room.options.one_device:
            self._note(state, seat, "turn", 0)

    async def send_noted(self) -> None:
        now = time.monotonic()
        if not (due := {key: alert for key, alert in self._noted.items() if alert.not_before <= now}):
            return
        found = await self._database.read(queries.of_players, [alert.player for alert in due.values()])
        for (room_id, seat), alert in due.items():
            if self._noted.get((room_id, seat)) is alert:
                self._newest[room_id, seat] = self._noted.pop((room_id, seat))
                for subscription in found.get(alert.player, ()):
                    if len(self._deliveries) < _MOST_IN_FLIGHT:
                        self._deliveries.start(self._deliver(room_id, seat, alert, subscription))
                    else:
                        metrics.PUSHES.labels("dropped").inc()

    async def stop(self) -> None:
        """The last notes get a moment to go out."""
        with suppress(Refusal, TimeoutError):
            await wait_for(self.send_noted(), 0.2)
        await self._deliveries.stop(grace=0.7)
        await self._pusher.close()

    def _note(self, state: NamedRoom, seat: Seat, kind: Kind, delay: float) -> None:
        names = (*state.names.seated, state.names.invited or "")
        player, opponent = (
            state.room.concerned[seat],
            as_shown(names[other(seat)], state.names.bots[other(seat)]),
        )
        if player != BOT and len(self._noted) < _MOST_NOTED:
            self._noted[state.room.id, seat] = Alert(kind, player, opponent, time.monotonic() + delay)

    async def _deliver(self, room_id: str, seat: Seat, alert: Alert, to: Subscription) -> None:
        payload = orjson.dumps(
            {"room": room_id, "kind": alert.kind, "opponent": alert.opponent, "language": to.language}
        )
        for pause in (*_PAUSES_SECONDS, None):
            if self._presence.looking(room_id, seat) or self._newest.get((room_id, seat)) is not alert:
                return
            status, retry_after = await self._pusher.send(to, payload, room_id)
            gone = status in (404, 410)
            metrics.PUSHES.labels("gone" if gone else "sent" if status and status < 300 else "failed").inc()
            if gone:
                await self._database.write(partial(queries.remove_endpoint, endpoint=to.endpoint))
            if (
                pause is None
                or retry_after > _LONGEST_WAIT_SECONDS
                or (status and status < 500 and status != 429)
            ):
                return
            await sleep(max(pause, retry_after))


def _kind(room: Room, events: Sequence[Event], seat: Seat) -> Kind | None:
    """What `seat` should hear of these events; nothing of its own doing."""
    match events:
        case [RematchAsked(asker)]:
            return "rematch" if seat != asker else None
        case [TakebackAsked(asker)]:
            return "takeback" if seat != asker else None
        case [CallOffSet(due)]:
            return "call_off" if due is not None and seat == room.turn else None
        case [TakebackDropped()]:
            return None
        case [Opened()]:
            return "challenge" if seat == 1 else None
        case [Declined()]:
            return "declined" if seat == 0 else None
        case [Stopped(cause=cause)] if (
            not room.match or cause == "day_over"
        ):  # midnight is no time for an alert
            return None
        case [Opened(), *_] if room.options.tournament:
            return "table"
        case [Opened(), *_]:
            return None if room.options.bot else "turn" if room.turn == seat else "joined"
        case [Joined(), Dealt()]:
            return "joined" if seat == 0 else None
        case [Stopped("resignation", winner)]:
            return "finished" if seat == winner else None
        case [Stopped()]:
            return "finished"
        case [Moved()] if room.match and room.turn is None:
            return "finished" if seat == room.match.round.turn else None
    return "turn" if room.turn == seat else None
