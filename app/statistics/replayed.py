"""The figures of matches that an earlier release finished. Each is replayed, so this runs in a worker."""

from collections.abc import Mapping

from app.play.queries.results import figures_json
from app.play.stored_events import StoredRoom, restored


def figures_of_stored(rooms: Mapping[str, StoredRoom]) -> dict[str, str]:
    """A damaged match still counts as won or lost, with no rounds."""
    figures = {}
    for id, stored in rooms.items():
        try:
            figures[id] = figures_json(restored(id, stored).room)
        except ValueError:
            figures[id] = "[{},{}]"
    return figures
