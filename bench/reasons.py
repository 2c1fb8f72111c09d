"""Checks the reasons that `rookling review` gives against the themes of Lichess puzzles.

The CSV file has the columns FEN, Moves and Themes. A puzzle's first move is a mistake and the rest
is its punishment, so the review of that first move should name one of the puzzle's themes. The exit
code is 1 if an idea has the puzzle's theme less than 90% of the time, or if under 75% of the forks,
skewers, discovered attacks or hanging pieces are named.
"""

import argparse
import csv
from pathlib import Path
from typing import Any, NamedTuple

import chess
import chess.pgn

from harness.engines import EngineSpec, add_engine_argument
from harness.review import review
from harness.script import ScriptError, add_count, markdown_table, new_parser, run

THEMES = {
    "allowed_mate": {"mate"},
    "hanging_piece": {"hangingPiece"},
    "allowed_fork": {"fork"},
    "allowed_pin": {"pin"},
    "allowed_skewer": {"skewer"},
    "allowed_discovered_attack": {"discoveredAttack"},
    "allowed_trapped_piece": {"trappedPiece"},
    "allowed_removed_defender": {"capturingDefender", "deflection"},
    "allowed_promotion": {"promotion", "advancedPawn"},
}
MUST_BE_NAMED = {"hanging_piece", "allowed_fork", "allowed_skewer", "allowed_discovered_attack"}
WANTED_AGREEMENT, WANTED_NAMED = 0.9, 0.75


class Puzzle(NamedTuple):
    mistake: chess.pgn.Game
    solution: str
    themes: set[str]


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.add_argument("csv", type=Path)
    add_engine_argument(parser)
    add_count(parser, "--puzzles", 1000, "puzzles")
    parser.add_argument("--skip", type=int, default=0, help="puzzles to leave out at the start")
    add_count(parser, "--nodes", 200_000, "the review's effort")
    add_count(parser, "--threads", 2, "the review's threads")
    parser.add_argument("--list", action="store_true", help="show each disagreement")
    return parser.parse_args()


def read_puzzle(row: dict[str, str]) -> Puzzle:
    board = chess.Board(row["FEN"])
    mistake, *solution = row["Moves"].split()
    board.push_uci(mistake)
    line = board.variation_san(map(chess.Move.from_uci, solution))
    return Puzzle(chess.pgn.Game.from_board(board), line, set(row["Themes"].split()))


def read_puzzles(path: Path) -> list[Puzzle]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        try:
            return [read_puzzle(row) for row in csv.DictReader(file, restval="")]
        except (KeyError, ValueError) as error:
            raise ScriptError(f"{path}: expected FEN, Moves and Themes: {error}") from error


def names(move: Any, kind: str) -> bool:
    return any(reason["kind"] == kind for reason in move["reasons"])


def show(heading: str, results: list[tuple[Puzzle, Any]]) -> None:
    for puzzle, move in results:
        print(f"{heading}: {move['fen']} {move['san']}: {puzzle.solution}", *sorted(puzzle.themes))
        for reason in move["reasons"]:
            print(f"  {reason['text']}:", *reason["line"])


def main() -> bool:
    args = parse_args()
    puzzles = read_puzzles(args.csv)[args.skip :][: args.puzzles]
    flags = [f"--nodes={args.nodes}", f"--threads={args.threads}"]
    reviews = review(EngineSpec.parse(args.engine), [it.mistake for it in puzzles], flags)
    results = [(puzzle, game["moves"][0]) for puzzle, game in zip(puzzles, reviews, strict=True)]
    rows, passed = [], True
    for kind, themes in THEMES.items():
        given = [(puzzle, move) for puzzle, move in results if names(move, kind)]
        strays = [it for it in given if not themes & it[0].themes]
        # Where a puzzle ends in mate, the mate is the thing to name.
        own = [it for it in results if themes & it[0].themes]
        own = [it for it in own if "mate" in themes or "mate" not in it[0].themes]
        unnamed = [it for it in own if not names(it[1], kind)]
        rows.append([kind, len(given), len(given) - len(strays), len(own), len(own) - len(unnamed)])
        passed &= len(strays) <= (1 - WANTED_AGREEMENT) * len(given)
        passed &= kind not in MUST_BE_NAMED or len(unnamed) <= (1 - WANTED_NAMED) * len(own)
        if args.list:
            show(f"{kind} without its theme", strays)
            show(f"{kind} not named", unnamed if kind in MUST_BE_NAMED else [])
    flagged = sum(move["judgement"] is not None for _, move in results)
    print(f"{flagged} of the {len(puzzles)} mistakes are flagged at {args.nodes:,} nodes")
    header = ["reason", "given", "have the theme", "puzzles with the theme", "named"]
    print(markdown_table(header, rows))
    return passed


if __name__ == "__main__":
    run(main)
