"""Plays random endings of up to four pieces against an opponent with the same Syzygy tables.

The engine takes the winning side of a decided position, and the side with less material of a
drawn one. The exit code is 1 unless it converts every win and holds every draw, with sound PVs.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import chess
import chess.syzygy
from chess.engine import Limit

from harness.defence import WDL_WIN
from harness.engines import EngineSpec, add_engine_argument
from harness.games import EnginePlayer, play_out, points
from harness.positions import random_ending, table_endings
from harness.referee import Recorder, faults_in, take_searches
from harness.script import add_count, new_parser, progress, run


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.add_argument("tables", type=Path, help="a folder with all tables of up to four pieces")
    add_engine_argument(parser)
    parser.add_argument("--opponent", default="stockfish", metavar="ENGINE")
    add_count(parser, "--positions", 200, "endings to play")
    add_count(parser, "--nodes", 2000, "nodes a move")
    add_count(parser, "--seed", 1, "chooses the endings")
    return parser.parse_args()


def set_task(rng: random.Random, tables: chess.syzygy.Tablebase) -> tuple[chess.Board, bool, bool]:
    """A position, the engine's colour in it, and whether it must win."""
    board = random_ending(rng, rng.choice(table_endings(4)))
    weaker = chess.BLACK  # A table's name lists the stronger side first.
    if rng.random() < 0.5:
        board, weaker = board.mirror(), chess.WHITE
    wdl = tables.probe_wdl(board)
    if abs(wdl) < WDL_WIN:
        return board, weaker, False
    return board, board.turn if wdl > 0 else not board.turn, True


def main() -> bool:
    args = parse_args()
    rng = random.Random(args.seed)
    with chess.syzygy.open_tablebase(str(args.tables)) as tables:
        tasks = [set_task(rng, tables) for _ in range(args.positions)]
    ours, theirs = (
        EngineSpec.parse(text).with_options({"SyzygyPath": str(args.tables)})
        for text in (args.engine, args.opponent)
    )
    limit = Limit(nodes=args.nodes)
    played: Counter[bool] = Counter()
    passed: Counter[bool] = Counter()
    bad_pvs = 0
    with ours.start(protocol=Recorder) as engine, theirs.start() as opponent:
        for board, color, must_win in progress(tasks, "ending"):
            players = [EnginePlayer(engine, limit), EnginePlayer(opponent, limit)]
            result = play_out(board, *(players if color == chess.WHITE else players[::-1]))
            played[must_win] += 1
            if points(result, color) >= (1 if must_win else 0.5):
                passed[must_win] += 1
            else:
                start = board.root()
                print(f"{result.result()} as {chess.COLOR_NAMES[color]} from {start.fen()}")
                print(f"  {start.variation_san(board.move_stack)}")
            for fault in faults_in(take_searches(engine)):
                bad_pvs += 1
                print(fault)
    print(
        f"{ours.name} against {theirs.name}: converted {passed[True]} of {played[True]} wins, "
        f"held {passed[False]} of {played[False]} draws, {bad_pvs} bad PVs"
    )
    return passed == played and bad_pvs == 0


if __name__ == "__main__":
    run(main)
