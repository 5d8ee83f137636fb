"""Open tables, which anyone may join: by button where they stand, or by code from anywhere."""

import random
import re
from dataclasses import replace

from bot.ai.levels import Level
from bot.games.normalise import bare
from bot.language import N_
from bot.service import marks
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.play.challenges import check_host
from bot.service.play.table_alerts import announce
from bot.service.play.terms import Terms
from bot.service.refusals import OPEN_TABLE, PLAY, Countdown, NoSuchGame, Refusal, echo
from bot.service.repository import GameRepository, Transaction
from storage.records import Phase, Place, Player, Seat

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""The characters of join codes, without the letters that are easily taken for digits."""
LENGTH = 8

_LOOKALIKES = str.maketrans("OIL", "011", " -ー")

STAND_IN = Level.MEDIUM
WRONG_GUESSES = 5
GUESSING_WINDOW = marks.WRONG_CODE.lasts


def new_code(dice: random.Random) -> str:
    return "".join(dice.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    code = bare(typed).upper().translate(_LOOKALIKES)
    if not re.fullmatch(f"[0-9A-Z]{{{LENGTH}}}", code):
        raise Refusal("“{typed}” is not a code. One looks like `7KQ2-M9XD`.", typed=echo(typed))
    return code


def format_code(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


class TooLateToJoin(Refusal):
    def __init__(self, host: Player) -> None:
        sentence = N_("That table has closed, but you can challenge {name}.")
        super().__init__(sentence, name=host, host=host.name)


class OpenTables:
    def __init__(self, repository: GameRepository, dice: random.Random) -> None:
        self._games = repository
        self._dice = dice

    def usual_wait(self, place: Place) -> int:
        return place.settings.table_wait or round(self._games.limits.table_wait)

    async def open(self, host: Visitor, terms: Terms) -> Game:
        async with self._games.writing() as tx:
            while await tx.storage.codes.game_with(code := new_code(self._dice)):
                pass
            record = terms.to_record(host, None, self._dice, tx.now)
            wait = terms.wait or self.usual_wait(host.place)
            record = replace(record, code=code, deadline=tx.now + wait)
            table = await tx.add(record, [(host.place, host.thread)])
            await announce(tx, table, host)
            return table

    async def join(self, game_id: int, guest: Visitor) -> Game:
        """Seat the guest at a table in their own channel only, as numbers are easy to guess."""
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            if not await is_in_sight(tx, game, guest):
                raise NoSuchGame(game_id)
            host = game.seat(game.host).player
            if game.phase is not Phase.OPEN and host and not game.side_held_by(guest.player):
                raise TooLateToJoin(host)
            return await _seat(tx, game, guest)

    async def join_by_code(self, typed: str, guest: Visitor, *, reply_only: bool = False) -> Game:
        """Seat the guest at the code's table. `reply_only`: the bot can't post where they are."""
        code = read_code(typed)
        async with self._games.writing() as tx:
            codes, since = tx.storage.codes, tx.now - GUESSING_WINDOW
            person = marks.identity(guest.player, guest.place)
            guesses = await marks.WRONG_CODE.times(tx.storage, tx.now, person)
            guesses += await codes.wrong_guesses(guest.player.id, since)
            guesses = [at for at in guesses if at <= tx.now]
            if len(guesses) >= WRONG_GUESSES:
                raise Refusal(
                    "Too many wrong codes. Try again {when}.",
                    when=Countdown(guesses[0] + GUESSING_WINDOW, tx.now),
                )
            if game_id := await codes.game_with(code):
                table = await tx.game(game_id)
                if (reply_only or table.reply_only) and table.places[0].id != guest.place.id:
                    raise Refusal(
                        "A game between two places needs me to be a member of both. Use a channel "
                        "that I'm in."
                    )
                return await _seat(tx, table, guest)
            await codes.note_wrong_guess(guest.player.id, tx.now, since)
        # Out here, so that the guess is committed. Saying why would help someone who is guessing.
        raise Refusal(
            "No open table has that code. It may have been used, or expired.", OPEN_TABLE, PLAY
        )

    async def seat_computer(self, game_id: int, host: Visitor) -> Game:
        async with self._games.writing() as tx:
            table = await tx.game(game_id)
            table.check_known_to(host)
            table.expect(Phase.OPEN)
            check_host(table, host)
            # The host is here, so they need no notice that the game has begun.
            table = Game(replace(table.record, waiter_seen_at=tx.now))
            return await tx.save(table, with_computer(table))


async def is_in_sight(tx: Transaction, table: Game, visitor: Visitor) -> bool:
    """Whether the table is in the visitor's channel, and in no thread but theirs."""
    if table.seat(table.host).place.id != visitor.place.id:
        return False
    board = await tx.board(table, visitor.place) if table.phase is Phase.OPEN else None
    # A thread may be private, so a table in one is joined only from there, or by its code.
    return board is None or board.thread in {"", visitor.thread}


def with_computer(table: Game) -> Game:
    return table.seated(replace(table.seat(table.host.opponent), level=STAND_IN)).started()


def check_link(here: Place, there: Place) -> None:
    if here.id != there.id and not here.settings.links:
        raise Refusal("This channel's settings don't allow games with other channels.")
    if here.id != there.id and not there.settings.links:
        raise Refusal("The other channel's settings don't allow games with other channels.")


async def _seat(tx: Transaction, table: Game, guest: Visitor) -> Game:
    table.expect(Phase.OPEN)
    if table.side_held_by(guest.player):
        raise Refusal("That is your own table. Someone else has to join it.")
    if await tx.storage.blocks.exists(table.player(table.host).id, guest.player.id):
        raise Refusal("You can't join that table.", OPEN_TABLE, PLAY)
    home = table.seat(table.host).place
    check_link(guest.place, home)
    await tx.check_room(guest.player)
    for place in (guest.place, home):
        await tx.check_not_banned(guest.player, place)
    seat = Seat(table.host.opponent, guest.place, guest.player)
    joined = table.seated(seat).started().record
    joined = replace(joined, table_code=table.join_code, table_deadline=table.deadline)
    game = await tx.save(table, Game(joined))
    if guest.place.id != home.id:
        await tx.show(game, guest.place, guest.thread)
    return game
