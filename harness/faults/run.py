"""The fault run: many games at once, every fault, and then every invariant."""

import asyncio
import signal
import time
from collections import Counter
from dataclasses import dataclass

from harness.faults import clocks, host, injection, invariants, outages, tournaments
from harness.faults.deployment import deployed
from harness.faults.network import TRANSIENT_FAULTS
from harness.faults.platforms import KILL, LATE_RETRY, LOST_ANSWER
from harness.faults.players import CLOCK, PlayerGroup, turn_threads_on
from harness.faults.timed_notices import TimedNotices
from harness.faults.waiting import TIMEOUT, until, until_none, within

FAULT_RATE = 0.05
KINDS = ("rated", "rated", "computer", "across")
ON_EACH_PLATFORM = (
    *TRANSIENT_FAULTS,
    *("time-out", "dropped socket", "outage", "duplicated delivery", "reordered delivery"),
    *("deleted board", "deleted channel", "lost permissions"),
)
AMONG_THE_CROWD = (
    *("SIGKILL", *injection.KILLS, "SIGKILL between a post and a delete"),
    *("killed worker", "locked database", "full disk"),
    *(f"simultaneous {what}" for what in ("presses", "accepts", "joins", "resignations")),
    *(f"{name}: {fault}" for name in ("discord", "slack") for fault in ON_EACH_PLATFORM),
    *("discord: archived thread", "discord: resumed session"),
)
FAULTS = (*AMONG_THE_CROWD, *host.FAULTS, *outages.FAULTS)


@dataclass
class Findings:
    injected: Counter
    figures: dict[str, int]
    wrong: list[str]


async def fault_run(folder, cache_dir, *, seed, rounds, kills_a_round, groups, say=lambda _: None):
    """The seed fixes every random choice, but not the timing."""
    async with asyncio.TaskGroup() as tasks:
        others = [
            tasks.create_task(host.trouble_the_host(folder / "host", cache_dir, seed)),
            tasks.create_task(outages.cut_players_off(folder / "outages", cache_dir, seed)),
        ]
        findings = await _crowd_run(folder, cache_dir, seed, (rounds, kills_a_round), groups, say)
    for injected, wrong in (task.result() for task in others):
        findings.injected += injected
        findings.wrong += wrong
    return findings


async def _crowd_run(folder, cache_dir, seed, kills, groups, say):
    settings = {"MANCALA_LOG_LEVEL": "debug"}
    async with deployed(folder, cache_dir, seed, forking=True, **settings) as deployment:
        players = await _make_groups(deployment, groups)
        series = [
            tournaments.Series(deployment, platform, kind, CLOCK)
            for platform in deployment.platforms
            for kind in tournaments.TERMS
        ]
        notices = TimedNotices(deployment)
        deployment.spawn(notices.watch())
        with deployment.process.log_on_failure():
            async with asyncio.TaskGroup() as tasks:
                playing = [tasks.create_task(group.play()) for group in players]
                holding = [tasks.create_task(each.play()) for each in series]
                wrong = await _inject_faults(deployment, players, series, *kills, say)
                for task in playing:
                    task.cancel()
                say("waiting for the tournaments to end")
                await within(TIMEOUT, lambda: not tournaments.stuck(series))
                for task in holding:
                    task.cancel()
        say("waiting for the bot to catch up")
        return await _check_invariants(deployment, series, notices, wrong)


async def _make_groups(deployment, size):
    plan = [(platform, kind) for kind in KINDS for platform in deployment.platforms]
    players = [PlayerGroup(deployment, *plan[number % len(plan)], number) for number in range(size)]
    await asyncio.gather(*(turn_threads_on(deployment, group.home) for group in players[:2]))
    return players


async def _inject_faults(deployment, players, series, rounds, kills_a_round, say):
    dice, wrong = deployment.dice("kills"), []
    # So that even a few kills find them under way. Later ones are set up among the faults.
    await until(lambda: all(each.begun for each in series), "the first tournaments start")
    for platform in deployment.platforms:
        platform.network.fault_rate = FAULT_RATE
    for number in range(1, rounds + 1):
        await injection.kill_while_boards_move(deployment)
        began, plan = time.monotonic(), injection.plan_kills(dice, kills_a_round - 1)
        for kind in plan:
            await injection.kill(deployment, dice, kind)
        each = (time.monotonic() - began) / len(plan)
        say(f"round {number}: {deployment.tally['SIGKILL']} kills so far, {each:.2f} s each")
        for held in series:
            held.is_last = number == rounds
        await deployment.start()
        since_last_kill = len(deployment.acts)
        await _other_faults(deployment)
        wrong += await _all_answered(deployment, deployment.acts[since_last_kill:])
        if number < rounds:
            wrong += await clocks.disturb_time(deployment)
    await until(lambda: all(map(deployment.tally.get, AMONG_THE_CROWD)), "every fault is injected")
    await until(
        lambda: {group.kind for group in players if group.has_finished_a_game} == set(KINDS),
        "a game of every kind ends",
    )
    await until(lambda: all(_steps_taken(deployment).values()), "people take every kind of step")
    for platform in deployment.platforms:
        platform.network.fault_rate = 0
    return wrong


