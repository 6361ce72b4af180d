"""`jaipur`, changed in one way only: every round is dealt alike, so that moves can be chosen in advance."""

import os
from random import Random
from typing import Final

from fastapi import FastAPI

from app.cli import main
from app.play.dealers import Shuffler
from app.rules import Deal, Seat, shuffled

DEAL: Final = shuffled(0, Random(7))


class OneShuffle(Shuffler):
    def deal(self, first: Seat) -> Deal:
        super().deal(first)  # a real shuffle is still paid for
        return DEAL._replace(first=first)


def create_app() -> FastAPI:
    from app.web.application import create_app

    return create_app(dealer=OneShuffle())


if __name__ == "__main__":
    print(f"pid {os.getpid()}", flush=True)
    main(prog_name="jaipur", obj="benchmarks.launcher:create_app")
