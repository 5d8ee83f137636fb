"""Installs the bot outside the checkout, in each documented way, and plays a game with it."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from aiohttp.test_utils import unused_port

from harness.slack.server import APP_TOKEN, BOT_TOKEN, LoopbackSlack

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
    dockerfile = (ROOT / "Dockerfile").read_text().replace("/opt/mancala", str(folder / "venv"))
    build_stage, final_stage = dockerfile.split("\nFROM ")
    source = folder / "source"
    source.mkdir()
    for line in build_stage.splitlines():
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
    asyncio.run(start_as_the_image_does(folder, final_stage.replace("/data", str(folder / "data"))))


async def start_as_the_image_does(folder: Path, stage: str) -> None:
    """Run its CMD under its ENV, until the bot has connected to a loopback Slack."""
    assert f"COPY --from=build {folder}/venv {folder}/venv" in stage
    settings = re.search(r"^ENV (.*)", stage.replace("\\\n", ""), re.MULTILINE)[1]
    environment = dict(pair.split("=") for pair in settings.replace("$PATH", os.defpath).split())
    slack = LoopbackSlack()
    await slack.start()
    environment |= {
        "SLACK_API_URL": slack.api_url,
        "SLACK_BOT_TOKEN": BOT_TOKEN,
        "SLACK_APP_TOKEN": APP_TOKEN,
        "MANCALA_HTTP_HOST": "127.0.0.1",
        "MANCALA_HTTP_PORT": str(unused_port()),
        "MANCALA_METRICS_PORT": "0",
    }
    command = json.loads(re.search(r"^CMD (.*)", stage, re.MULTILINE)[1])
    bot = await asyncio.create_subprocess_exec(*command, cwd=folder, env=environment)
    try:
        await asyncio.wait_for(slack.connected(), 120)
        probe = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", stage, re.MULTILINE)[1])
        asking = await asyncio.create_subprocess_exec(*probe, cwd=folder, env=environment)
        if await asking.wait():
            sys.exit("The Dockerfile's health check failed.")
    finally:
        bot.terminate()
        status = await bot.wait()
        await slack.stop()
    if status or not (folder / "data/mancala.sqlite3").exists():
        sys.exit("The Dockerfile's command did not keep its data on the volume and stop cleanly.")


def install(folder: Path, *what: object) -> None:
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", "--disable-pip-version-check", *what)


def play_a_game(folder: Path) -> str:
    environment = {"HOME": str(folder), "PATH": os.defpath}
    mancala = folder / "venv/bin/mancala"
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


def check_fair_starts(folder: Path) -> None:
    """They are data files, which a build could leave out with no import failing."""
    script = (
        "from bot.games.catalogue import VARIANTS; from bot.games.fair import fair_starts; "
        "assert all(len(fair_starts(VARIANTS[game])) >= 100 for game in ('kalah', 'avalanche'))"
    )
    run(folder / "venv/bin/python", "-I", "-c", script, cwd=folder)


if __name__ == "__main__":
    for way in (from_wheel, from_git, as_the_dockerfile_does):
        with tempfile.TemporaryDirectory() as name:
            way(Path(name))
            check_fair_starts(Path(name))
            end = play_a_game(Path(name))
            print(f"Installed {way.__name__.replace('_', ' ')}, and played to {end}")
