"""Calibrates the skill levels: plays each against the next, the lowest against a random mover, and
the nearest against Stockfish 15.1's rated levels, and fits ratings to all of those games.

With --write, the ratings go into the engine's table and the docs. The exit code is 1 unless they
rise evenly, from enough games.
"""

import argparse
import itertools
import re
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from harness.archive import Archive, Match, add_archive_arguments
from harness.engines import ROOT
from harness.players import LEVELS, NAMED_LEVELS, STOCKFISH_ELO
from harness.ratings import Rating, Result, fit
from harness.script import ScriptError, add_count, markdown_table, new_parser, run

NAMES = [f"level {level}" for level in LEVELS]
ANCHORS = {f"stockfish {level}": elo for level, elo in STOCKFISH_ELO.items()}
MIN_GAMES = 400
MIN_STEP, MAX_STEP = 60, 220
# Levels share their blind spots, so games between them misjudge a gap as others would find it.
SELF_PLAY_WEIGHT = 0.5


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    add_archive_arguments(parser)
    add_count(parser, "--games", 200, "games between two levels")
    add_count(parser, "--anchor-games", 100, "games between a level and Stockfish")
    parser.add_argument("--write", action="store_true", help="update the engine and the docs")
    return parser.parse_args()


def schedule(archive: Archive, args: argparse.Namespace) -> list[Match]:
    opponents = enumerate(["random", *NAMES[:-1]])
    matches = [Match(NAMES[level], below, args.games) for level, below in opponents]
    # The top level has no match from above, so it gets a second one from below.
    matches.append(Match(NAMES[-1], NAMES[-3], args.games))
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
    titles = {level: name for name, level in NAMED_LEVELS.items()}
    rows = [
        [
            f"{level} {titles.get(level, '')}".strip(),
            f"{rating.elo:.0f} ± {rating.margin:.0f}",
            round(rating.elo) - round(ratings[level - 1].elo) if level else "",
            games_of(NAMES[level], matches),
        ]
        for level, rating in enumerate(ratings)
    ]
    return markdown_table(["level", "Elo", "step", "games"], rows)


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


def rewrite(path: Path, pattern: str, texts: list[str]) -> None:
    """Puts the texts in the places that match, in order."""
    remaining = iter(texts)
    text, count = re.subn(pattern, lambda _: next(remaining, ""), path.read_text("utf-8"))
    if count != len(texts):
        raise ScriptError(f"{path} has {count} places to update, not {len(texts)}")
    path.write_text(text, "utf-8")


def write(ratings: list[Rating], matches: list[Result]) -> None:
    elos = [round(rating.elo) for rating in ratings]
    if elos[0] < 0 or elos != sorted(set(elos)):
        raise ScriptError("the engine's table takes only ratings that rise from zero or more")
    rewrite(ROOT / "src/skill/ladder.rs", r"(?<=    rung\() *\d+", [f"{elo:4}" for elo in elos])
    spin = r"(?<=\| UCI_Elo \| spin \| 1500 \| )\d+ to \d+"
    rewrite(ROOT / "docs/reference.md", spin, [f"{elos[0]} to {elos[-1]}"])
    rewrite(ROOT / "docs/skill.md", r"\| level +\| Elo.*(\n\|.*)*", [table(ratings, matches)])
    plot(ratings, ROOT / "docs/skill.svg")


def main() -> bool:
    args = parse_args()
    archive = Archive(args)
    archive.play(schedule(archive, args))
    matches = results(archive)
    fitted = fit([weighted(match) for match in matches], ANCHORS)
    ratings = [fitted[name] for name in NAMES]
    rows = [[m.first, m.second, m.games, f"{m.points / m.games:.1%}"] for m in matches]
    print(markdown_table(["player", "opponent", "games", "score"], rows), end="\n\n")
    print(table(ratings, matches))
    print(f"\nrandom mover: {fitted['random'].elo:.0f} ± {fitted['random'].margin:.0f}")
    if args.write:
        write(ratings, matches)
    steps = [above.elo - below.elo for below, above in itertools.pairwise(ratings)]
    is_even = all(MIN_STEP <= step <= MAX_STEP for step in steps)
    return is_even and all(games_of(name, matches) >= MIN_GAMES for name in NAMES)


if __name__ == "__main__":
    run(main)
