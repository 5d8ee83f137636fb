"""Looking back: at a finished game, or at the last turn of any, a step at a time."""

from functools import partial

from bot.chat.actions import DISMISS
from bot.chat.answers import Answer, Download
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import in_turn
from bot.chat.names import heading_of, names_in
from bot.chat.navigation import stepper, to_menu
from bot.chat.screen import Screen
from bot.chat.text import Text, bold, joined, lines, paragraphs, say
from bot.features.learn import actions
from bot.features.play.board import bottom_of, heading
from bot.features.play.result import result_lines
from bot.games.events import ExtraTurn
from bot.games.position import turns_of
from bot.language import _
from bot.render.replay.animation import replay_gif
from bot.service.game import Game
from bot.service.matches import final_outcome
from storage.records import Place


async def step(call: Call, game_id: int, shown: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    return _step_screen(game, shown, call.visitor.place)


async def show_last_turn(call: Call, game_id: int) -> Answer:
    game = await call.service.history.with_moves(call.visitor, game_id)
    skipped = before_last_turn(game)
    return _turn_screen(game, skipped, 1, call.visitor.place)


async def turn_step(call: Call, game_id: int, skipped: int, shown: int) -> Answer:
    game = await call.service.history.with_moves(call.visitor, game_id)
    return _turn_screen(game, skipped, shown, call.visitor.place)


async def turn_gif(call: Call, game_id: int, skipped: int) -> Answer:
    game = await call.service.history.with_moves(call.visitor, game_id)
    content = await animation(call, game, min(skipped, before_last_turn(game)))
    text = say("Here is the last turn of game #{number}.", number=game.id)
    return Download(text, f"mancala-{game.id}-turn.gif", content)


async def gif(call: Call, game_id: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    name = f"mancala-{game.id}.gif"
    return Download(gif_caption(game), name, await animation(call, game))


async def animation(call: Call, game: Game, skipping: int = 0) -> bytes:
    bottom = bottom_of(game, call.visitor.place)
    drawing = partial(replay_gif, game.line, bottom, final_outcome(game), skipping)
    return await call.service.computer.in_background(drawing, call.visitor)


def _step_screen(game: Game, shown: int, place: Place) -> Screen:
    """The board after `shown` moves."""
    total, presenter, names = len(game.history), presenter_of(game.variant), names_in(game)
    shown = min(shown, total)
    latest = game.history[shown - 1 : shown] if shown else ()
    outcome = final_outcome(game) if shown == total else None
    story = lines(
        bold(_("Move {number} of {total}", number=shown, total=total)),
        *(
            say("{name} {deeds}.", name=names[p.side], deeds=presenter.deeds([p], names))
            for p in latest
        ),
        result_lines(game) if outcome else None,
    )
    position = game.position_after(shown)
    figure = presenter.figure(position, latest, bottom_of(game, place), outcome)
    steps = stepper(shown, total, lambda label, to: actions.STEP.button(label, game.id, to))
    study = (
        actions.TRY_GAME.button(_("Try from here"), game.id, shown),
        actions.REVIEW.button(_("Review"), game.id),
        actions.RECORD.button(_("Export"), game.id),
        to_menu(),
    )
    rows = steps, study
    return Screen(paragraphs(heading(game), story), figure, rows, game=game.id)


def before_last_turn(game: Game) -> int:
    """How many moves precede the last turn. The computer's reply joins the turn it answered."""
    turns = turns_of(game.history)
    return sum(map(len, turns[: -2 if turns[-1][0].side is game.computer else -1]))


def _turn_screen(game: Game, skipped: int, shown: int, place: Place) -> Screen:
    """One step of the moves after the first `skipped`. Each lap of a relay is a step."""
    presenter, names = presenter_of(game.variant), names_in(game)
    skipped = min(skipped, before_last_turn(game))  # moves may have been taken back since
    steps = [
        (number, step, step is relay[-1])
        for number, played in enumerate(game.history[skipped:], skipped + 1)
        for relay in [game.position_after(number - 1).steps_of(played)]
        for step in relay
    ]
    shown = min(shown, len(steps))
    position, latest, story = game.position_after(skipped), [], say("The board before it.")
    if shown:
        number, step, is_whole = steps[shown - 1]
        position, latest = step.position, [step]
        again = _("moves again") if step.all_of(ExtraTurn) else None
        deeds = in_turn([presenter.deeds(latest, names), again])
        relay_note = None if is_whole else say("The avalanche goes on.")
        told = joined(" ", [say("{name} {deeds}.", name=names[step.side], deeds=deeds), relay_note])
        story = say("{setting}: {value}", setting=_("Move {number}", number=number), value=told)
    title = joined(" · ", [bold(_("Last turn")), f"{shown}/{len(steps)}"])
    rows = (
        stepper(
            shown, len(steps), lambda label, to: actions.TURN.button(label, game.id, skipped, to)
        ),
        (
            actions.TURN_GIF.button(_("Animate"), game.id, skipped),
            DISMISS.button(_("Close")),
        ),
    )
    outcome = final_outcome(game) if position.outcome else None
    figure = presenter.figure(position, latest, bottom_of(game, place), outcome)
    return Screen(lines(title, story), figure, rows, game=game.id)


def gif_caption(game: Game) -> Text:
    return lines(heading_of(game, names_in(game)), result_lines(game))
