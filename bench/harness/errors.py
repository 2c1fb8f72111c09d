"""Counts the errors in games, as Stockfish judges them, for comparing levels with people.

People resign where levels play on, and no move is an error once a game is decided. So a game counts
only until one side's winning chances first pass `DECIDED_PERCENT`.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import chess
from chess.engine import Cp, Mate, MateGiven, Score

from harness.games import outcome
from harness.judge import Judgement, judge, win_percent
from harness.people import Moves
from harness.pipe import Pipe
from harness.players import SCORE

DEPTH = 8
DECIDED_PERCENT = 90
MAX_PLIES = 120
KINDS = Judgement.INACCURACY, Judgement.MISTAKE, Judgement.BLUNDER


class Errors(NamedTuple):
    """The totals of one game, or of several."""

    moves: int
    inaccuracies: int
    mistakes: int
    blunders: int
    points_lost: float

    @classmethod
    def total(cls, games: Sequence["Errors"]) -> "Errors":
        return cls(*map(sum, zip(*games, strict=True)))

    @property
    def rates(self) -> list[float]:
        """Inaccuracies, mistakes and blunders in 100 moves."""
        return [100 * n / self.moves for n in (self.inaccuracies, self.mistakes, self.blunders)]

    @property
    def loss(self) -> float:
        """The points of winning chances that a move loses on average."""
        return self.points_lost / self.moves


class ErrorCounter:
    """Keeps each game's totals in a file, so that no game is judged twice."""

    def __init__(self, stockfish: Pipe, cache: Path) -> None:
        self.stockfish, self.cache = stockfish, cache
        cache.touch()
        lines = map(json.loads, cache.read_text().splitlines())
        self.known = {game: Errors(*errors) for game, errors in lines}

    def count(self, moves: Moves) -> Errors:
        game = " ".join(move.uci() for move in moves[:MAX_PLIES])
        if game not in self.known:
            verdicts = list(self.verdicts(moves[:MAX_PLIES]))
            found = [sum(judgement == kind for judgement, _ in verdicts) for kind in KINDS]
            lost = sum(points for _, points in verdicts)
            self.known[game] = Errors(len(verdicts), found[0], found[1], found[2], lost)
            with self.cache.open("a") as file:
                print(json.dumps([game, self.known[game]]), file=file)
        return self.known[game]

    def verdicts(self, moves: Moves) -> Iterator[tuple[Judgement, float]]:
        """Each move's judgement, and the points that it loses."""
        self.stockfish.send("ucinewgame")
        board = chess.Board()
        before, best = self.analyse(board)
        for move in moves:
            board.push(move)
            if ended := outcome(board):
                reply: Score = -MateGiven if ended.winner is not None else Cp(0)
                best_reply = ""
            else:
                reply, best_reply = self.analyse(board)
            if move.uci() == best:
                yield Judgement.NONE, 0.0
            else:
                yield judge(before, -reply), max(0.0, win_percent(before) - win_percent(-reply))
            if ended or max(win_percent(reply), win_percent(-reply)) > DECIDED_PERCENT:
                return
            before, best = reply, best_reply

    def analyse(self, board: chess.Board) -> tuple[Score, str]:
        """The score for the side to move, and the best move."""
        moves = " ".join(move.uci() for move in board.move_stack)
        self.stockfish.send(f"position startpos moves {moves}\ngo depth {DEPTH}")
        lines = self.stockfish.read_until("bestmove")
        kind, value = next(filter(None, map(SCORE.search, reversed(lines)))).groups()
        return Mate(int(value)) if kind == "mate" else Cp(int(value)), lines[-1].split()[1]


@contextmanager
def error_counter(stockfish: list[str], cache: Path) -> Iterator[ErrorCounter]:
    with Pipe(stockfish) as pipe:
        pipe.synchronise("uci", "setoption name Hash value 2")
        yield ErrorCounter(pipe, cache / "errors.jsonl")
