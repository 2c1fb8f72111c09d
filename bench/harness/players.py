"""Players of a fixed strength, driven through a bare pipe: a weak move takes less time to find
than python-chess takes to ask for it."""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import chess

from harness.games import outcome
from harness.pipe import Pipe
from harness.script import ScriptError

LEVELS = range(20)
NAMED_LEVELS = {"Easy": 1, "Normal": 6, "Hard": 12}
# Measured by Stockfish's authors against engines on the CCRL blitz list (their commit a08b8d4e9).
STOCKFISH_ELO = {0: 1320, 3: 1742, 5: 2204, 8: 2596}

SCORE = re.compile(r" multipv 1 score (cp|mate) (-?\d+)")
MATE_CENTIPAWNS = 100_000
# Between strong players, a game is over once both have seen such scores for so many plies.
WON_CENTIPAWNS, WON_PLIES = 300, 4
DRAWN_CENTIPAWNS, DRAWN_PLIES, DRAWN_FROM_PLY = 15, 12, 70


class Reply(NamedTuple):
    move: str
    centipawns: int
    lines: list[str]


class Player(Protocol):
    def new_game(self, seed: int) -> None: ...
    def reply(self, board: chess.Board, position: str) -> Reply: ...


class RandomMover:
    def new_game(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def reply(self, board: chess.Board, position: str) -> Reply:
        return Reply(self.rng.choice(sorted(move.uci() for move in board.legal_moves)), 0, [])


@dataclass
class PipedEngine:
    pipe: Pipe
    go: str
    has_seed: bool

    def new_game(self, seed: int) -> None:
        self.pipe.send(f"setoption name Seed value {seed}" if self.has_seed else "ucinewgame")

    def reply(self, board: chess.Board, position: str) -> Reply:
        self.pipe.send(f"position {position}\n{self.go}")
        lines = self.pipe.read_until("bestmove")
        score = next(filter(None, map(SCORE.search, reversed(lines))), None)
        if score is None:
            raise ScriptError(f"{self.pipe.name} gave no score in {board.fen()}")
        scale = MATE_CENTIPAWNS if score[1] == "mate" else 1
        return Reply(lines[-1].split()[1], int(score[2]) * scale, lines)


@dataclass(frozen=True)
class Programs:
    """The commands that start Rookling and Stockfish."""

    rookling: list[str]
    stockfish: list[str]

    @contextmanager
    def start(self, name: str) -> Iterator[Player]:
        """`name` is `random`, `level N`, `elo N`, `difficulty NAME` or `stockfish N`."""
        kind, _, value = name.partition(" ")
        if kind == "random":
            yield RandomMover()
            return
        is_ours = kind != "stockfish"
        options = {
            "elo": {"UCI_LimitStrength": "true", "UCI_Elo": value},
            "difficulty": {"Difficulty": value},
        }.get(kind, {"Skill Level": value})
        # Stockfish picks its move at this depth, and whatever it searches beyond is wasted.
        go = "go wtime 300000 btime 300000" if is_ours else f"go depth {int(value) + 1}"
        with Pipe(self.rookling if is_ours else self.stockfish) as pipe:
            settings = {"Hash": "2", **options}.items()
            pipe.synchronise("uci", *(f"setoption name {k} value {v}" for k, v in settings))
            yield PipedEngine(pipe, go, is_ours)


def position_of(board: chess.Board) -> str:
    """What follows `position`, with the game's moves, since a level looks at the last two."""
    return " ".join([f"fen {board.root().fen()} moves", *map(chess.Move.uci, board.move_stack)])


def move_of(player: Player, board: chess.Board) -> chess.Move:
    return board.parse_uci(player.reply(board, position_of(board)).move)


def level_title(level: int) -> str:
    """Such as `5` or `6 Normal`."""
    return " ".join([str(level), *(name for name, it in NAMED_LEVELS.items() if it == level)])


def opening_moves(player: Player, seed: int, plies: int) -> list[chess.Move]:
    """The start of a game that a player plays against itself."""
    board, position = chess.Board(), "startpos moves"
    player.new_game(seed)
    while board.ply() < plies and not board.is_game_over():
        position += f" {board.push_uci(player.reply(board, position).move)}"
    return board.move_stack


def adjudged(scores: list[int]) -> float | None:
    """White's points, if the scores so far, from White's side, leave no doubt."""
    if len(scores) >= WON_PLIES:
        if min(scores[-WON_PLIES:]) >= WON_CENTIPAWNS:
            return 1.0
        if max(scores[-WON_PLIES:]) <= -WON_CENTIPAWNS:
            return 0.0
    is_dead = max(map(abs, scores[-DRAWN_PLIES:])) <= DRAWN_CENTIPAWNS
    return 0.5 if is_dead and len(scores) >= DRAWN_FROM_PLY else None


def play(white: Player, black: Player, seed: int, adjudicate: bool) -> tuple[float, list[str]]:
    """A game from the start position: White's points, and the moves."""
    white.new_game(seed)
    black.new_game(seed)
    board = chess.Board()
    moves: list[str] = []
    scores: list[int] = []
    while (ended := outcome(board)) is None:
        player, sign = (white, 1) if board.turn == chess.WHITE else (black, -1)
        reply = player.reply(board, " ".join(["startpos moves", *moves]))
        board.push_uci(reply.move)
        moves.append(reply.move)
        scores.append(sign * reply.centipawns)
        if adjudicate and (points := adjudged(scores)) is not None:
            return points, moves
    return {chess.WHITE: 1.0, None: 0.5, chess.BLACK: 0.0}[ended.winner], moves
