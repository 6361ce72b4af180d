from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.support import postgres as pg


@pytest.fixture(scope="module")
def frail_postgres():
    """One for a whole file. A test that stops it starts it again."""
    if not pg.programs():
        pytest.skip(pg.MISSING)
    with pg.Postgres() as running:
        yield running


@pytest.fixture
def frozen(frail_postgres):
    """Within `with frozen():` the database keeps its connections open and answers nothing."""

    @contextmanager
    def freeze():
        first = psutil.Process(int((frail_postgres.folder / "data/postmaster.pid").read_text().split()[0]))
        first.suspend()
        processes = [first, *first.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    return freeze
