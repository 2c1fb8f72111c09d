"""The most stubborn defence of a lost ending, from Syzygy tables."""

import math

import chess
import chess.syzygy

# python-chess gives ±1 to a result that the fifty-move rule turns into a draw.
WDL_WIN = 2


def best_defence(tables: chess.syzygy.Tablebase, board: chess.Board) -> chess.Move:
    """The move that saves the game, or else puts off the next capture or the mate for longest."""

    def resistance(move: chess.Move) -> tuple[int, float]:
        after = board.copy(stack=False)
        after.push(move)
        distance = tables.probe_dtz(after)
        return -tables.probe_wdl(after), distance if distance > 0 else math.inf

    return max(board.legal_moves, key=resistance)
