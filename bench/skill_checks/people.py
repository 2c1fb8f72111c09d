"""How much the levels resemble people: the moves that they choose, and their errors."""

import argparse
import random
import statistics
import sys
from collections import Counter

import chess
import chess.pgn

from harness.archive import Archive, Match
from harness.elo import Z_95
from harness.engines import EngineSpec
from harness.judge import Judge, Judgement, read_games
from harness.players import STOCKFISH_ELO, move_of
from harness.script import ScriptError, markdown_table, progress

FIRST_PLY = 10
STOCKFISH_LEVELS = 0, 3
MIN_LEAD = 0.08
JUDGED_LEVELS = 0, 1, 3, 6, 9, 12, 16
JUDGE_DEPTH = 8
RATING_BANDS = (0, 1200), (1200, 1600), (1600, 2000), (2000, 4000)
ERRORS = Judgement.INACCURACY, Judgement.MISTAKE, Judgement.BLUNDER


def unseen_games(args: argparse.Namespace) -> list[chess.pgn.Game]:
    """The even-numbered games, from which `rookling habits` does not learn."""
    return read_games(args.people, sys.maxsize)[1::2]


def agreement(archive: Archive, args: argparse.Namespace) -> bool:
    """It plays the person's move more often than Stockfish does at the same rating."""
    nodes = [node for game in unseen_games(args) for node in list(game.mainline())[FIRST_PLY:]]
    sample = random.Random(1).sample(nodes, min(args.positions, len(nodes)))
    tasks = [(node.parent.board(), node.move) for node in sample]
    if len(tasks) < 2:
        raise ScriptError(f"{args.people} has too few moves past ply {FIRST_PLY}")

    def hits(name: str) -> list[bool]:
        with archive.programs.start(name) as player:
            player.new_game(1)
            return [move_of(player, board) == move for board, move in progress(tasks, name)]

    rows, leads = [], []
    for level in STOCKFISH_LEVELS:
        ours, theirs = hits(f"elo {STOCKFISH_ELO[level]}"), hits(f"stockfish {level}")
        differences = [a - b for a, b in zip(ours, theirs, strict=True)]
        leads.append(statistics.fmean(differences))
        margin = Z_95 * statistics.stdev(differences) / len(tasks) ** 0.5
        shares = (f"{statistics.fmean(side):.1%}" for side in (ours, theirs))
        rows.append([STOCKFISH_ELO[level], *shares, f"{100 * leads[-1]:.1f} ± {100 * margin:.1f}"])
    print(markdown_table(["Elo", "Rookling", "Stockfish", f"lead in {len(tasks)} moves"], rows))
    return min(leads) >= MIN_LEAD


def own_games(archive: Archive, level: int, count: int) -> list[chess.pgn.Game]:
    name = f"level {level}"
    archive.play([Match(name, name, count)])
    games = [chess.pgn.Game() for _ in range(count)]
    for game, record in zip(games, archive.games(name, name), strict=False):
        game.add_line(map(chess.Move.from_uci, record.moves.split()))
    return games


def mean_rating(game: chess.pgn.Game) -> float:
    """Below every band, if a rating is missing."""
    ratings = [game.headers.get(tag, "") for tag in ("WhiteElo", "BlackElo")]
    return statistics.fmean(map(int, ratings)) if all(map(str.isdecimal, ratings)) else -1


def errors(archive: Archive, args: argparse.Namespace) -> bool:
    """Errors in 100 moves, as Stockfish judges them. Blunders grow rarer up the ladder."""
    people, count = unseen_games(args), args.judged_games
    groups = {f"level {level}": own_games(archive, level, count) for level in JUDGED_LEVELS}
    for low, high in RATING_BANDS:
        band = [game for game in people if low <= mean_rating(game) < high]
        if band:
            groups[f"people, {low} to {high}"] = band[:count]
    rows, blunders = [], []
    with EngineSpec("stockfish", archive.programs.stockfish).start() as engine:
        judge = Judge(engine, JUDGE_DEPTH, args.cache / "scores.jsonl")
        for name, games in groups.items():
            found = Counter(j for game in progress(games, name) for _, j in judge.moves(game))
            rates = [100 * found[error] / found.total() for error in ERRORS]
            rows.append([name, found.total(), *(f"{rate:.1f}" for rate in rates)])
            blunders.append(rates[-1])
    print(markdown_table(["player", "moves", "inaccuracies", "mistakes", "blunders"], rows))
    lowest, middle, highest = blunders[: len(JUDGED_LEVELS) : len(JUDGED_LEVELS) // 2]
    return lowest > middle > highest
