"""Matches that the calibration did not play, and the time that Hard takes."""

import argparse
import statistics
import time

import chess

from harness.archive import Archive, Match
from harness.elo import Z_95
from harness.players import NAMED_LEVELS, STOCKFISH_ELO, move_of
from harness.script import markdown_table

EASY, NORMAL, HARD = (f"level {level}" for level in NAMED_LEVELS.values())
TIMED_MOVES = 20
HARD_SECONDS = 0.7, 1.3

# A match, and the least and the most that its first player may score.
Bet = tuple[Match, float, float]


def settle(archive: Archive, bets: list[Bet]) -> bool:
    archive.play([match for match, _, _ in bets])
    rows, all_won = [], True
    for match, low, high in bets:
        points = [record.points for record in archive.games(match.first, match.second)]
        score = statistics.fmean(points)
        margin = Z_95 * statistics.pstdev(points) / len(points) ** 0.5
        record = f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"
        rows.append([match.first, match.second, record, f"{score:.1%} ± {margin:.1%}"])
        all_won &= low <= score <= high
    print(markdown_table(["player", "opponent", "games", "score"], rows))
    return all_won


def gaps(archive: Archive, args: argparse.Namespace) -> bool:
    """The lowest levels beat chance and lose to Stockfish's lowest; each name beats the last."""
    bets = [
        ("level 0", "random", 0.8, 1.0),
        ("level 0", "stockfish 0", 0.0, 0.05),
        (EASY, "stockfish 0", 0.0, 0.05),
        (NORMAL, EASY, 0.9, 1.0),
        (HARD, NORMAL, 0.9, 1.0),
    ]
    return settle(
        archive, [(Match(a, b, (args.games + 1) // 2), low, high) for a, b, low, high in bets]
    )


def elo(archive: Archive, args: argparse.Namespace) -> bool:
    """With UCI_Elo at the rating of one of Stockfish's levels, the match is about even."""
    pairs = [(f"elo {STOCKFISH_ELO[level]}", f"stockfish {level}") for level in args.rivals]
    return settle(archive, [(Match(*pair, args.games), 0.36, 0.64) for pair in pairs])


def pause(archive: Archive, _: argparse.Namespace) -> bool:
    """Hard takes about a second a move, with five minutes on the clock."""
    board = chess.Board()
    with archive.programs.start("difficulty Hard") as player:
        player.new_game(1)
        start = time.perf_counter()
        while board.ply() < TIMED_MOVES and not board.is_game_over():
            board.push(move_of(player, board))
        seconds = (time.perf_counter() - start) / board.ply()
    print(f"Hard took {seconds:.2f} seconds a move over {board.ply()} moves")
    return HARD_SECONDS[0] <= seconds <= HARD_SECONDS[1]
