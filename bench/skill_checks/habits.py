"""Habits that would give a level away, in its games and in those of people of its strength."""

import argparse
import itertools
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import chess

from harness.archive import Archive
from harness.games import after
from harness.people import Moves, all_games, nearest_games
from harness.players import NAMED_LEVELS, Player, opening_moves
from harness.positions import VALUES
from harness.script import markdown_table, progress

PLIES = 40
KNOWN_PLIES, KNOWN_GAMES = 4, 3
KNOWN_OPENING, KNOWN_TOLERANCE = "a known opening", 10
KING_WALK_MOVES, EARLY_QUEEN_MOVES = 10, 4
MINOR_PIECES = chess.KNIGHT, chess.BISHOP


def opens_in_the_centre(board: chess.Board, move: chess.Move) -> bool:
    return board.ply() == 0 and move.uci() in ("e2e4", "d2d4")


def queen_takes_guarded(board: chess.Board, move: chess.Move) -> bool:
    return (
        board.piece_type_at(move.from_square) == chess.QUEEN
        and board.piece_type_at(move.to_square) in (chess.PAWN, *MINOR_PIECES)
        and board.is_attacked_by(not board.turn, move.to_square)
    )


def is_unprovoked(board: chess.Board, move: chess.Move) -> bool:
    is_attacked = board.is_attacked_by(not board.turn, move.from_square)
    return not (is_attacked or board.is_capture(move) or board.is_check())


def king_walks(board: chess.Board, move: chess.Move) -> bool:
    return (
        board.fullmove_number <= KING_WALK_MOVES
        and board.piece_type_at(move.from_square) == chess.KING
        and board.has_castling_rights(board.turn)
        and not board.is_castling(move)
        and is_unprovoked(board, move)
    )


def goes_straight_back(board: chess.Board, move: chess.Move) -> bool:
    undone = chess.Move(move.to_square, move.from_square)
    return board.move_stack[-2:-1] == [undone] and is_unprovoked(board, move)


def does_not_recapture(board: chess.Board, move: chess.Move) -> bool:
    """A piece was just taken, and the player neither takes anything nor gives check."""
    if board.halfmove_clock or not board.move_stack or board.is_capture(move):
        return False
    last = board.pop()
    lost = board.piece_type_at(last.to_square)
    board.push(last)
    answers = board.generate_legal_moves(to_mask=chess.BB_SQUARES[last.to_square])
    return lost not in (None, chess.PAWN) and any(answers) and not board.gives_check(move)


def undevelops(board: chess.Board, move: chess.Move) -> bool:
    return (
        board.piece_type_at(move.from_square) in MINOR_PIECES
        and chess.square_rank(move.to_square) == (0 if board.turn == chess.WHITE else 7)
        and is_unprovoked(board, move)
    )


def is_en_prise(board: chess.Board, square: chess.Square) -> bool:
    """Whether a piece, not a pawn or king, is attacked and is bare or dearer than an attacker."""
    piece = board.piece_at(square)
    if piece is None or piece.piece_type in (chess.PAWN, chess.KING):
        return False
    attackers = board.attackers(not piece.color, square)
    if attackers and not board.is_attacked_by(piece.color, square):
        return True
    costs = (VALUES[board.piece_type_at(it)] for it in attackers & ~board.kings)
    return any(cost < VALUES[piece.piece_type] for cost in costs)


def is_quiet(board: chess.Board, move: chess.Move) -> bool:
    return not (board.is_capture(move) or board.gives_check(move))


def puts_en_prise(board: chess.Board, move: chess.Move) -> bool:
    is_attacked = board.is_attacked_by(not board.turn, move.to_square)
    return is_attacked and is_quiet(board, move) and is_en_prise(after(board, move), move.to_square)


def ignores_a_threat(board: chess.Board, move: chess.Move) -> bool:
    others = chess.SquareSet(board.occupied_co[board.turn] & ~board.pawns) - [move.from_square]
    threatened = (square for square in others if is_en_prise(board, square))
    return any(is_quiet(board, move) and is_en_prise(after(board, move), it) for it in threatened)


def queen_comes_out(board: chess.Board, move: chess.Move) -> bool:
    is_early = board.fullmove_number <= EARLY_QUEEN_MOVES
    return is_early and board.piece_type_at(move.from_square) == chess.QUEEN


class Habit(NamedTuple):
    name: str
    is_shown: Callable[[chess.Board, chess.Move], bool]
    tolerance: int
    """The percentage points by which a level may differ from people."""


HABITS = [
    Habit("opens with e4 or d4", opens_in_the_centre, 10),
    Habit("someone castles", chess.Board.is_castling, 10),
    Habit("a queen takes a guarded pawn, knight or bishop", queen_takes_guarded, 5),
    Habit("a king walks by move 10, unprovoked", king_walks, 5),
    Habit("a piece goes straight back, unprovoked", goes_straight_back, 10),
    Habit("a piece is put where it can be won", puts_en_prise, 10),
    Habit("a threat to a piece goes unanswered", ignores_a_threat, 10),
    Habit("a piece is not recaptured", does_not_recapture, 10),
    Habit("a minor piece goes home, unprovoked", undevelops, 10),
    Habit("a queen moves by move 4", queen_comes_out, 10),
]
TOLERANCES = {KNOWN_OPENING: KNOWN_TOLERANCE} | {habit.name: habit.tolerance for habit in HABITS}

Openings = Counter[tuple[str, ...]]


def count_openings(path: Path) -> Openings:
    return Counter(game.opening(KNOWN_PLIES) for game in all_games(path))


def habits_of(moves: Moves, openings: Openings) -> set[str]:
    """The names of the habits that a game shows in its first moves."""
    board, shown, opening = chess.Board(), set[str](), []
    for move in moves[:PLIES]:
        shown |= {it.name for it in HABITS if it.name not in shown and it.is_shown(board, move)}
        if board.ply() < KNOWN_PLIES:
            opening.append(board.san(move).rstrip("+#"))
        board.push(move)
    return shown | ({KNOWN_OPENING} if openings[tuple(opening)] >= KNOWN_GAMES else set())


def percentages(games: list[Moves], openings: Openings) -> dict[str, float]:
    counts = Counter(name for game in games for name in habits_of(game, openings))
    return {name: 100 * counts[name] / len(games) for name in TOLERANCES}


def short_games(player: Player, count: int) -> list[Moves]:
    """Games that end sooner are left out, since files of people's games seldom hold them."""
    games = (opening_moves(player, seed, PLIES) for seed in itertools.count(1))
    whole = (moves for moves in games if len(moves) == PLIES)
    return [next(whole) for _ in progress(range(count), "game")]


def habits(archive: Archive, args: argparse.Namespace) -> bool:
    """Each named level shows each habit in about as many games as the people that it matches."""
    openings, columns = count_openings(args.people), []
    for level in NAMED_LEVELS.values():
        rating = archive.claimed_lichess_rating(f"level {level}")
        people = [game.moves for game in nearest_games(args.people, rating, args.habit_games)]
        with archive.programs.start(f"level {level}") as player:
            own = short_games(player, args.habit_games)
        columns.append((percentages(own, openings), percentages(people, openings)))
    rows = [[it, *(f"{a[it]:.0f} ({b[it]:.0f})" for a, b in columns)] for it in TOLERANCES]
    print(markdown_table(["% of games (people's)", *NAMED_LEVELS], rows))
    return all(abs(a[it] - b[it]) <= most for it, most in TOLERANCES.items() for a, b in columns)
