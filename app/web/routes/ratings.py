"""Routes for ratings. A player's own is in their profile."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from app.ratings.book import Leaderboards
from app.ratings.queries import RatingChange
from app.web.access import ThisBackend
from app.web.problems import READ_ROOM, refusals

router = APIRouter(prefix="/api", tags=["ratings"])


class RatingChanges(TypedDict):
    """By seat. Each is null until a rated match has been won, and for a player who has been forgotten."""

    changes: list[RatingChange | None]


@router.get("/leaderboards", responses=refusals())
async def leaderboards(backend: ThisBackend) -> Leaderboards:
    """Settled ratings of those who have played lately, and against several opponents."""
    return await backend.ratings.leaderboards()


@router.get("/rooms/{id}/ratings", responses=refusals(*READ_ROOM))
async def rating_changes(id: str, backend: ThisBackend) -> RatingChanges:
    return {"changes": await backend.ratings.changes_in(id)}
