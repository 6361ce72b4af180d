import json
from hashlib import sha256

import pytest

from app.rules import BadRecord, read_record, replay, write_record
from tests.support.deals import played_match

SALTS = ("0a" * 32, None, "1b" * 32)


@pytest.fixture
def record():
    return write_record(["A", "B"], played_match(1, seals_to_win=3).rounds[:3], salts=SALTS)


def opened(record):
    return replay(read_record(json.dumps(record).encode()))


def test_a_commitment_is_the_hash_of_the_salt_and_the_records_own_lists(record):
    first, unsealed, _ = record["rounds"]
    lists = [first["cards"], *first["bonus"].values()]
    text = f"{SALTS[0]}:" + ":".join(",".join(map(str, each)) for each in lists)
    assert (first["commitment"], first["salt"]) == (sha256(text.encode()).hexdigest(), SALTS[0])
    assert (record["version"], unsealed.keys()) == (1, {"first", "cards", "bonus", "moves"})


@pytest.mark.parametrize(
    "tamper",
    [
        lambda round: round["cards"].append(round["cards"].pop(40)),
        lambda round: round["bonus"]["5"].append(round["bonus"]["5"].pop(0)),
        lambda round: round.update(salt="2c" * 32),
        lambda round: round.pop("salt"),
        lambda round: round.pop("commitment"),
    ],
)
def test_a_round_that_breaks_its_commitment_is_named(tamper):
    record = write_record(["A", "B"], played_match(1).rounds, salts=SALTS[::2])
    assert opened(record)
    tamper(record["rounds"][1])
    with pytest.raises(BadRecord, match=r"^round 2: .*commitment") as bad:
        opened(record)
    assert bad.value.cause == "bad_commitment"
