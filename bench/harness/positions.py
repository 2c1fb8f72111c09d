"""Positions to start from: read from EPD files, or made at random."""

import argparse
import codecs
import itertools
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess
import chess.syzygy

from harness.script import ScriptError

RANDOM_OPENING_PLIES = 4
CHESS960_STARTS = 960
PLACEMENT_TRIES = 1000
DEAD_DRAWS = ("KBvK", "KNvK")
# What each type of piece is worth, in pawns. An empty square has the type `None`.
VALUES = dict(zip([None, *chess.PIECE_TYPES], [0, 1, 3, 3, 5, 9, 0], strict=True))


class Record(NamedTuple):
    """A line of an EPD file. The operations stay text, as python-chess cannot read `bm #3`."""

    board: chess.Board
    operations: str
    place: str


def read_epd(path: Path, chess960: bool = False) -> list[Record]:
    """Reads a position a line, as EPD or FEN. Blank lines and `#` comments are skipped."""
    data = path.read_bytes()
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    records = [
        parse_record(line, f"{path}:{number}", chess960)
        for number, line in enumerate(map(str.strip, text.splitlines()), start=1)
        if line and not line.startswith("#")
    ]
    if not records:
        raise ScriptError(f"{path} holds no position")
    return records


def parse_record(line: str, place: str, chess960: bool) -> Record:
    words = line.replace(";", " ; ").split()
    counters = list(itertools.takewhile(str.isdigit, words[4:6]))
    fields = words[:4] + counters
    try:
        board = chess.Board(" ".join(fields), chess960=chess960)
    except ValueError as error:
        raise ScriptError(f"{place}: {error}") from error
    return Record(board, " ".join(words[len(fields) :]), place)


def random_opening(rng: random.Random, chess960: bool) -> chess.Board:
    """A few random moves: varied, and fair when each side gets to play it."""
    while True:
        start = rng.randrange(CHESS960_STARTS)
        board = chess.Board.from_chess960_pos(start) if chess960 else chess.Board()
        while board.ply() < RANDOM_OPENING_PLIES and not board.is_game_over():
            board.push(rng.choice(sorted(board.legal_moves, key=chess.Move.uci)))
        if not board.is_game_over():
            return board.copy(stack=False)


def table_endings(most_pieces: int) -> list[str]:
    """The names of the tables, such as `KRvKN`, in which a game can be played."""
    return sorted(set(chess.syzygy.tablenames(piece_count=most_pieces)).difference(DEAD_DRAWS))


def random_ending(rng: random.Random, material: str) -> chess.Board:
    """A legal, unfinished position with the given pieces, White's first, as in `KRvKN`."""
    white, black = material.split("v")
    pieces = [chess.Piece.from_symbol(symbol) for symbol in white + black.lower()]
    for _ in range(PLACEMENT_TRIES):
        board = chess.Board.empty()
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, len(pieces)), pieces, strict=True)))
        board.turn = rng.choice(chess.COLORS)
        if board.is_valid() and not board.is_game_over():
            return board
    raise ScriptError(f"no game can be played with {material}")


def openings(path: Path | None, seed: int, chess960: bool = False) -> Iterator[chess.Board]:
    """An endless supply: the file's positions, shuffled, or else random openings."""
    rng = random.Random(seed)
    if path is None:
        return (random_opening(rng, chess960) for _ in itertools.count())
    boards = [record.board for record in read_epd(path, chess960)]
    rng.shuffle(boards)
    return itertools.cycle(boards)


def add_openings_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--openings", type=Path, metavar="EPD", help="start positions (default: random moves)"
    )
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="chooses the openings (default 1)"
    )
