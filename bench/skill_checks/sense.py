"""What anyone sees at a glance, and what a beginner needs: gifts, variety and a finish."""

import argparse
import functools
import itertools
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import chess
import chess.syzygy
from chess.engine import Limit, SimpleEngine

from harness.archive import Archive, Match
from harness.defence import WDL_WIN, best_defence
from harness.engines import EngineSpec
from harness.games import after, play_out
from harness.judge import centipawns
from harness.players import LEVELS, NAMED_LEVELS, move_of, opening_moves
from harness.positions import VALUES, random_ending
from harness.script import ScriptError, markdown_table, progress

POSITIONS, MIN_FOUND = 200, 196
JUDGE_LIMIT = Limit(depth=8)
# A capture is obvious if Stockfish rates every other kind of move this much lower.
OBVIOUS_CENTIPAWNS = 150
GAMES = 100
OPENING_PLIES, MIN_OPENINGS = 6, 30
MIN_GAMES_WITH_GIFT, MIN_GIFT = 80, 2
MIN_WINS = {"Easy": {"KQvK": 90, "KRvK": 0}} | {
    name: {"KQvK": 98, "KRvK": 98} for name in ("Normal", "Hard")
}
BASIC_MATES, FIRST_EXPERT_LEVEL = ("KQvK", "KRvK", "KBBvK", "KBNvK"), 16

Task = tuple[chess.Board, list[chess.Move]]


def positions_of(moves: str) -> Iterator[chess.Board]:
    """One board, at each position of a game in turn."""
    board = chess.Board()
    for move in moves.split():
        board.push_uci(move)
        yield board


def moves_to(board: chess.Board, square: chess.Square) -> list[chess.Move]:
    return list(board.generate_legal_moves(to_mask=chess.BB_SQUARES[square]))


def free_queens(board: chess.Board) -> list[chess.Move]:
    """The captures of a queen that cannot be answered on that square."""
    captures = board.generate_legal_moves(to_mask=board.queens & board.occupied_co[not board.turn])
    return [move for move in captures if not moves_to(after(board, move), move.to_square)]


def recaptures(board: chess.Board) -> list[chess.Move]:
    last = board.pop()
    was_capture = board.is_capture(last)
    board.push(last)
    return moves_to(board, last.to_square) if was_capture else []


def mates(board: chess.Board) -> list[chess.Move]:
    return [m for m in board.legal_moves if board.gives_check(m) and after(board, m).is_checkmate()]


def is_clearly_best(judge: SimpleEngine, board: chess.Board, moves: list[chess.Move]) -> bool:
    others = [move for move in board.legal_moves if move not in moves]
    if not others:
        return False
    ours, rest = (
        centipawns(judge.analyse(board, JUDGE_LIMIT, root_moves=some)["score"].relative)
        for some in (moves, others)
    )
    return ours - rest >= OBVIOUS_CENTIPAWNS


def collect(
    games: list[str], kind: Callable[[chess.Board], list[chess.Move]], judge: SimpleEngine
) -> list[Task]:
    """The first position of a kind in each game, with the moves that solve it."""
    tasks = []
    for game in games:
        for board in positions_of(game):
            moves = kind(board)
            if moves and (kind is mates or is_clearly_best(judge, board, moves)):
                tasks.append((board.copy(), moves))
                break
        if len(tasks) == POSITIONS:
            return tasks
    raise ScriptError(f"the games hold only {len(tasks)} positions with {kind.__name__}")


def obvious(archive: Archive, args: argparse.Namespace) -> bool:
    """From Normal up, it takes a free queen, recaptures and mates in one."""
    weak = Match("level 1", "level 0", 3 * POSITIONS)
    archive.play([weak])
    games = [record.moves for record in archive.games(weak.first, weak.second)]
    with EngineSpec("stockfish", archive.programs.stockfish).start() as judge:
        kinds = [collect(games, kind, judge) for kind in (free_queens, recaptures, mates)]
    rows = []
    for level in progress(LEVELS[NAMED_LEVELS["Normal"] :], "level"):
        with archive.programs.start(f"level {level}") as player:
            player.new_game(level)
            found = [sum(move_of(player, b) in moves for b, moves in tasks) for tasks in kinds]
        rows.append([level, *found])
    print(markdown_table([f"level (of {POSITIONS})", "free queens", "recaptures", "mates"], rows))
    return all(min(row[1:]) >= MIN_FOUND for row in rows)


