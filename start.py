"""Sets the project up in `.venv`, if need be, and runs it. Needs nothing but Python.

python3 start.py          play in the terminal
python3 start.py test     run the tests; further arguments go to pytest
python3 start.py check    run the linters and the type checker
python3 start.py serve    or any other `mancala` command
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)

CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


def install(extras: str) -> None:
    """Again whenever the dependencies change or the folder moves."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    stamp = VENV / "installed"
    installed = stamp.read_text() if stamp.exists() else ""
    if installed.startswith(wanted + extras):
        return
    sys.stderr.write("Setting up .venv. This takes a minute, the first time only.\n")
    steps = [[BIN / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check"]]
    steps[0] += ["-c", "constraints.txt", "-e", "." + extras]
    if not installed.startswith(wanted):
        steps.insert(0, [sys.executable, "-m", "venv", "--clear", VENV])
    for step in steps:
        # Standard output stays clean for `chat --json`, and standard input stays unread.
        if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("Set-up failed, for the reason given above.")
    stamp.write_text(wanted + extras)


def main(arguments: list) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("mancala-bot needs Python 3.11 or later.")
    task = arguments[0] if arguments else None
    install("[dev]" if task in ("test", "check") else "")
    if task == "test":
        return subprocess.call([BIN / "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    if task == "check":
        return max(subprocess.call([BIN / tool, *rest], cwd=ROOT) for tool, *rest in CHECKS)
    command = [str(BIN / "mancala"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the bot itself
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
