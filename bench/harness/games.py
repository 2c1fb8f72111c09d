"""Plays games to their end, under the rules that tournament managers apply."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import chess
from chess.engine import EngineError, EngineTerminatedError, Limit, SimpleEngine

# An engine that thinks this long under a node or depth limit is taken to have stalled.
STALL_SECONDS = 120.0

Player = Callable[[chess.Board], chess.Move]


class StallError(EngineError):
    """The engine did not move."""


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    child = board.copy(stack=False)
    child.push(move)
    return child


def outcome(board: chess.Board) -> chess.Outcome | None:
    """How the game has ended. Threefold repetition and fifty moves need no claim."""
    if ended := board.outcome():
        return ended
    if board.is_repetition():
        return chess.Outcome(chess.Termination.THREEFOLD_REPETITION, None)
    if board.is_fifty_moves():
        return chess.Outcome(chess.Termination.FIFTY_MOVES, None)
    return None


def points(result: chess.Outcome, color: chess.Color) -> float:
    return 0.5 if result.winner is None else float(result.winner == color)


def play_out(board: chess.Board, white: Player, black: Player) -> chess.Outcome:
    """Plays the rest of the game on `board`."""
    while (result := outcome(board)) is None:
        board.push((white if board.turn == chess.WHITE else black)(board))
    return result


@contextmanager
def watchdog(engine: SimpleEngine, seconds: float = STALL_SECONDS) -> Iterator[None]:
    """Kills the engine if the block takes too long, since python-chess would wait for ever."""
    fired = threading.Event()

    def kill() -> None:
        fired.set()
        engine.close()

    timer = threading.Timer(seconds, kill)
    timer.start()
    try:
        yield
    except EngineTerminatedError as error:
        if fired.is_set():
            raise StallError(f"no answer in {seconds:.0f} seconds") from error
        raise
    finally:
        timer.cancel()


class EnginePlayer:
    """An engine's side of one game: the first move of each instance sends `ucinewgame`."""

    def __init__(self, engine: SimpleEngine, limit: Limit, ponder: bool = False) -> None:
        self.engine = engine
        self.limit = limit
        self.ponder = ponder
        self.patience = STALL_SECONDS

    def __call__(self, board: chess.Board) -> chess.Move:
        with watchdog(self.engine, self.patience):
            # python-chess keeps the board, and would take a later move on it for a ponder hit.
            move = self.engine.play(board.copy(), self.limit, game=self, ponder=self.ponder).move
        if not move:
            raise EngineError(f"no move in {board.fen()}")
        return move
