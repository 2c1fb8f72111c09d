"""Has another engine judge the moves of games, by Lichess's formulas, and keeps its scores."""

import itertools
import json
import math
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

import chess
import chess.pgn
from chess.engine import Cp, Limit, Mate, MateGiven, Score, SimpleEngine

WIN_SLOPE = 0.00368208
MAX_CENTIPAWNS = 1000
DECIDED_CENTIPAWNS = 700


class Judgement(IntEnum):
    """How bad a move is. Each value is the points of winning chances that it takes."""

    NONE = 0
    INACCURACY = 5
    MISTAKE = 10
    BLUNDER = 15


def centipawns(score: Score) -> int:
    return max(-MAX_CENTIPAWNS, min(MAX_CENTIPAWNS, score.score(mate_score=100 * MAX_CENTIPAWNS)))


def win_percent(score: Score) -> float:
    return 100 / (1 + math.exp(-WIN_SLOPE * centipawns(score)))


def judge(before: Score, after: Score) -> Judgement:
    """Both scores are from the view of the side that moves."""
    was, now = centipawns(before), centipawns(after)
    missed_mate = before.is_mate() and was > 0 and not (after.is_mate() and now > 0)
    allowed_mate = after.is_mate() and now < 0 and not (before.is_mate() and was < 0)
    if missed_mate or allowed_mate:
        lead = now if missed_mate else -was
        if lead <= DECIDED_CENTIPAWNS:
            return Judgement.BLUNDER
        return Judgement.MISTAKE if lead < MAX_CENTIPAWNS else Judgement.INACCURACY
    lost = max(0.0, win_percent(before) - win_percent(after))
    return max(judgement for judgement in Judgement if lost >= judgement)


def read_games(path: Path, count: int) -> list[chess.pgn.Game]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        games = iter(lambda: chess.pgn.read_game(file), None)
        return [game for game in itertools.islice(games, count) if game]


class Judge:
    """An engine at a fixed depth. With a cache file, an interrupted run goes on where it was."""

    def __init__(self, engine: SimpleEngine, depth: int, cache: Path | None) -> None:
        self.engine, self.depth, self.cache = engine, depth, cache
        lines = cache.read_text().splitlines() if cache and cache.exists() else []
        self.known: dict[str, tuple[int | None, int | None, str]] = dict(map(json.loads, lines))

    def line(self, board: chess.Board) -> tuple[Score, list[chess.Move]]:
        """The score for the side to move, and the best play."""
        key = f"{self.engine.id['name']}, depth {self.depth}: {board.fen()}"
        if key not in self.known:
            info = self.engine.analyse(board, Limit(depth=self.depth))
            score, pv = info["score"].relative, info.get("pv", [])
            self.known[key] = (score.score(), score.mate(), " ".join(move.uci() for move in pv))
            if self.cache:
                with self.cache.open("a") as file:
                    print(json.dumps([key, self.known[key]]), file=file)
        cp, mate, line = self.known[key]
        moves = [chess.Move.from_uci(move) for move in line.split()]
        return Cp(cp or 0) if mate is None else Mate(mate), moves

    def analyse(self, board: chess.Board) -> tuple[Score, chess.Move]:
        """The score for the side to move, and the best move or a null move."""
        score, line = self.line(board)
        return score, line[0] if line else chess.Move.null()

    def moves(self, game: chess.pgn.Game) -> Iterator[tuple[Score, Judgement]]:
        """For each move, the mover's score before it and its judgement."""
        board = game.board()
        for move in game.mainline_moves():
            before, best = self.analyse(board)
            board.push(move)
            if board.is_checkmate():
                after: Score = MateGiven
            elif board.is_game_over() or board.is_repetition():
                after = Cp(0)
            else:
                after = -self.analyse(board)[0]
            yield before, Judgement.NONE if move == best else judge(before, after)
