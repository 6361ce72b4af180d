"""A private PostgreSQL server on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

MISSING = "needs PostgreSQL's server programs: apt install postgresql, or brew install postgresql"


def programs():
    """The folder that has initdb, or None."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return Path(found[0]).resolve().parent if found[0] else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    """Use it in a `with`."""

    def __enter__(self):
        # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
        self._user = "nobody" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="jaipur-pg-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        self.port, self._names = free_port(), itertools.count(1)
        self._run(
            "initdb", "-D", "data", "-U", "jaipur", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate", check=False)
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "-D", "data", "-w", "-l", "log", "-o", options)

    def stop(self, mode="immediate"):
        """By default a crash: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "-D", "data", "-m", mode)

    def new_database(self):
        name = f"jaipur{next(self._names)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "jaipur", name)
        return f"postgresql://jaipur@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments, check=True):
        command = [programs() / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stdout + done.stderr
