"""Sets the project up in `.venv`, if need be, and runs it. Needs nothing but Python.

python3 start.py          play in the terminal
python3 start.py test     run the tests; further arguments go to pytest
python3 start.py check    run the linters and the type checker
python3 start.py setup    ask for the tokens and save them
python3 start.py serve    or any other `mancala` command
"""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)
"""Every pinned package has wheels for these."""

CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))

INTEL_MAC = (
    "mancala-bot needs numba, which has no build for Intel Macs, so run it in Docker (see "
    "docs/command-line.md) or, if this Mac has Apple silicon, with an arm64 Python."
)


def why_setup_failed() -> str:
    if sys.version_info[:2] > NEWEST_PYTHON:
        return "Set-up failed, probably because this Python is too new; use 3.11 to 3.15."
    is_musl = platform.system() == "Linux" and platform.libc_ver()[0] != "glibc"
    is_usual = platform.machine().lower() in ("x86_64", "amd64", "arm64", "aarch64")
    if is_musl or not is_usual or sys.maxsize < 2**32:
        return (
            "Set-up failed, probably because numba has no build for this system; use a 64-bit "
            "Python on Windows or on Linux with glibc, or Docker (see docs/command-line.md)."
        )
    return "Set-up failed, for the reason given above."


def choose_env_file(task: object) -> None:
    """From a folder with no `.env`, use the clone's. Changing folder would move FILE arguments."""
    is_chosen = os.environ.get("MANCALA_ENV_FILE") or Path(".env").is_file() or Path.cwd() == ROOT
    if not is_chosen and (task == "setup" or (ROOT / ".env").is_file()):
        os.environ["MANCALA_ENV_FILE"] = f'"{ROOT.as_posix()}/.env"'


def install(extras: str) -> None:
    """Again whenever the dependencies change or the folder moves."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    stamp = VENV / "installed"
    installed = stamp.read_text() if stamp.exists() else ""
    if installed.startswith(wanted + extras):
        return
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        sys.exit(INTEL_MAC)
    sys.stderr.write("Setting up .venv. This takes a minute, the first time only.\n")
    steps = [[BIN / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check"]]
    # Without a wheel, pip would spend many silent minutes trying to compile numpy or numba.
    steps[0] += ["--only-binary", ":all:", "-c", "constraints.txt", "-e", "." + extras]
    if not installed.startswith(wanted):
        steps.insert(0, [sys.executable, "-m", "venv", "--clear", VENV])
    for step in steps:
        # Standard output stays clean for `chat --json`, and standard input stays unread.
        if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit(why_setup_failed())
    stamp.write_text(wanted + extras)


def main(arguments: list) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("mancala-bot needs Python 3.11 or later.")
    task = arguments[0] if arguments else None
    install("[dev]" if task in ("test", "check") else "")
    if task == "test":
        # Many tests start a process, which would compile the source afresh if told to save nothing.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        workers = str((os.cpu_count() or 1) + 1)  # one is often waiting for a process
        return subprocess.call([BIN / "pytest", "-n", workers, *arguments[1:]], cwd=ROOT)
    if task == "check":
        return max(subprocess.call([BIN / tool, *rest], cwd=ROOT) for tool, *rest in CHECKS)
    choose_env_file(task)
    command = [str(BIN / "mancala"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the bot itself
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
