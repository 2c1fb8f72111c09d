"""Counts the drawn endings in which an engine sees that the extra material does not win.

The endings are random, and a stronger engine says which are drawn. The exit code is 1 if under nine
in ten are shown as drawn.
"""

import argparse
import random
from collections.abc import Iterator

import chess
from chess.engine import InfoDict, Limit, SimpleEngine

from harness.engines import EngineSpec, add_engine_argument
from harness.positions import VALUES, random_ending
from harness.script import ScriptError, add_count, new_parser, progress, run

# The chances of a draw that make an ending drawn for the judge, and for the engine measured.
DRAWN = 0.96
SHOWN_AS_DRAWN = 0.75
TARGET_SHARE = 0.9
MAX_OFFICERS = 2
MAX_PAWNS = 3
MIN_PIECES = 5
MAX_LEAD = 4
# The extra material must outlast so many plies of the judge's line.
QUIET_PLIES = 4
# The judge first looks with one in so many of its nodes, which rules most endings out.
GLANCE = 20


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    add_engine_argument(parser)
    parser.add_argument("--judge", default="stockfish", help="the engine that finds the draws")
    add_count(parser, "--positions", 100, "drawn endings")
    add_count(parser, "--nodes", 100_000, "nodes a position, for both engines")
    add_count(parser, "--seed", 1, "chooses the positions")
    parser.add_argument("--missed", action="store_true", help="list those not shown as drawn")
    return parser.parse_args()


def random_force(rng: random.Random) -> str:
    officers = rng.choices("QRBN", k=rng.randint(0, MAX_OFFICERS))
    return "".join(["K", *officers, "P" * rng.randint(0, MAX_PAWNS)])


def worth(force: str) -> int:
    return sum(VALUES[chess.Piece.from_symbol(symbol).piece_type] for symbol in force)


def uneven_endings(rng: random.Random) -> Iterator[chess.Board]:
    """Positions in which White has a little more material."""
    while True:
        white, black = random_force(rng), random_force(rng)
        if 0 < worth(white) - worth(black) <= MAX_LEAD and len(white + black) >= MIN_PIECES:
            yield random_ending(rng, f"{white}v{black}")


def analyse(engine: SimpleEngine, board: chess.Board, nodes: int) -> InfoDict:
    return engine.analyse(board, Limit(nodes=nodes), game=board.fen())


def draw_chance(info: InfoDict) -> float:
    if "wdl" not in info:
        raise ScriptError("an engine did not show its chances to win, draw and lose")
    return info["wdl"].white().drawing_chance()


def starts_quietly(board: chess.Board, line: list[chess.Move]) -> bool:
    later = board.copy()
    for move in line[:QUIET_PLIES]:
        later.push(move)
    return len(later.piece_map()) == len(board.piece_map())


def is_drawn(judge: SimpleEngine, board: chess.Board, nodes: int) -> bool:
    looks = (analyse(judge, board, budget) for budget in (max(1, nodes // GLANCE), nodes))
    return all(draw_chance(look) >= DRAWN and starts_quietly(board, look["pv"]) for look in looks)


def main() -> bool:
    args = parse_args()
    spec, judge_spec = (
        EngineSpec.parse(text).with_options({"UCI_ShowWDL": True})
        for text in (args.engine, args.judge)
    )
    shown = 0
    with spec.start() as engine, judge_spec.start() as judge:
        endings = uneven_endings(random.Random(args.seed))
        drawn = (board for board in endings if is_drawn(judge, board, args.nodes))
        for _, board in zip(progress(range(args.positions), "ending"), drawn, strict=False):
            chance = draw_chance(analyse(engine, board, args.nodes))
            if chance >= SHOWN_AS_DRAWN:
                shown += 1
            elif args.missed:
                print(f"{chance:4.0%} drawn: {board.epd()}")
    print(
        f"{spec.name} at {args.nodes:,} nodes: shows {shown} of {args.positions} drawn endings "
        f"as {SHOWN_AS_DRAWN:.0%} drawn or more"
    )
    return bool(shown >= TARGET_SHARE * args.positions)


if __name__ == "__main__":
    run(main)
