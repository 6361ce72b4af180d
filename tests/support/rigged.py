"""`jaipur`, with a clock and shuffles that a test steers through the JSON file named by RIG_FILE."""

import json
import os
import random
from pathlib import Path

from app.base.clock import wall_clock
from app.cli import main
from app.play.dealers import Shuffler
from app.rules.record import deal_from


def controls():
    return json.loads(Path(os.environ["RIG_FILE"]).read_text())


class RiggedDealer(Shuffler):
    def __init__(self):
        super().__init__(random.Random())
        self._rewinds = None

    def _steered(self):
        rig = controls()
        if rig["rewinds"] != self._rewinds:
            self._rewinds = rig["rewinds"]
            self._chance.seed(rig["seed"])
        return rig

    def toss(self):
        self._steered()
        return super().toss()

    def deal(self, first):
        fixed = self._steered()["deal"]
        return deal_from({**fixed, "first": first}) if fixed else super().deal(first)


def create_app():
    from app.web.application import create_app

    return create_app(lambda: wall_clock() + controls()["ahead"], RiggedDealer())


if __name__ == "__main__":
    main(prog_name="jaipur", obj="tests.support.rigged:create_app")
