import pytest
from click.testing import CliRunner

from app.cli import main
from tests.support.client import refusal


def remove(url, *arguments, input=None):
    env = {"JAIPUR_DATABASE_URL": url}
    return CliRunner().invoke(main, ["remove-player", *arguments], input, env, catch_exceptions=False)


def test_a_removed_player_loses_every_seat_and_word_while_the_opponent_watches(server):
    asha, ben, room = server.match()
    other = ben.open_room(public=True)
    asha.act(room, "chat", {"text": "hello"})
    ben.act(room, "chat", {"text": "abuse"})
    with asha.socket(room) as hers, ben.socket(room) as his:
        hers.next("chat")
        result = remove(server.database_url, f"{server.url}/r/{room}?from=chat", "--name", "Ben", input="y\n")
        assert (result.exit_code, result.output.splitlines()[-1]) == (0, 'Removed "Ben" (seat 1)')
        assert his.next("error")["code"] == "unauthorized"
        view = hers.view(lambda view: view["players"][1]["name"] == "")
        assert (view["status"], view["winner"], view["end"]) == ("finished", 0, "resignation")
        if not any(frame["type"] == "chat" and len(frame["messages"]) == 1 for frame in hers.seen):
            hers.next("chat", lambda frame: len(frame["messages"]) == 1)
    assert [said["text"] for said in asha.read(f"/api/rooms/{room}/chat")["messages"]] == ["hello"]
    assert refusal(ben.get("/api/me")) == (401, "unauthorized")
    assert other not in [table["id"] for table in asha.read("/api/rooms")["rooms"]]


def test_nobody_is_removed_without_a_yes_or_a_clear_choice(server):
    first, second = server.player("Twin"), server.player("Twin")
    room, alone = first.open_room(), first.open_room(bot="easy", first="me")
    second.act(room, "join")
    for arguments, words in [
        ((room, "--seat", "0"), "Aborted"),
        (
            (room, "--yes"),
            'Say who, with --name or --seat. That room has "Twin" (seat 0) and "Twin" (seat 1).',
        ),
        ((room, "--yes", "--name", "Twin"), "Say who"),
        ((room, "--yes", "--name", "Ben"), "Nobody there fits"),
        ((alone, "--yes", "--seat", "1"), "the computer's"),
        (("https://jaipur.example.org/r/noSuchRoom12", "--yes", "--seat", "0"), "no such room"),
    ]:
        result = remove(server.database_url, *arguments, input="n\n")
        assert result.exit_code == 1
        assert words in result.output
    assert [player["name"] for player in first.view(room)["players"]] == ["Twin", "Twin"]

    assert remove(server.database_url, room, "--seat", "0", "--yes").exit_code == 0
    assert [player["name"] for player in second.view(room)["players"]] == ["", "Twin"]


@pytest.mark.parametrize(
    ("url", "words"),
    [("sqlite:///{}/typo.db", "There is no database"), ("postgresql://a:hush@127.0.0.1:1/b", "Cannot use")],
)
def test_a_wrong_database_gets_one_line_and_is_not_created(url, words, tmp_path):
    result = remove(url.format(tmp_path), "anyRoom12345", "--seat", "0", "--yes")
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert words in result.output
    assert "hush" not in result.output
    assert not list(tmp_path.iterdir())
