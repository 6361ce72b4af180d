"""Running many tables at once, and timing them undisturbed."""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import TypeVar

import click

T = TypeVar("T")


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[object]], at_once: int = 100) -> None:
    """The first failure ends the rest, and is raised."""
    waiting = iter(items)

    async def take_turns() -> None:
        for item in waiting:
            await work(item)

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(at_once):
                group.create_task(take_turns())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def sleep_until(moment: float) -> None:
    await asyncio.sleep(max(0, moment - perf_counter()))


@contextmanager
def no_collections() -> Iterator[None]:
    """A pause of the load's own garbage collector would be taken for the server's latency."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def progress(text: str) -> None:
    click.echo(text, err=True)
