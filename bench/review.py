"""Compares `rookling review` with a judge, move by move, on the first games of a PGN file.

It also times the review, and fits the constants in src/eval/chances.rs that put the network's
scores on the judge's scale. The exit code is 1 if either share of agreement is under 90%.
"""

import argparse
import itertools
import os
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from chess.engine import Score

from harness.engines import EngineSpec, add_engine_argument
from harness.judge import MAX_CENTIPAWNS, WIN_SLOPE, Judge, Judgement, centipawns, read_games
from harness.review import review
from harness.script import add_count, markdown_table, new_parser, progress, run

WANTED_SHARE = 0.9
JUDGE_HASH_MB = 64
TYPICAL_PLIES = 80
MATE_UNITS = 32_000

Table = Counter[tuple[Judgement, Judgement]]


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.add_argument("pgn", type=Path)
    add_engine_argument(parser)
    parser.add_argument("--judge", default="stockfish", help="the engine to compare with")
    parser.add_argument("--cache", type=Path, help="keeps the judge's scores for later runs")
    parser.add_argument("--nodes", help="the review's effort, if not its default")
    add_count(parser, "--games", 50, "games")
    add_count(parser, "--depth", 14, "the judge's depth")
    add_count(parser, "--threads", 2, "the review's threads")
    return parser.parse_args()


def share(table: Table, floor: Judgement) -> tuple[int, int]:
    """Of the blunders by the table's first opinion, how many reach `floor` by its second."""
    counts = {second: table[Judgement.BLUNDER, second] for second in Judgement}
    return sum(count for second, count in counts.items() if second >= floor), sum(counts.values())


def report_agreement(table: Table) -> bool:
    names = [judgement.name.lower() for judgement in Judgement]
    rows = [[row.name.lower(), *(table[row, ours] for ours in Judgement)] for row in Judgement]
    print(markdown_table(["judge \\ review", *names], rows))
    flipped = Counter({(ours, theirs): count for (theirs, ours), count in table.items()})
    shares = {
        "of the judge's blunders are a mistake or worse": share(table, Judgement.MISTAKE),
        "of the review's blunders are an inaccuracy or worse": share(flipped, Judgement.INACCURACY),
    }
    for claim, (agreed, total) in shares.items():
        print(f"{agreed}/{total} = {agreed / max(total, 1):.1%} {claim}")
    return all(agreed >= WANTED_SHARE * total > 0 for agreed, total in shares.values())


def report_scale(units: list[int], judged: list[Score]) -> None:
    """Fits the sizes of our leads to the judge's, rank by rank.

    A fit position by position would shrink every score towards even, and the errors with it.
    """
    ours = np.sort(np.abs(units))
    theirs = np.sort([abs(centipawns(score)) for score in judged])

    def error(scaled: Any) -> float:
        chances = [
            np.tanh(WIN_SLOPE / 2 * np.minimum(cp, MAX_CENTIPAWNS)) for cp in (scaled, theirs)
        ]
        return float(np.mean((chances[0] - chances[1]) ** 2))

    pawn = min(range(20, 1000), key=lambda pawn: error(ours * 100 / pawn))
    curves = itertools.product(range(100, 1500, 10), range(20, 3000, 10))
    height, bend = min(curves, key=lambda curve: error(curve[0] * np.log1p(ours / curve[1])))
    print(f"best fit: UNITS_PER_PAWN {pawn}, CURVE_CENTIPAWNS {height}, CURVE_UNITS {bend}")


def children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def main() -> bool:
    args = parse_args()
    games = [game for game in read_games(args.pgn, args.games) if game.next()]
    with EngineSpec.parse(args.judge).start(hash_mb=JUDGE_HASH_MB) as engine:
        judge = Judge(engine, args.depth, args.cache)
        verdicts = [it for game in progress(games, "judging game") for it in judge.moves(game)]
        engine.quit()

    spec = EngineSpec.parse(args.engine)
    flags = [f"--threads={args.threads}", *([f"--nodes={args.nodes}"] if args.nodes else [])]
    started, cpu_before = time.monotonic(), children_cpu_seconds()
    moves: list[Any] = [move for game in review(spec, games, flags) for move in game["moves"]]
    wall, cpu = time.monotonic() - started, children_cpu_seconds() - cpu_before

    ours = [Judgement[(move["judgement"] or "none").upper()] for move in moves]
    table: Table = Counter(zip((judgement for _, judgement in verdicts), ours, strict=True))
    units = [MATE_UNITS if move["before"]["mate"] else move["before"]["units"] for move in moves]
    typical = TYPICAL_PLIES / len(moves)
    print(f"{len(games)} games, {len(moves)} half-moves")
    print(f"40 moves take {wall * typical:.1f} s, and {cpu * typical:.1f} s of CPU time")
    report_scale(units, [score for score, _ in verdicts])
    return report_agreement(table)


if __name__ == "__main__":
    run(main)
