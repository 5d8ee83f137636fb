"""Open tables, which anyone may join: by button where they stand, or by code from anywhere."""

import random
from dataclasses import replace

from bot.ai.levels import Level
from bot.service.challenges import check_host
from bot.service.codes import new_code, read_code
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import (
    LinkForbidden,
    NoSuchGame,
    OwnTable,
    TooManyGuesses,
    UnknownCode,
)
from bot.service.shelf import Page, Shelf
from bot.service.terms import Terms
from storage.records import Phase, Place, Seat

STAND_IN = Level.MEDIUM

WRONG_GUESSES = 5
GUESSING_WINDOW = 10 * 60


class Tables:
    def __init__(self, shelf: Shelf, dice: random.Random) -> None:
        self._shelf = shelf
        self._dice = dice

    async def open(self, host: Visitor, terms: Terms) -> Game:
        async with self._shelf.writing() as page:
            while await page.store.codes.game_with(code := new_code(self._dice)):
                pass
            record = terms.drawn_up(host, None, self._dice, page.now)
            record = replace(record, code=code, deadline=page.now + self._shelf.limits.table_wait)
            return await page.add(record, [(host.place, host.thread)])

    async def join(self, game_id: int, guest: Visitor) -> Game:
        """Game numbers are easy to guess, so they open a table only in its own channel."""
        async with self._shelf.writing() as page:
            game = await page.game(game_id)
            if game.seat(game.host).place.id != guest.place.id:
                raise NoSuchGame(game_id)
            return await _seat(page, game, guest)

    async def join_by_code(self, typed: str, guest: Visitor) -> Game:
        code = read_code(typed)
        async with self._shelf.writing() as page:
            codes, since = page.store.codes, page.now - GUESSING_WINDOW
            guesses = await codes.wrong_guesses(guest.player.id, since)
            if len(guesses) >= WRONG_GUESSES:
                raise TooManyGuesses(guesses[0] + GUESSING_WINDOW)
            if game_id := await codes.game_with(code):
                return await _seat(page, await page.game(game_id), guest)
            await codes.note_wrong_guess(guest.player.id, page.now, since)
        raise UnknownCode  # out here, so that the guess is committed

    async def seat_computer(self, game_id: int, host: Visitor) -> Game:
        async with self._shelf.writing() as page:
            table = await page.game(game_id)
            table.expect(Phase.OPEN)
            check_host(table, host)
            # The host is here, so they need no notice that the game has begun.
            table = Game(replace(table.record, waiter_seen_at=page.now))
            return await page.save(table, with_computer(table))


def with_computer(table: Game) -> Game:
    return table.seated(replace(table.seat(table.host.opponent), level=STAND_IN)).started()


def check_link(here: Place, there: Place) -> None:
    if here.id != there.id and not (here.settings.links and there.settings.links):
        raise LinkForbidden(here=not here.settings.links)


async def _seat(page: Page, table: Game, guest: Visitor) -> Game:
    table.expect(Phase.OPEN)
    if table.side_held_by(guest.player):
        raise OwnTable
    home = table.seat(table.host).place
    check_link(guest.place, home)
    await page.check_room(guest.player)
    seat = Seat(table.host.opponent, guest.place, guest.player)
    game = await page.save(table, table.seated(seat).started())
    if guest.place.id != home.id:
        await page.show(game, guest.place, guest.thread)
    return game
