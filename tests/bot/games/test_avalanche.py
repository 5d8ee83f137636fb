from bot.games.events import Sown
from bot.games.outcome import Reason
from bot.games.sides import Side
from tests.steps import AVALANCHE


def test_a_last_seed_among_others_sows_on_until_it_finds_an_empty_pit():
    played = AVALANCHE.parse("1,2,3,5,0,4,9/2,6,0,3,4,1,8 s").play("A")
    assert played.events == (Sown("A", ("B",)), Sown("B", ("C", "D", "E")))
    assert played.position.turn is Side.NORTH


def test_emptying_either_row_ends_the_game():
    after = AVALANCHE.parse("0,0,0,0,0,2,20/0,0,0,0,0,6,20 s").play("F").position
    assert after.outcome.reason is Reason.ROW_EMPTIED


def test_south_can_bank_more_than_half_in_the_first_turn():
    history = AVALANCHE.replay("BADFDEBDF")
    assert {played.side for played in history} == {AVALANCHE.start.turn}
    assert history[-1].position.score(Side.SOUTH) >= 25
