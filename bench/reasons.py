"""Checks the reasons that `rookling review` gives against the themes of Lichess puzzles.

The CSV file has the columns FEN, Moves and Themes. A puzzle's first move is a mistake and the rest
is its punishment, so the review of that first move should name the puzzle's theme, or nothing. The
themes are incomplete, so the solution's first move is compared too. The exit code is 1 if some
reason has the support of neither.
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

THEMES = {"allowed_mate": "mate", "hanging_piece": "hangingPiece", "allowed_fork": "fork"}


class Puzzle(NamedTuple):
    mistake: chess.pgn.Game
    answer: str
    themes: list[str]


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.add_argument("csv", type=Path)
    add_engine_argument(parser)
    add_count(parser, "--puzzles", 1000, "puzzles")
    add_count(parser, "--nodes", 50_000, "the review's effort")
    add_count(parser, "--threads", 2, "the review's threads")
    parser.add_argument("--list", action="store_true", help="show each reason without its theme")
    return parser.parse_args()


def read_puzzle(row: dict[str, str]) -> Puzzle:
    board = chess.Board(row["FEN"])
    mistake, answer, *_ = row["Moves"].split()
    board.push_uci(mistake)
    answer = board.san(board.parse_uci(answer))
    return Puzzle(chess.pgn.Game.from_board(board), answer, row["Themes"].split())


def read_puzzles(path: Path) -> list[Puzzle]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        try:
            return [read_puzzle(row) for row in csv.DictReader(file, restval="")]
        except (KeyError, ValueError) as error:
            raise ScriptError(f"{path}: expected FEN, Moves and Themes: {error}") from error


def kind(move: Any) -> str:
    return str(move["reasons"][-1]["kind"]) if move["reasons"] else "none"


def follows_solution(puzzle: Puzzle, move: Any) -> bool:
    """A puzzle has one solution, except that any mate in one will do."""
    return any(san == puzzle.answer or san.endswith("#") for san in move["after"]["line"][:1])


def main() -> bool:
    args = parse_args()
    puzzles = read_puzzles(args.csv)[: args.puzzles]
    flags = [f"--nodes={args.nodes}", f"--threads={args.threads}"]
    reviews = review(EngineSpec.parse(args.engine), [it.mistake for it in puzzles], flags)
    results = [(puzzle, game["moves"][0]) for puzzle, game in zip(puzzles, reviews, strict=True)]
    rows, passed = [], True
    for name in sorted({*THEMES, *(kind(move) for _, move in results)}):
        given = [(puzzle, move) for puzzle, move in results if kind(move) == name]
        row: list[object] = [name, len(given), sum(follows_solution(*it) for it in given)]
        if theme := THEMES.get(name):
            strays = [(puzzle, move) for puzzle, move in given if theme not in puzzle.themes]
            agreed = len(given) - len(strays)
            row += [theme, agreed, sum(theme in puzzle.themes for puzzle in puzzles)]
            passed &= agreed > 0 and all(follows_solution(*it) for it in strays)
            for puzzle, move in strays if args.list else []:
                print(move["fen"], move["san"], move["reasons"][-1]["text"], move["after"]["line"])
                print(f"  the puzzle: {puzzle.answer}, {' '.join(puzzle.themes)}")
        else:
            row += ["", "", ""]
        rows.append(row)
    flagged = sum(move["judgement"] is not None for _, move in results)
    print(f"{flagged} of the {len(puzzles)} mistakes are flagged at {args.nodes:,} nodes")
    header = ["reason", "given", "same first move", "theme", "have the theme", "theme in all"]
    print(markdown_table(header, rows))
    return passed


if __name__ == "__main__":
    run(main)
