"""`jaipur`, changed in one way only: every round is dealt alike, so that moves can be chosen in advance."""

import os
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Any, Final

from fastapi import FastAPI

from app.cli import main

SEED: Final = 7


class OneShuffle(SystemRandom):
    def sample(self, population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
        super().sample(population, k)  # a real shuffle is still paid for
        return Random(SEED).sample(population, k)


def create_app() -> FastAPI:
    from app.web.application import create_app

    return create_app(chance=OneShuffle())


if __name__ == "__main__":
    print(f"pid {os.getpid()}", flush=True)
    main(prog_name="jaipur", obj="benchmarks.launcher:create_app")
