"""A server's worker processes, seen from outside."""

from contextlib import suppress
from pathlib import Path

import psutil


def workers_of(server):
    return [child for child in psutil.Process(server.process.pid).children() if not is_gone(child)]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def has_numpy(pid):
    return "numpy" in Path(f"/proc/{pid}/maps").read_text()