def net_gain(board: chess.Board, capture: chess.Move) -> int:
    """In pawns, if the capturer is lost whenever it can be taken."""
    is_answered = moves_to(after(board, capture), capture.to_square)
    cost = VALUES[board.piece_type_at(capture.from_square)] if is_answered else 0
    return VALUES[board.piece_type_at(capture.to_square)] - cost


def leaves_a_piece(moves: str, color: chess.Color) -> bool:
    """Whether a move by `color` ever lets a piece be won, beyond what that move itself took."""
    board = chess.Board()
    for move in map(chess.Move.from_uci, moves.split()):
        taken = VALUES[board.piece_type_at(move.to_square)]
        board.push(move)
        captures = board.generate_legal_moves(to_mask=board.occupied_co[color] & ~board.pawns)
        if board.turn != color and any(net_gain(board, c) - taken >= MIN_GIFT for c in captures):
            return True
    return False


def gifts(archive: Archive, _: argparse.Namespace) -> bool:
    """Easy leaves a piece to be won in most of its games."""
    match = Match(f"level {NAMED_LEVELS['Easy']}", "level 0", GAMES)
    archive.play([match])
    records = archive.games(match.first, match.second)[:GAMES]
    count = sum(leaves_a_piece(record.moves, record.number % 2 == 0) for record in records)
    print(f"Easy left a piece to be won in {count} of {GAMES} games")
    return count >= MIN_GAMES_WITH_GIFT


def openings(archive: Archive, _: argparse.Namespace) -> bool:
    """Every level varies its openings, when it plays itself."""
    counts = []
    for level in progress(LEVELS, "level"):
        with archive.programs.start(f"level {level}") as player:
            lines = [opening_moves(player, seed, OPENING_PLIES) for seed in range(1, GAMES + 1)]
        counts.append(len({functools.reduce(after, line, chess.Board()).epd() for line in lines}))
    print(f"different positions after {OPENING_PLIES} plies of {GAMES} games, by level: {counts}")
    return min(counts) >= MIN_OPENINGS


class Hunt(NamedTuple):
    """How some games against best defence ended."""

    wins: int
    stalemates: int
    most_moves: int


def hunt(archive: Archive, tables_path: Path, level: int, material: str, games: int) -> Hunt:
    """Plays out random positions that White wins, with White to move."""
    rng, ends, longest = random.Random(1), [], 0
    with (
        chess.syzygy.open_tablebase(str(tables_path)) as tables,
        archive.programs.start(f"level {level}") as player,
    ):
        sides = functools.partial(move_of, player), functools.partial(best_defence, tables)
        boards = (random_ending(rng, material) for _ in itertools.count())
        won = (board for board in boards if board.turn and tables.probe_wdl(board) == WDL_WIN)
        for seed, board in enumerate(itertools.islice(won, games), start=1):
            player.new_game(seed)
            ends.append(play_out(board, *sides).termination)
            longest = max(longest, board.fullmove_number)
    mates, stalemates = map(ends.count, (chess.Termination.CHECKMATE, chess.Termination.STALEMATE))
    return Hunt(mates, stalemates, longest)


def print_hunts(hunts: dict[tuple[str, str], Hunt], games: int) -> None:
    rows = [[*task, *result] for task, result in hunts.items()]
    print(markdown_table(["level", "ending", f"wins of {games}", "stalemates", "most moves"], rows))


def endings(archive: Archive, args: argparse.Namespace) -> bool:
    """The named levels mate with a queen or a rook against best defence, and never stalemate."""
    hunts = {
        (name, material): hunt(archive, args.tables, NAMED_LEVELS[name], material, GAMES)
        for name, wanted in MIN_WINS.items()
        for material in wanted
    }
    print_hunts(hunts, GAMES)
    return all(it.wins >= MIN_WINS[n][m] and not it.stalemates for (n, m), it in hunts.items())


def technique(archive: Archive, args: argparse.Namespace) -> bool:
    """From level 16 up, it wins every basic mate against best defence."""
    hunts = {
        (str(level), material): hunt(archive, args.tables, level, material, args.mates)
        for level in progress(LEVELS[FIRST_EXPERT_LEVEL:], "level")
        for material in BASIC_MATES
    }
    print_hunts(hunts, args.mates)
    return all(it.wins == args.mates for it in hunts.values())
