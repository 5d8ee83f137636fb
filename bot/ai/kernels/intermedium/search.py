"""Alpha-beta search of Intermedium, over a shortlist of moves at each turn.

`boards` and `lists` hold a board and a shortlist for each number of turns still to be searched.
"""

from bot.ai.kernels.intermedium.routes import NODES_LEFT, WORK, winning_route
from bot.ai.kernels.intermedium.rules import BOARD, INT, WIN, Ints, play
from bot.ai.kernels.intermedium.shortlist import INFINITY, PATH_START, UNUSED, VALUE, shortlist
from bot.ai.kernels.jit import kernel

WIN_NODE_LIMIT = 200
"""The node limit for each try at an immediate win."""


@kernel(INT(WORK, BOARD, INT, INT, INT[:, :, ::1], INT[:, :, ::1], INT, INT, INT))
def board_value(
    work: Ints,
    board: Ints,
    side: int,
    tries: int,
    boards: Ints,
    lists: Ints,
    turns: int,
    alpha: int,
    beta: int,
) -> int:
    """What the board is worth to the side to move. It means nothing once the nodes have run out."""
    after, moves = boards[turns], lists[turns]
    # Adding the turns left makes it win soon and lose late.
    if winning_route(work, board, side, WIN_NODE_LIMIT, moves[-1, PATH_START:]):
        return WIN + turns
    static = shortlist(work, board, side, tries, beta if turns == 1 else INFINITY, after, moves)
    if turns == 1 or abs(static) == WIN:
        return static

    best = -INFINITY
    for row in range(len(moves) - 1):
        if moves[row, VALUE] == UNUSED or best >= beta or work[NODES_LEFT] <= 0:
            break
        play(board, side, moves[row, PATH_START:], after)
        floor = max(alpha, best)
        value = -board_value(work, after, 1 - side, tries, boards, lists, turns - 1, -beta, -floor)
        best = max(best, value)
    return best
