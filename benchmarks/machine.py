"""What the figures were taken on."""

import json
import os
import platform
import re
import sqlite3
import subprocess
import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from benchmarks.contenders import BOARDGAME
from tests.support import postgres


def hardware(folder: Path) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB, Linux {platform.release()}; "
        f"{file_system(folder)}, where a write and its fsync take {_fsync_ms(folder):.2f} ms; "
        f"load average {os.getloadavg()[0]:.1f} before the run."
    )


def software(contenders: Sequence[str]) -> str:
    parts = [f"Python {platform.python_version()}", f"SQLite {sqlite3.sqlite_version}"]
    parts += [f"{name} {version(name)}" for name in ("FastAPI", "uvicorn", "SQLAlchemy")]
    if any(name.startswith("postgresql") for name in contenders):
        program = postgres.programs() / "postgres"
        parts.append(f"PostgreSQL {_version_of(program).split()[2]}")
    if "boardgame.io" in contenders:
        package = json.loads((BOARDGAME / "node_modules" / "boardgame.io" / "package.json").read_text())
        parts += [f"Node {_version_of('node').lstrip('v')}", f"boardgame.io {package['version']}"]
    return ", ".join(parts) + "."


def file_system(folder: Path) -> str:
    above = [each for each in psutil.disk_partitions(all=True) if folder.is_relative_to(each.mountpoint)]
    return max(reversed(above), key=lambda each: len(each.mountpoint)).fstype


def _fsync_ms(folder: Path) -> float:
    seconds = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(50):
            started = perf_counter()
            os.pwrite(file.fileno(), os.urandom(4096), 0)
            os.fsync(file.fileno())
            seconds.append(perf_counter() - started)
    return median(seconds) * 1000


def _version_of(program: str | Path) -> str:
    return subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout.strip()
