"""Installs the bot outside the checkout, in each documented way, and plays a game with it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PINNED = ("-c", ROOT / "constraints.txt")


def run(*command: object, cwd: Path = ROOT) -> None:
    subprocess.run([str(word) for word in command], cwd=cwd, check=True)


def from_wheel(folder: Path) -> None:
    run(sys.executable, "-m", "build", "--quiet", "--outdir", folder)
    install(folder, *PINNED, next(folder.glob("*.whl")))


def from_git(folder: Path) -> None:
    install(folder, *PINNED, f"git+{ROOT.as_uri()}")


def as_the_dockerfile_does(folder: Path) -> None:
    """No image is built: this runs its COPY and RUN steps with its paths moved into `folder`."""
    build_stage = (ROOT / "Dockerfile").read_text().split("\nFROM ")[0]
    source = folder / "source"
    source.mkdir()
    for line in build_stage.replace("/opt/mancala", str(folder / "venv")).splitlines():
        match line.split():
            case ["COPY", *files, "./"]:
                for name in files:
                    shutil.copy(ROOT / name, source)
            case ["COPY", package, target]:
                shutil.copytree(ROOT / package, source / target)
            case ["RUN", "python", *arguments]:
                run(sys.executable, *arguments, cwd=source)
            case ["RUN", *command]:
                run(*command, "--quiet", cwd=source)
    shutil.rmtree(source)


def install(folder: Path, *what: object) -> None:
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", "--disable-pip-version-check", *what)


def play_a_game(folder: Path) -> str:
    environment = {"HOME": str(folder), "PATH": os.defpath}
    mancala = folder / "venv/bin/mancala"
    started = subprocess.run(
        [mancala, "serve"], cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    if started.returncode != 2 or "DISCORD_TOKEN" not in started.stderr:
        sys.exit(f"serve did not get as far as asking for a token:\n{started.stderr}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [mancala, "chat", "--json"], cwd=folder, env=environment, **pipes
    ) as chat:
        line = "/mancala play easy"
        while True:
            print(line, file=chat.stdin, flush=True)
            [board] = json.loads(chat.stdout.readline())
            if board["position"].endswith("-"):
                return board["position"]
            pit = next(c for c in board["controls"] if re.fullmatch(r"[A-F] \d+", c["label"]))
            line = f"[id={pit['id']}]"


if __name__ == "__main__":
    for way in (from_wheel, from_git, as_the_dockerfile_does):
        with tempfile.TemporaryDirectory() as name:
            way(Path(name))
            end = play_a_game(Path(name))
            print(f"Installed {way.__name__.replace('_', ' ')}, and played to {end}")
