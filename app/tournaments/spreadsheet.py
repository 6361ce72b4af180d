"""The standings as a CSV file that a spreadsheet opens rightly."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Final

from app.tournaments.views import Standing

_COLUMNS: Final = (
    "rank",
    "name",
    "points",
    "played",
    "opponents_points",
    "beaten_points",
    "margin",
    "handle",
    "is_bot",
    "state",
)
# After a comma or a semicolon too: a program that expects the other separator begins a cell there, quoted or not.
_FORMULA: Final = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@＝＋－＠])""")


def standings_csv(standings: Sequence[Standing], separator: str) -> bytes:
    """With a byte order mark, without which Excel does not take it for UTF-8."""
    file = io.StringIO()
    writer = csv.DictWriter(file, _COLUMNS, extrasaction="ignore", delimiter=separator)
    writer.writeheader()
    for row in standings:
        writer.writerow({**row, "name": _as_text(row["name"]), "handle": _as_text(row["handle"] or "")})
    return file.getvalue().encode("utf-8-sig")


def _as_text(typed: str) -> str:
    return _FORMULA.sub(r"\1'", typed)
