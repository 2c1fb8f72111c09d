"""Checks that what the engine shows with Syzygy tables is what a person would call technique.

In won endings of up to four pieces, the last PV must keep the win at every ply and end in mate.
In won positions of five and six pieces, it must not give away a queen or a rook that the same
search keeps without tables. The exit code is 1 unless both hold every time.
"""

import argparse
import itertools
import random
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.syzygy
from chess.engine import Limit, SimpleEngine

from harness.defence import WDL_WIN
from harness.engines import EngineSpec, add_engine_argument
from harness.games import after
from harness.positions import random_ending, table_endings
from harness.script import add_count, new_parser, progress, run

TABLE_PIECES = 4
# A larger position counts as won if the search without tables scores it so many centipawns.
WON_CENTIPAWNS = 300
MATE_CENTIPAWNS = 30_000
PAWNS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.add_argument("tables", type=Path, help="a folder with all tables of up to four pieces")
    add_engine_argument(parser)
    add_count(parser, "--small", 200, "endings of up to four pieces")
    add_count(parser, "--large", 100, "positions of five and six pieces")
    add_count(parser, "--nodes", 100_000, "nodes a search")
    add_count(parser, "--seed", 1, "chooses the positions")
    return parser.parse_args()


def random_positions(rng: random.Random, names: list[str]) -> Iterator[chess.Board]:
    """Positions with one of these sets of pieces, the stronger side being either colour."""
    while True:
        board = random_ending(rng, rng.choice(names))
        yield board.mirror() if rng.random() < 0.5 else board


def search(engine: SimpleEngine, board: chess.Board, nodes: int) -> tuple[int, list[chess.Move]]:
    """The last score and PV of a search that starts afresh."""
    info = engine.analyse(board, Limit(nodes=nodes), game=object())
    return info["score"].relative.score(mate_score=MATE_CENTIPAWNS), info["pv"]


def wins_to_mate(tables: chess.syzygy.Tablebase, start: chess.Board, pv: list[chess.Move]) -> bool:
    board = start.copy()
    for move in pv:
        if board.is_fifty_moves() or board.is_repetition():
            return False
        board.push(move)
        if tables.probe_wdl(board) != (WDL_WIN if board.turn == start.turn else -WDL_WIN):
            return False
    return board.is_checkmate()


def lead(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(PAWNS.get(p.piece_type, 0) * (1 if p.color == side else -1) for p in pieces)


def gives_heavy_piece(start: chess.Board, pv: list[chess.Move]) -> bool:
    """Whether the mover lets a queen or a rook be taken, and is worse off than at the start even
    after the next move."""
    board, side = start.copy(), start.turn
    for move, answer in itertools.zip_longest(pv, pv[1:]):
        victim = board.piece_type_at(move.to_square) if board.turn != side else None
        board.push(move)
        settled = after(board, answer) if answer else board
        if victim in (chess.QUEEN, chess.ROOK) and lead(settled, side) < lead(start, side) - 1:
            return True
    return False


def check_small(args: argparse.Namespace, rng: random.Random, engine: SimpleEngine) -> bool:
    names = table_endings(TABLE_PIECES)
    sound = 0
    with chess.syzygy.open_tablebase(str(args.tables)) as tables:
        won = (b for b in random_positions(rng, names) if tables.probe_wdl(b) == WDL_WIN)
        for board in progress(list(itertools.islice(won, args.small)), "ending"):
            _, pv = search(engine, board, args.nodes)
            if wins_to_mate(tables, board, pv):
                sound += 1
            else:
                print(f"no win to mate from {board.fen()}: {board.variation_san(pv)}")
    print(f"{sound} of {args.small} last PVs keep the win and end in mate")
    return bool(sound == args.small)


def check_large(
    args: argparse.Namespace, rng: random.Random, engine: SimpleEngine, plain: SimpleEngine
) -> bool:
    names = table_endings(6)
    boards = random_positions(rng, [name for name in names if len(name) - 1 > TABLE_PIECES])
    armed = (b for b in boards if b.occupied_co[b.turn] & (b.queens | b.rooks))
    searched = ((board, *search(plain, board, args.nodes)) for board in armed)
    won = ((board, pv) for board, score, pv in searched if score >= WON_CENTIPAWNS)
    gifts = 0
    for board, plain_pv in itertools.islice(won, args.large):
        _, pv = search(engine, board, args.nodes)
        if gives_heavy_piece(board, pv) and not gives_heavy_piece(board, plain_pv):
            gifts += 1
            print(f"a gift from {board.fen()}: {board.variation_san(pv)}")
    print(f"{gifts} of {args.large} last PVs give away a queen or a rook only with tables")
    return gifts == 0


def main() -> bool:
    args = parse_args()
    spec = EngineSpec.parse(args.engine)
    with (
        spec.with_options({"SyzygyPath": str(args.tables)}).start() as engine,
        spec.start() as plain,
    ):
        small = check_small(args, random.Random(args.seed), engine)
        return check_large(args, random.Random(args.seed), engine, plain) and small


if __name__ == "__main__":
    run(main)
