"""Plays won endings without tablebases, against a defender that has them and holds out longest.

The exit code is 1 unless the engine wins every one within the fifty moves.
"""

import argparse
import functools
import itertools
import random
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.syzygy
from chess.engine import Limit

from harness.defence import WDL_WIN, best_defence
from harness.engines import EngineSpec, add_engine_argument
from harness.games import EnginePlayer, play_out
from harness.positions import random_ending
from harness.script import ScriptError, add_count, markdown_table, new_parser, progress, run

ENDINGS = ["KQvKR", "KBBvK", "KBNvK"]
# A win counts as long if the next capture or mate is so many plies away.
MIN_PLIES = 15
MAX_TRIES = 100_000


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.add_argument("tables", type=Path, help="a folder with all tables of up to four pieces")
    add_engine_argument(parser)
    parser.add_argument(
        "--endings",
        nargs="+",
        default=ENDINGS,
        choices=table_names(),
        metavar="PIECES",
        help="the winner's first",
    )
    add_count(parser, "--positions", 20, "of each ending")
    add_count(parser, "--nodes", 100_000, "nodes a move")
    add_count(parser, "--seed", 1, "chooses the positions")
    return parser.parse_args()


def table_names() -> list[str]:
    return list(chess.syzygy.tablenames(piece_count=4))


def won_positions(tables: chess.syzygy.Tablebase, pieces: str, seed: int) -> Iterator[chess.Board]:
    """Random positions that White wins, though not with a quick capture."""
    rng = random.Random(seed)
    for _ in range(MAX_TRIES):
        board = random_ending(rng, pieces)
        if (
            board.turn
            and tables.probe_wdl(board) == WDL_WIN
            and tables.probe_dtz(board) >= MIN_PLIES
        ):
            yield board
    raise ScriptError(f"{pieces} has too few long wins")


def main() -> bool:
    args = parse_args()
    rows, all_won = [], True
    with (
        chess.syzygy.open_tablebase(str(args.tables)) as tables,
        EngineSpec.parse(args.engine).start() as engine,
    ):
        defender = functools.partial(best_defence, tables)
        for pieces in args.endings:
            boards = list(
                itertools.islice(won_positions(tables, pieces, args.seed), args.positions)
            )
            lengths = []
            for board in progress(boards, pieces):
                result = play_out(board, EnginePlayer(engine, Limit(nodes=args.nodes)), defender)
                if result.winner == chess.WHITE:
                    lengths.append(board.fullmove_number)
                else:
                    print(f"{result.termination.name.lower()} from {board.root().fen()}")
            rows.append([pieces, f"{len(lengths)} of {len(boards)}", max(lengths, default="")])
            all_won &= len(lengths) == len(boards)
    print(markdown_table(["ending", "won", "most moves to mate"], rows))
    return all_won


if __name__ == "__main__":
    run(main)
