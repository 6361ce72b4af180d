import pytest

from tests.browser.chromium import MISSING, chromium, chromium_path
from tests.browser.person import Person
from tests.support.server import Server


@pytest.fixture(scope="module")
def browser():
    """Not for longer: Playwright holds an event loop in the main thread, which other tests need."""
    if not chromium_path():
        pytest.skip(MISSING)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def _shared_site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def site(_shared_site):
    """A server shared by the browser tests. It must log no failure."""
    with _shared_site.lent() as lent:
        yield lent


@pytest.fixture
def own_site(tmp_path):
    """For a test that kills the server, moves its clock or reads the lobby."""
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def person(browser):
    """Makes people: `person(site)`, or `person(site, player)`. A console error in any of their pages fails the test."""
    people = []

    def arrive(*arguments, **options):
        people.append(Person(browser, *arguments, **options))
        return people[-1]

    yield arrive
    errors = [error for each in people for error in each.errors]
    for each in people:
        each.context.close()
    assert not errors
