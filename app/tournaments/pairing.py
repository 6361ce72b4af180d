"""Who plays whom in the next round. A large field takes a moment, so this runs in a worker."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random
from typing import Final

from app.tournaments.state import Pairing, Tournament

Place = int | None
"""An entrant's number, or None for the bye."""
Pair = tuple[Place, Place]

# What a Swiss pair costs. Two unbalanced pairs cost more than the two steps between score groups that would mend them.
_THIRD_START: Final = 10_000_000
_SAME_NEED: Final = 1500
_POINT_APART: Final = 1000
_LOT: Final = 50
_ATTEMPTS: Final = 60


def next_round(tournament: Tournament) -> list[Pairing]:
    """Empty if the tournament is over. The same tournament gives the same answer, in any process."""
    active, scores = set(tournament.active), tournament.scores()
    if len(active) < 2 or tournament.all_paired:
        return []
    chance, swiss = Random(f"{tournament.id} {tournament.round}"), tournament.format == "swiss"
    pairs = _swiss(tournament, chance) if swiss else _round_robin(tournament)
    ranks = {number: rank for rank, number in enumerate(scores)}
    # The leaders' table comes first, and those without one last.
    pairs.sort(key=lambda pair: (not active.issuperset(pair), min(ranks[each] for each in pair if each)))
    pairings = []
    for board, (one, two) in enumerate(pairs, 1):
        assert one
        pairing = Pairing(tournament.round + 1, board, one, two)
        if two is None:
            pairing = pairing._replace(outcome="bye", winner=one if swiss else None)
        elif not active.issuperset((one, two)):
            pairing = pairing._replace(outcome="walkover", winner=one if one in active else two)
        pairings.append(pairing)
    return pairings


def _matched(costs: dict[Pair, int]) -> list[Pair]:
    """As many pairs as there can be, and of those the cheapest."""
    import rustworkx  # it loads numpy, which the server must not

    places = list(dict.fromkeys(place for pair in costs for place in pair))
    index, ceiling = {place: n for n, place in enumerate(places)}, max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[Place, int] = rustworkx.PyGraph()
    graph.add_nodes_from(places)
    graph.add_edges_from([(index[one], index[two], ceiling - cost) for (one, two), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(places[one], places[two]) for one, two in sorted(map(sorted, found))]


def _round_robin(tournament: Tournament) -> list[Pair]:
    """The first entrants go round a circle. Latecomers meet whoever is free, in extra rounds if need be."""
    circle: list[Place] = [each.number for each in tournament.field if not each.late]
    circle += [None] * (len(circle) % 2)
    due, pairs = set(tournament.unmet), list[Pair]()
    if (turn := tournament.round) < len(circle) - 1:
        ring = [*circle[turn:-1], *circle[:turn], circle[-1]]
        facing = (
            (one, two) for one, two in zip(ring[: len(ring) // 2], ring[::-1], strict=False) if one and two
        )
        pairs = [(one, two) for one, two in facing if (min(one, two), max(one, two)) in due]
    busy = {each for pair in pairs for each in pair}
    # Those with the most matches left go first, or they would be left to play them one by one.
    left = Counter(each for pair in due for each in pair)
    free: dict[Pair, int] = {
        (one, two): 2 * len(left) - left[one] - left[two]
        for one, two in sorted(due)
        if busy.isdisjoint((one, two))
    }
    pairs += _matched(free)
    busy = {each for pair in pairs for each in pair}
    # Everyone starts against every second entrant, and so in half of their matches.
    order: dict[Place, int] = {each.number: place for place, each in enumerate(tournament.field)}
    started = [(a, b) if (order[a] < order[b]) == (order[a] + order[b]) % 2 else (b, a) for a, b in pairs]
    return [*started, *((number, None) for number in tournament.active if number not in busy)]


def _swiss(tournament: Tournament, chance: Random) -> list[Pair]:
    """Empty if the entrants cannot all be paired without a repeat or a second bye."""
    points: dict[Place, int] = {number: score.points for number, score in tournament.scores().items()}
    points[None] = min(points[number] for number in tournament.active) - 1
    starts, started_last = Counter[Place](), dict[Place, bool]()
    for pairing in tournament.pairings:
        if pairing.two is not None:
            starts.update({pairing.one: 1, pairing.two: -1})
            started_last |= {pairing.one: True, pairing.two: False}

    def cost(one: Place, two: Place) -> int:
        need = min(abs(starts[one]), abs(starts[two])) * (starts[one] * starts[two] > 0)
        return _POINT_APART * (points[one] - points[two]) ** 2 + (
            _THIRD_START if need > 1 else _SAME_NEED * need
        )

    places: list[Place] = [*tournament.active, *[None] * (len(tournament.active) % 2)]
    met = tournament.met
    possible = {pair: cost(*pair) for pair in combinations(places, 2) if frozenset(pair) not in met}
    later = (
        min((tournament.rounds or 0) - tournament.round, *Counter(_ends(possible)).values(), len(places)) - 1
    )
    # In a small field, the cheapest round can leave none for later. Then the lot gets ever more of a say.
    attempts = (
        _matched(
            {pair: each + chance.randrange(_LOT * (1 + attempt) ** 2) for pair, each in possible.items()}
        )
        for attempt in range(_ATTEMPTS)
    )
    best = next(attempts)
    if 2 * len(best) < len(places):
        return []
    if not _can_go_on(places, possible, best, later, chance):
        best = next((each for each in attempts if _can_go_on(places, possible, each, later, chance)), best)

    def turn_to_start(place: Place) -> tuple[bool, int, bool, float]:
        return place is None, starts[place], started_last.get(place, False), chance.random()

    return [(one, two) for one, two in (sorted(pair, key=turn_to_start) for pair in best)]


def _can_go_on(
    places: Sequence[Place], possible: Iterable[Pair], pairs: list[Pair], rounds: int, chance: Random
) -> bool:
    """Whether one try finds so many more rounds after `pairs`."""
    left = list(possible)
    for more in range(rounds, 0, -1):
        used = {*map(frozenset, pairs)}
        left = [pair for pair in left if frozenset(pair) not in used]
        choices = Counter(_ends(left))
        # By Dirac's theorem, there is a round while everyone can still meet half of the field.
        if 2 * (min(choices[place] for place in places) - more + 1) >= len(places):
            return True
        pairs = _matched({pair: chance.randrange(_LOT) for pair in left})
        if 2 * len(pairs) < len(places):
            return False
    return True


def _ends(pairs: Iterable[Pair]) -> list[Place]:
    return [place for pair in pairs for place in pair]
