"""What a run has measured, and its tables in Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from statistics import median

Rows = dict[str, dict[str, list[float]]]
"""One scenario: by contender or size, then by figure, the value in each repeat."""


def record(rows: Rows, row: str, figures: Mapping[str, float]) -> None:
    for name, value in figures.items():
        rows.setdefault(row, {}).setdefault(name, []).append(value)


def latencies(seconds: Sequence[float]) -> dict[str, float]:
    ordered = sorted(seconds)
    shares = {"p50 ms": 0.5, "p99 ms": 0.99, "worst ms": 1}
    return {name: ordered[ceil(share * len(ordered)) - 1] * 1000 for name, share in shares.items()}


def spread(values: Sequence[float], unit: str = "") -> str:
    """The median, and the range if there is one."""
    low, middle, high = (_number(each(values)) for each in (min, median, max))
    return f"{middle}{unit}" if low == high else f"{middle}{unit} ({low}–{high})"


def tabulate(rows: Rows) -> str:
    names = list(dict.fromkeys(name for figures in rows.values() for name in figures))
    cells = [
        [row, *(spread(figures[name]) if name in figures else "" for name in names)]
        for row, figures in rows.items()
    ]
    return markdown(["", *names], cells)


def markdown(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, *rows]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
