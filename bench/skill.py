"""Checks what docs/skill.md says of the skill levels. The exit code is 1 if a check fails.

scripts/python bench/skill.py gaps elo
scripts/python bench/skill.py --people games.pgn --tables syzygy
"""

import argparse
from pathlib import Path

from harness.archive import Archive, add_archive_arguments
from harness.players import STOCKFISH_ELO
from harness.script import add_count, new_parser, run
from skill_checks.habits import habits
from skill_checks.people import agreement, errors
from skill_checks.sense import endings, gifts, obvious, openings, technique
from skill_checks.strength import elo, gaps, pause

SENSE, PEOPLE = (gifts, openings, obvious, endings, technique), (agreement, habits, errors)
CHECKS = {check.__name__: check for check in (pause, *SENSE, *PEOPLE, gaps, elo)}
FILE_NEEDED = {"endings": "tables", "technique": "tables"} | {c.__name__: "people" for c in PEOPLE}


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.epilog = "\n".join(f"{name:10} {check.__doc__}" for name, check in CHECKS.items())
    parser.add_argument("checks", nargs="*", metavar="CHECK", help="see below (default: all)")
    add_archive_arguments(parser)
    parser.add_argument("--people", type=Path, metavar="PGN", help="rated games between people")
    parser.add_argument("--tables", type=Path, metavar="DIR", help="Syzygy tables for four pieces")
    add_count(parser, "--games", 400, "games in a match of elo; gaps plays half as many")
    parser.add_argument(
        "--rivals",
        type=int,
        nargs="+",
        choices=STOCKFISH_ELO,
        default=list(STOCKFISH_ELO),
        help="Stockfish's levels for elo (default: all)",
    )
    add_count(parser, "--positions", 20_000, "people's moves for agreement")
    add_count(parser, "--judged-games", 100, "games of each player for errors")
    add_count(parser, "--habit-games", 300, "games of each player for habits")
    add_count(parser, "--mates", 20, "positions of each ending for technique")
    args = parser.parse_args()
    args.checks = args.checks or list(CHECKS)
    for name in args.checks:
        if name not in CHECKS:
            parser.error(f"there is no check named {name}")
        if name in FILE_NEEDED and getattr(args, FILE_NEEDED[name]) is None:
            parser.error(f"{name} needs --{FILE_NEEDED[name]}")
    return args


def main() -> bool:
    args = parse_args()
    archive = Archive(args)
    all_passed = True
    for name in args.checks:
        print(f"{name}: {CHECKS[name].__doc__}", flush=True)
        passed = CHECKS[name](archive, args)
        print("passed" if passed else "FAILED", end="\n\n", flush=True)
        all_passed &= passed
    return all_passed


if __name__ == "__main__":
    run(main)