def _steps_taken(deployment):
    """Without these, some invariants would hold only because nothing had tested them."""
    resignations = (act for act in deployment.acts if act.what.startswith("mancala/resign/"))
    return {
        "resignations confirmed through Slack's modal": sum(
            act.was_told("You resigned")
            for act in resignations
            if act.room.platform is deployment.slack and act.raw.view
        ),
        "boards brought down by a rematch offer": len(
            {s.game for s in deployment.snapshots if "wants a rematch." in s.text and "@" in s.text}
        ),
    }


async def _other_faults(deployment):
    async def global_faults():
        """In turn, as each waits for something that the others would prevent."""
        await injection.fill_the_disk(deployment)
        await injection.lock_the_database(deployment)
        await injection.drop_sockets(deployment)
        for platform in deployment.platforms:
            await injection.cut_off(deployment, platform)

    async with asyncio.TaskGroup() as group:
        group.create_task(global_faults())
        group.create_task(injection.kill_a_worker(deployment))
        group.create_task(injection.archive_a_thread(deployment))
        for platform in deployment.platforms:
            group.create_task(injection.time_out_a_write(deployment, platform))
            group.create_task(injection.delete_a_board(deployment, platform))
            group.create_task(injection.delete_a_channel(deployment, platform))
            group.create_task(injection.take_permissions_away(deployment, platform))


async def _all_answered(deployment, acts):
    async def look():
        return list(invariants.unanswered(deployment, acts))

    return await until_none(look)


async def _check_invariants(deployment, series, notices, wrong):
    process, copies = deployment.process, {}

    async def unsettled():
        stored = await invariants.read_back(process.database)
        waiting = [*invariants.boards(deployment, stored), *invariants.computer(stored)]
        if waiting := waiting + tournaments.posts_waiting(process):
            return waiting
        # Slack can't tell that a post is a retry, so a copy stays there until it is pressed.
        strays = invariants.strays(deployment, stored)
        for seen, control in strays:
            platform = seen.room.platform
            copies.setdefault(seen.id, (seen, platform.excuse_for(seen)))
            await deployment.do(platform.press(seen, platform.person(), control))
        return [f"a stray copy of game #{seen.game} is still up" for seen, _ in strays]

    await deployment.connected()
    wrong += await until_none(unsettled)
    await deployment.health_shows(database=True, games=True, workers=True, discord=True, slack=True)
    status, said = await process.run("doctor")
    wrong += [f"mancala doctor exited {status}: {said}"] if status else []
    process.send(signal.SIGTERM)
    if status := await process.ended():
        wrong.append(f"SIGTERM ended the bot with status {status}")

    stored = await invariants.read_back(process.database)
    wrong += [
        *(
            f"game #{seen.game} left a needless copy on {seen.room.platform.name}"
            for seen, excuse in copies.values()
            if not excuse
        ),
        *invariants.one_message(deployment, stored),
        *stored.audit.faults,
        *invariants.no_loss_on_time(stored),
        *invariants.moves(deployment, stored),
        *invariants.resignations(deployment, stored),
        *invariants.snapshots(deployment, stored),
        *invariants.refusals(deployment, notices),
        *invariants.log(deployment),
        *tournaments.stuck(series),
        *tournaments.paired_once(process, series),
        *tournaments.results_kept(process, series),
        *tournaments.one_card_and_result(process, series),
    ]
    excuses = Counter(excuse for _, excuse in copies.values())
    figures = _figures(deployment, stored, excuses) | _tournament_figures(process, series)
    figures["notices that fell due in lost rooms"] = notices.fallen_due(invariants.ON_TIME).total()
    return Findings(deployment.tally, figures, wrong)


def _tournament_figures(process, series):
    return {
        **{
            f"tournaments: {kind}": sum(len(each.begun) for each in series if each.kind == kind)
            for kind in tournaments.TERMS
        },
        "fewest restarts during one channel's tournaments": min(each.restarts for each in series),
        "copies of a card or result left on Slack, for good": len(
            tournaments.spare_posts(process, series)
        ),
    }


def _figures(deployment, stored, excuses):
    finished = [game for game in stored.games.values() if game.outcome]
    return {
        "commands and presses": len(deployment.acts),
        "boards seen": sum(bool(seen.figure) for seen in deployment.snapshots),
        "moves stored": sum(len(game.history) for game in stored.games.values()),
        "games": len(stored.games),
        "finished": len(finished),
        "finished and rated": sum(not game.unrated for game in finished),
        "finished against the computer": sum(bool(game.computer) for game in finished),
        "finished across platforms": sum(len(game.places) > 1 for game in finished),
        "told that a write failed": sum(
            a.was_told(injection.COULD_NOT_SAVE) for a in deployment.acts
        ),
        "boards given up on": stored.audit.boards_given_up,
        **_steps_taken(deployment),
        "messages deleted by the bot": sum(each.deletions for each in deployment.platforms),
        **{
            f"copies left on Slack by {excuse}, until pressed": excuses[excuse]
            for excuse in (KILL, LOST_ANSWER)
        },
        f"copies left on Discord by {LATE_RETRY}, until pressed": excuses[LATE_RETRY],
        "copies of a thread's heading left on Slack, for good": len(
            invariants.spare_headings(deployment, stored)
        ),
    }
