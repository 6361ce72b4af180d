"""Sets of room options that between them use every one."""

CLOCK = {"seconds": 3600, "increment": 5}
BETWEEN_TWO = {"clock": CLOCK, "no_show": "abort", "takebacks": True, "head_start": [0, 10]}
ON_ONE_DEVICE = {**BETWEEN_TWO, "one_device": True}
