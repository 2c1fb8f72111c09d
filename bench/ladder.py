"""Rates the skill levels: plays each against the two below it, the lowest against a random mover,
and the nearest against Stockfish 15.1's rated levels, and fits ratings to all of those games.

The exit code is 1 unless the ratings rise evenly, from enough games.
"""

import argparse
import itertools
import re
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from harness import rungs
from harness.archive import Archive, Match, add_archive_arguments
from harness.engines import ROOT
from harness.players import LEVELS, NAMED_LEVELS, STOCKFISH_ELO, level_title
from harness.ratings import Rating, Result, fit
from harness.rewrite import rewrite
from harness.script import ScriptError, add_count, markdown_table, new_parser, run

NAMES = [f"level {level}" for level in LEVELS]
ANCHORS = {f"stockfish {level}": elo for level, elo in STOCKFISH_ELO.items()}
# The ratings that --respace aims for: at these levels, and in even steps between them.
AIMS = {0: 500, 1: 660, 6: 1190, 12: 2000, 19: 2800}
MIN_GAMES = 400
MIN_STEP, MAX_STEP = 60, 220
# Levels share their blind spots, so games between them misjudge a gap as others would find it.
SELF_PLAY_WEIGHT = 0.5


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    add_archive_arguments(parser)
    add_count(parser, "--games", 100, "games between two levels")
    add_count(parser, "--anchor-games", 100, "games between a level and Stockfish")
    change = parser.add_mutually_exclusive_group().add_argument
    change("--write", action="store_true", help="put the ratings into the engine and the docs")
    change("--respace", action="store_true", help="move the levels back to their usual ratings")
    return parser.parse_args()


def schedule(archive: Archive, args: argparse.Namespace) -> list[Match]:
    matches = [Match(NAMES[0], "random", args.games)]
    for gap in 1, 2:
        for below, above in zip(NAMES, NAMES[gap:], strict=False):
            # The levels at the ends have half as many opponents.
            is_end = below == NAMES[0] or above == NAMES[-1]
            matches.append(Match(above, below, args.games * (2 if is_end else 1)))
    for anchor, elo in ANCHORS.items():
        nearest = sorted(LEVELS, key=lambda level: abs(archive.claimed_elo(NAMES[level]) - elo))
        matches += [Match(NAMES[level], anchor, args.anchor_games) for level in nearest[:2]]
    return matches


def results(archive: Archive) -> list[Result]:
    """Every match on record that has a level in it, also from earlier schedules."""
    pairs = {(r.first, r.second) for r in archive.records if r.first in NAMES}
    pairs = {pair for pair in pairs if pair[1] in {*NAMES, *ANCHORS, "random"} - {pair[0]}}
    played = {pair: archive.games(*pair) for pair in sorted(pairs)}
    return [Result(*p, sum(r.points for r in rs), len(rs)) for p, rs in played.items() if rs]


def weighted(match: Result) -> Result:
    weight = SELF_PLAY_WEIGHT if match.second in NAMES else 1
    return Result(match.first, match.second, weight * match.points, weight * match.games)


def games_of(name: str, matches: list[Result]) -> float:
    return sum(match.games for match in matches if name in (match.first, match.second))


def table(ratings: list[Rating], matches: list[Result]) -> str:
    scores = {(match.first, match.second): match.points / match.games for match in matches}
    rows = [
        [
            level_title(level),
            f"{rating.elo:.0f} ± {rating.margin:.0f}",
            round(rating.elo) - round(ratings[level - 1].elo) if level else "",
            f"{scores[NAMES[level], NAMES[level - 1]]:.0%}" if level else "",
            games_of(NAMES[level], matches),
        ]
        for level, rating in enumerate(ratings)
    ]
    return markdown_table(["level", "Elo", "step", "score", "games"], rows)


def plot(ratings: list[Rating], path: Path) -> None:
    matplotlib.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "rookling"}
    figure = Figure(figsize=(7, 4), layout="tight")
    axes = figure.subplots()
    elos, margins = zip(*ratings, strict=True)
    axes.errorbar(LEVELS, elos, margins, marker="o", markersize=4, capsize=2)
    for level, elo in STOCKFISH_ELO.items():
        axes.axhline(elo, color="grey", linewidth=0.6, linestyle="--")
        axes.text(-0.5, elo + 20, f"Stockfish's Skill Level {level}", color="grey", size=8)
    for name, level in NAMED_LEVELS.items():
        axes.annotate(name, (level, elos[level]), (8, -14), textcoords="offset points")
    axes.set(xlabel="Skill Level", ylabel="Elo, with 95% intervals", xticks=LEVELS)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def widen_range(elos: list[int]) -> None:
    """UCI_Elo's range grows to hold every level, and never shrinks."""
    limit = r"(?<=_ELO: usize = )\d+"
    ratings = [*elos, *map(int, re.findall(limit, rungs.SOURCE.read_text("utf-8")))]
    rewrite(rungs.SOURCE, limit, [str(min(ratings)), str(max(ratings))])
    spin = r"(?<=\| UCI_Elo \| spin \| 1500 \| )\d+ to \d+"
    rewrite(ROOT / "docs/reference.md", spin, [f"{min(ratings)} to {max(ratings)}"])


def rated_rungs(ratings: list[Rating]) -> list[rungs.Rung]:
    elos = [round(rating.elo) for rating in ratings]
    if elos[0] <= 0 or elos != sorted(set(elos)):
        raise ScriptError("the engine's table takes only ratings that rise, from above zero")
    return [rung._replace(elo=elo) for rung, elo in zip(rungs.read(), elos, strict=True)]


def write(ratings: list[Rating], matches: list[Result]) -> None:
    rungs.write(rated_rungs(ratings))
    widen_range([round(rating.elo) for rating in ratings])
    rewrite(ROOT / "docs/skill.md", r"\| level +\| Elo.*(\n\|.*)*", [table(ratings, matches)])
    plot(ratings, ROOT / "docs/skill.svg")


def main() -> bool:
    args = parse_args()
    archive = Archive(args)
    archive.play(schedule(archive, args))
    matches = results(archive)
    fitted = fit([weighted(match) for match in matches], ANCHORS, NAMES)
    ratings = [fitted[name] for name in NAMES]
    rows = [[m.first, m.second, m.games, f"{m.points / m.games:.1%}"] for m in matches]
    print(markdown_table(["player", "opponent", "games", "score"], rows), end="\n\n")
    print(table(ratings, matches))
    print(f"\nrandom mover: {fitted['random'].elo:.0f} ± {fitted['random'].margin:.0f}")
    if args.respace:
        measured, aims = rated_rungs(ratings), np.interp(LEVELS, [*AIMS], [*AIMS.values()])
        rungs.write([rungs.at_rating(measured, aim) for aim in aims])
        return True
    if args.write:
        write(ratings, matches)
    steps = [above.elo - below.elo for below, above in itertools.pairwise(ratings)]
    is_even = all(MIN_STEP <= step <= MAX_STEP for step in steps)
    return is_even and all(games_of(name, matches) >= MIN_GAMES for name in NAMES)


if __name__ == "__main__":
    run(main)
