"""schemathesis against our own OpenAPI document, as a player with a real token and real rooms."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from app.web.application import create_app
from tests.support.client import play_on

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 6))
SEED = int(os.environ.get("FUZZ_SEED", 1))
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]

pytestmark = pytest.mark.timeout(240 + EXAMPLES * 5)


@pytest.fixture(scope="module")
def generated():
    """Each operation's cases, valid and not. They are made once, for both databases."""
    document = create_app().openapi()
    found = []
    for result in schemathesis.openapi.from_dict(document).get_all_operations():
        operation = result.ok()
        takes_input = operation.body or operation.query
        for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:

            @seed(SEED)
            @settings(
                max_examples=EXAMPLES,
                database=None,
                deadline=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(operation.as_strategy(generation_mode=mode))
            def collect(case):
                found.append(case)

            collect()
    return document, found


def test_no_request_fails_strays_from_the_document_or_changes_a_room_that_refused_it(server, generated):
    document, cases = generated
    assert server.visitor().read("/openapi.json") == document
    *others, untouched = server.match()
    play_on(others, untouched, lambda view: view["ply"] == 4)
    before, label, statuses = others[0].view(untouched), None, set()

    for number, case in enumerate(cases):
        if case.operation.label != label:  # the last one may have resigned, or forgotten its player
            label, (player, rooms) = case.operation.label, seated(server)
        if case.path == "/api/me" and case.method == "DELETE":
            player = server.player()
        room = [*rooms, untouched, None][number % (len(rooms) + 2)]
        if room and "/rooms/{id}" in case.path:
            case.path_parameters["id"] = room
        if isinstance(case.body, dict) and "endpoint" in case.body:
            case.body["endpoint"] = str(case.body["endpoint"]).replace(".", "")  # never a real push service
        case.headers.pop("Authorization", None)
        case.cookies.clear()
        sent = case.as_transport_kwargs(base_url=server.url, headers=player.headers)
        assert sent["url"].startswith(f"{server.url}/")

        version = room and case.method != "GET" and player.view(room)["version"]
        answer = case.call(
            server.url, headers=player.headers, timeout=60, allow_redirects=False, proxies={"http": ""}
        )
        case.validate_response(answer, checks=CHECKS)
        statuses.add(answer.status_code)
        if version and answer.status_code >= 400:
            assert player.view(room)["version"] == version

    assert others[0].view(untouched) == before
    assert {200, 201, 204, 403, 404, 409, 422} <= statuses


def seated(server):
    """A player, and a room of theirs in play, one waiting and one finished."""
    player, rival, playing = server.match()
    finished = player.open_room()
    rival.act(finished, "join")
    rival.act(finished, "resign")
    return player, [playing, player.open_room(), finished]
