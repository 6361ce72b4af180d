import os
from pathlib import Path

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do
pytest.register_assert_rewrite("tests.support")

from tests.support import postgres as pg  # noqa: E402
from tests.support.server import Server  # noqa: E402

QUICK = ("rules", "room", "store", "play", "lobby", "players", "friends", "chat", "live", "web")
"""Folders of the quick set, which also leaves out what is marked slow, or needs PostgreSQL or a server of its own."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only rules, room, store and routes, on SQLite")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and collection_path.parent == Path(__file__).parent:
        return collection_path.name not in QUICK
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    needs = " ".join([item.name, *item.fixturenames])
    return item.get_closest_marker("slow") or "postgres" in needs or "own_server" in needs


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    """Shared: a test that stops the database uses `own_postgres`."""
    yield from _postgres()


@pytest.fixture
def own_postgres():
    yield from _postgres()


def _postgres():
    if not pg.programs():
        pytest.skip(pg.MISSING)
    with pg.Postgres() as running:
        yield running


def _new_database(request, folder):
    if request.param == "sqlite":
        return f"sqlite:///{folder / 'jaipur.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    return _new_database(request, tmp_path)


@pytest.fixture
def own_server(database_url, tmp_path):
    """On each database, for a test that restarts it, moves its clock or reads the lobby."""
    with Server(tmp_path, database_url) as running:
        yield running


@pytest.fixture(scope="session")
def _shared_servers():
    running = {}
    yield running
    for each in running.values():
        each.__exit__()


@pytest.fixture(params=["sqlite", "postgresql"])
def server(request, _shared_servers, tmp_path_factory):
    """On each database, shared by all tests. It must log no failure."""
    if request.param not in _shared_servers:
        folder = tmp_path_factory.mktemp(request.param)
        _shared_servers[request.param] = Server(folder, _new_database(request, folder)).start()
    with _shared_servers[request.param].lent() as lent:
        yield lent
