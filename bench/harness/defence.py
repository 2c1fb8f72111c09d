"""The most stubborn defence of a lost ending, from Syzygy tables."""

import math

import chess
import chess.syzygy

from harness.games import after

# python-chess gives ±1 to a result that the fifty-move rule turns into a draw.
WDL_WIN = 2


def best_defence(tables: chess.syzygy.Tablebase, board: chess.Board) -> chess.Move:
    """The move that saves the game, or else puts off the next capture or the mate for longest."""

    def resistance(move: chess.Move) -> tuple[int, float]:
        child = after(board, move)
        distance = tables.probe_dtz(child)
        return -tables.probe_wdl(child), distance if distance > 0 else math.inf

    return max(board.legal_moves, key=resistance)
