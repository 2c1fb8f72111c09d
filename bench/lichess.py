"""Finds the Lichess rating of the people who err as much as each skill level does.

Stockfish judges held-out games between people, and games of some levels against themselves. The
logarithm of what people lose with a move falls in a line with their rating, and that line turns a
level's loss into a rating. With --write, the ratings go into the engine's table and the docs.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np

from harness import rungs
from harness.archive import Archive, add_archive_arguments
from harness.elo import Z_95
from harness.engines import ROOT
from harness.errors import Errors, error_counter
from harness.people import typical_games
from harness.players import LEVELS, level_title
from harness.rewrite import rewrite
from harness.script import ScriptError, add_count, markdown_table, new_parser, progress, run

BANDS = [range(low, low + 200) for low in range(700, 2500, 200)]
# The levels between these are interpolated. The judge is too shallow for those above.
JUDGED_LEVELS = 0, 1, 3, 6, 9, 12, 15
LICHESS_FLOOR = 400
RESAMPLES = 200


class Band(NamedTuple):
    rating: float
    games: list[Errors]


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.add_argument("people", type=Path, metavar="PGN", help="rated games between people")
    add_archive_arguments(parser)
    add_count(parser, "--games", 100, "games of a level, unless more are on record")
    add_count(parser, "--people-games", 100, "games in each band of 200 points")
    parser.add_argument("--write", action="store_true", help="update the engine and the docs")
    return parser.parse_args()


def judge_games(
    archive: Archive, args: argparse.Namespace
) -> tuple[list[Band], list[list[Errors]]]:
    bands, levels = [], []
    with error_counter(archive.programs.stockfish, args.cache) as counter:
        for ratings in progress(BANDS, "band"):
            if games := typical_games(args.people, ratings, args.people_games):
                mean = sum(game.rating for game in games) / len(games)
                bands.append(Band(mean, [counter.count(game.moves) for game in games]))
        if len(bands) < 2:
            raise ScriptError(f"the ratings in {args.people} span too little to draw a line")
        for level in progress(JUDGED_LEVELS, "level"):
            levels.append([counter.count(moves) for moves in archive.own_games(level, args.games)])
    return bands, levels


def matching_ratings(bands: list[Band], levels: list[list[Errors]]) -> list[float]:
    """The rating at which the people's line meets each level's loss."""
    losses = [Errors.total(band.games).loss for band in bands]
    slope, intercept = np.polyfit([band.rating for band in bands], np.log(losses), 1)
    return [float((np.log(Errors.total(games).loss) - intercept) / slope) for games in levels]


def margins(bands: list[Band], levels: list[list[Errors]]) -> list[float]:
    """Half of each 95% interval, from drawing all the games again."""
    rng = np.random.default_rng(1)

    def redrawn(games: list[Errors]) -> list[Errors]:
        return [games[i] for i in rng.integers(len(games), size=len(games))]

    samples = [
        matching_ratings([Band(r, redrawn(g)) for r, g in bands], [*map(redrawn, levels)])
        for _ in range(RESAMPLES)
    ]
    return [float(Z_95 * spread) for spread in np.std(samples, axis=0)]


def for_every_level(judged: list[float]) -> list[int]:
    """Fills the gaps with straight lines, and goes on at the mean slope above the last."""
    step = (judged[-1] - judged[0]) / (JUDGED_LEVELS[-1] - JUDGED_LEVELS[0])
    top = judged[-1] + step * (LEVELS[-1] - JUDGED_LEVELS[-1])
    ratings = np.interp(LEVELS, [*JUDGED_LEVELS, LEVELS[-1]], [*judged, top])
    return [max(LICHESS_FLOOR, round(rating)) for rating in ratings]


def cells(games: list[Errors]) -> list[object]:
    total = Errors.total(games)
    return [len(games), *(f"{rate:.1f}" for rate in total.rates), f"{total.loss:.2f}"]


def table(bands: list[Band], levels: list[list[Errors]]) -> str:
    found = zip(matching_ratings(bands, levels), margins(bands, levels), strict=True)
    rows = [
        [f"level {level_title(level)}", f"{rating:.0f} ± {margin:.0f}", *cells(games)]
        for level, games, (rating, margin) in zip(JUDGED_LEVELS, levels, found, strict=True)
    ]
    rows += [["people", f"{band.rating:.0f}", *cells(band.games)] for band in bands]
    header = ["player", "Lichess", "games", "inaccuracies", "mistakes", "blunders", "loss"]
    return markdown_table(header, rows)


def shown(rating: int) -> str:
    """As the engine rounds it."""
    rounded = (rating + 25) // 50 * 50
    return str(rounded) if rounded <= BANDS[-1].stop else f"over {BANDS[-1].stop}"


def write(ratings: list[int], measured: str) -> None:
    if ratings != sorted(ratings):
        raise ScriptError("the engine's table takes only ratings that rise: judge more games")
    rungs.write([r._replace(lichess=it) for r, it in zip(rungs.read(), ratings, strict=True)])
    docs = ROOT / "docs/skill.md"
    rewrite(docs, r"\| player +\| Lichess .*(\n\|.*)*", [measured])
    halves = ratings[: len(LEVELS) // 2], ratings[len(LEVELS) // 2 :]
    rows = [f"| Lichess | {' | '.join(map(shown, half))} |" for half in halves]
    rewrite(docs, r"(?m)^\| Lichess \|.*", rows)


def main() -> bool:
    args = parse_args()
    bands, levels = judge_games(Archive(args), args)
    measured, ratings = table(bands, levels), for_every_level(matching_ratings(bands, levels))
    print(f"{measured}\n\nby level: {', '.join(map(shown, ratings))}")
    if args.write:
        write(ratings, measured)
    return ratings == sorted(ratings)


if __name__ == "__main__":
    run(main)
