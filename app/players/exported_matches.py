"""Stored matches, as the JSON of an export. Each is replayed, which takes milliseconds, so this runs in a worker."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import orjson

from app.play.stored_events import StoredRoom, restored
from app.room.state import Players
from app.room.views import record_view


class Batch(NamedTuple):
    rooms: Mapping[str, StoredRoom]
    messages: Mapping[str, Sequence[object]]


def as_json(batch: Batch, own: Players, today: str) -> bytes:
    """`ExportedMatch`es, with commas between."""
    matches: list[dict[str, object]] = []
    for id, stored in batch.rooms.items():
        try:
            room, names = restored(id, stored)
        except ValueError:
            matches.append({"id": id, "you": None, "record": None, "messages": []})
        else:
            said = batch.messages.get(id, [])
            matches.append(
                {
                    "id": id,
                    "you": room.seat_of(own),
                    "record": record_view(room, names, today),
                    "messages": said,
                }
            )
    return orjson.dumps(matches)[1:-1]
