"""Set up .venv with the locked dependencies, then serve or test. Needs only Python 3.11 or later.

python scripts/run.py serve [--host H] [--port P]     or any other jaipur command
python scripts/run.py test [pytest's arguments]      with --quick, only the quickest
python scripts/run.py setup                           only the set-up, with the tools for development
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main(arguments: list[str]) -> int:
    if tuple(sys.version_info) < (3, 11):
        sys.exit("Jaipur needs Python 3.11 or later.")
    if not arguments:
        sys.exit(__doc__)
    if arguments[0] not in ("test", "setup"):
        wants_postgres = os.environ.get("JAIPUR_DATABASE_URL", "").startswith("postgres")
        install("postgres" if wants_postgres else "serve")
        return become("-P", "-m", "app", *arguments)
    install("dev")
    install_node_tools()
    if arguments[0] == "setup":
        return 0
    os.chdir(ROOT)
    workers = min((os.cpu_count() or 1) + 1, 6)  # one more than the cores, since tests also wait
    spread = ["--dist=loadfile", "--no-loadscope-reorder"]  # or files of one long test would start last
    return become("-m", "pytest", f"--numprocesses={workers}", *spread, *arguments[1:])


def install(name: str) -> None:
    lock = ROOT / "requirements" / f"{name}.txt"
    stamp, wanted = VENV / f"{name}.installed", digest(lock, ROOT / "pyproject.toml")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV} ...", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    try:
        if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: apt install python3-venv")
    # The lock is complete. Left to resolve it, an older pip takes the newest of a package named with extras.
    for what in (["--requirement", str(lock)], ["--editable", str(ROOT)]):
        if subprocess.run([*pip, "install", "--no-deps", *what]).returncode:
            sys.exit("The installation failed; pip says why above.")
    stamp.write_text(wanted)


def install_node_tools() -> None:
    """axe-core and boardgame.io. Without npm, the tests that need them skip and say so."""
    npm = shutil.which("npm")
    for folder in (ROOT, ROOT / "benchmarks" / "boardgame") if npm else ():
        stamp, wanted = folder / "node_modules" / ".installed", digest(folder / "package-lock.json")
        if stamp.exists() and stamp.read_text() == wanted:
            continue
        if subprocess.run([str(npm), "ci", "--loglevel=error"], cwd=folder).returncode == 0:
            stamp.write_text(wanted)


def digest(*files: Path) -> str:
    """The checkout's place counts too: an environment does not survive a move."""
    return hashlib.sha256(b"".join([bytes(ROOT), *(file.read_bytes() for file in files)])).hexdigest()


def become(*arguments: str) -> int:
    """Replace this process where the system can, so that signals reach the server."""
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    try:
        return subprocess.run([str(PYTHON), *arguments]).returncode
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
