"""How much the levels resemble people: the moves that they choose, and their errors."""

import argparse
import itertools
import random
import statistics
from collections.abc import Iterator
from pathlib import Path

import chess

from harness.archive import Archive
from harness.elo import Z_95
from harness.errors import Errors, error_counter
from harness.people import NEAR, Moves, held_out_games, nearest_games
from harness.players import NAMED_LEVELS, Player
from harness.script import ScriptError, markdown_table, progress

FIRST_PLY = 10
# Moves of one game are alike, so a sample takes only every so many of a player's.
MOVE_STRIDE = 3
# For a rating: the least agreement, and Stockfish's nearest level.
AGREEMENT = {1200: (0.40, 0), 1800: (0.45, 3)}
ERROR_TOLERANCE = 0.25

# The moves of a game up to a position, and the person's move there.
Choice = tuple[Moves, chess.Move]


def choices(path: Path, rating: int) -> Iterator[Choice]:
    """Moves past the opening, by people of about that rating."""
    rng = random.Random(1)
    for game in held_out_games(path):
        for side, own in enumerate(game.ratings):
            if abs(own - rating) <= NEAR:
                first = FIRST_PLY + side + 2 * rng.randrange(MOVE_STRIDE)
                plies = range(first, len(game.moves), 2 * MOVE_STRIDE)
                yield from ((game.moves[:ply], game.moves[ply]) for ply in plies)


def agrees(player: Player, seed: int, choice: Choice) -> bool:
    earlier, played = choice
    player.new_game(seed)
    position = " ".join(["startpos moves", *map(chess.Move.uci, earlier)])
    # An engine reads only the position's text, so the board need not be set up.
    return player.reply(chess.Board(), position).move == played.uci()


def share(hits: list[bool]) -> str:
    margin = Z_95 * statistics.pstdev(hits) / len(hits) ** 0.5
    return f"{statistics.fmean(hits):.1%} ± {margin:.1%}"


def agreement(archive: Archive, args: argparse.Namespace) -> bool:
    """At UCI_Elo 1200 and 1800, it often plays the move of a person with that rating."""
    rows, all_good = [], True
    for rating, (least, rival) in AGREEMENT.items():
        sample = list(itertools.islice(choices(args.people, rating), args.positions))
        if not sample:
            raise ScriptError(f"{args.people} has no held-out moves by people rated near {rating}")
        hits = []
        for name in f"elo {rating}", f"stockfish {rival}":
            with archive.programs.start(name) as player:
                hits.append([agrees(player, *it) for it in enumerate(progress(sample, name), 1)])
        rows.append([rating, len(sample), share(hits[0]), f"{share(hits[1])} at level {rival}"])
        all_good &= statistics.fmean(hits[0]) >= least
    print(markdown_table(["rating", "moves", "Rookling", "Stockfish"], rows))
    return all_good


def errors(archive: Archive, args: argparse.Namespace) -> bool:
    """Each named level makes each kind of error about as often as the people that it matches."""
    rows, all_good = [], True
    with error_counter(archive.programs.stockfish, args.cache) as counter:
        for name, level in NAMED_LEVELS.items():
            rating = archive.claimed_lichess_rating(f"level {level}")
            peers = nearest_games(args.people, rating, args.judged_games)
            people, mean = [it.moves for it in peers], statistics.fmean(it.rating for it in peers)
            ours, theirs = (
                Errors.total([counter.count(game) for game in progress(games, name)])
                for games in (archive.own_games(level, args.judged_games), people)
            )
            pairs = list(zip(ours.rates, theirs.rates, strict=True))
            rows.append([name, f"{rating} ({mean:.0f})", *(f"{a:.1f} ({b:.1f})" for a, b in pairs)])
            all_good &= all(abs(a - b) <= ERROR_TOLERANCE * b for a, b in pairs)
    print(
        markdown_table(["level (people)", "rating", "inaccuracies", "mistakes", "blunders"], rows)
    )
    return all_good
