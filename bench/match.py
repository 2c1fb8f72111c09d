"""Plays a gauntlet or an SPRT through fastchess or cutechess-cli.

The first engine meets each of the others, and each opening is played from both sides. With one
engine, it plays itself. The exit code is 1 if Rookling crashes, stalls, makes an illegal move or
loses on time, or if the match is cut short.

  scripts/match rookling toga2 --games 200 --tc 5+0.05
  scripts/match rookling ./old --sprt 0 20 --tc 2+0.02 --adjudicate
  scripts/match rookling --strict --games 1000 --tc 1+0.01
"""

import argparse
import itertools
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness.engines import SPEC_HELP, Options, is_rookling, parse_engines, uci_value
from harness.positions import add_openings_arguments, openings
from harness.script import ScriptError, add_count, new_parser, positive, run
from harness.standings import Standings

MANAGERS = ("fastchess", "cutechess-cli")
DEFAULT_GAMES = 200
DEFAULT_SPRT_GAMES = 20_000
SPRT_ERROR_RATE = 0.05
ADJUDICATION = [
    *("-resign", "movecount=3", "score=400", "twosided=true"),
    *("-draw", "movenumber=34", "movecount=8", "score=10"),
]


@dataclass(frozen=True)
class Entrant:
    name: str
    program: str
    options: Options
    is_rookling: bool


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.epilog = SPEC_HELP
    add = parser.add_argument
    add("engines", nargs="+", metavar="ENGINE")
    add(
        "--games",
        type=positive,
        metavar="N",
        help=f"games an opponent (default {DEFAULT_GAMES}; for SPRT, {DEFAULT_SPRT_GAMES})",
    )
    add("--sprt", nargs=2, type=float, metavar=("ELO0", "ELO1"), help="test these hypotheses")
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--tc", default="5+0.05", help="seconds+increment or moves/seconds")
    limit.add_argument("--nodes", type=positive, metavar="N", help="nodes a move, with no clock")
    add_count(parser, "--threads", 1, "threads an engine")
    add_count(parser, "--hash", 64, "megabytes an engine")
    add("--concurrency", type=positive, metavar="N", help="games at once (default: fill the cores)")
    add_openings_arguments(parser)
    add("--chess960", action="store_true")
    ending = parser.add_mutually_exclusive_group()
    ending.add_argument("--adjudicate", action="store_true", help="end decided games early")
    ending.add_argument("--strict", action="store_true", help="stop at any fault, even in a PV")
    add("--pgn", type=Path, metavar="FILE", help="append the games to this file")
    add("--log", type=Path, metavar="FILE", help="have fastchess log every line to the engines")
    add("--manager", help="the tournament program (default: the first found on PATH)")
    args = parser.parse_args()
    if args.sprt and len(args.engines) != 2:
        parser.error("--sprt compares exactly two engines")
    if args.sprt and args.sprt[0] >= args.sprt[1]:
        parser.error("--sprt needs ELO0 below ELO1")
    return args


def find_manager(choice: str | None) -> str:
    names = [choice] if choice else MANAGERS
    for name in names:
        if found := shutil.which(name):
            return found
    raise ScriptError(f"cannot find {' or '.join(names)} on PATH")


def enter(args: argparse.Namespace) -> list[Entrant]:
    """Starts each engine once, to learn its options and to refuse a wrong one before playing."""
    entrants = []
    for spec in parse_engines(args.engines * 2 if len(args.engines) == 1 else args.engines):
        with spec.start() as engine:
            if args.chess960 and "UCI_Chess960" not in engine.options:
                raise ScriptError(f"{spec.name} does not play Chess960")
            options = spec.settings(engine, args.threads, args.hash)
            entrants.append(Entrant(spec.name, spec.command[0], options, is_rookling(engine)))
    return entrants


def engine_arguments(entrant: Entrant) -> list[str]:
    options = (f"option.{name}={uci_value(value)}" for name, value in entrant.options.items())
    return ["-engine", f"name={entrant.name}", f"cmd={entrant.program}", *options]


def write_openings(args: argparse.Namespace, rounds: int, scratch: Path) -> Path:
    """Both managers get the same clean file, whatever the state of the user's."""
    path = scratch / "openings.epd"
    boards = itertools.islice(openings(args.openings, args.seed, args.chess960), rounds)
    path.write_text("".join(f"{board.fen()}\n" for board in boards))
    return path


def common_arguments(args: argparse.Namespace, entrants: list[Entrant], scratch: Path) -> list[str]:
    games = args.games or (DEFAULT_SPRT_GAMES if args.sprt else DEFAULT_GAMES)
    rounds = (games + 1) // 2
    threads = max(int(entrant.options.get("Threads") or 1) for entrant in entrants)
    concurrency = args.concurrency or max(1, (os.cpu_count() or 1) // threads)
    book = write_openings(args, rounds * (len(entrants) - 1), scratch)
    return [
        *itertools.chain.from_iterable(map(engine_arguments, entrants)),
        *("-tournament", "gauntlet", "-rounds", str(rounds), "-games", "2", "-repeat"),
        *("-openings", f"file={book}", "format=epd", "order=sequential"),
        *("-variant", "fischerandom" if args.chess960 else "standard"),
        *("-concurrency", str(concurrency), "-ratinginterval", "50", "-recover"),
        *(ADJUDICATION if args.adjudicate else []),
    ]


def sprt_arguments(elo0: float, elo1: float) -> list[str]:
    rates = [f"alpha={SPRT_ERROR_RATE}", f"beta={SPRT_ERROR_RATE}"]
    return ["-sprt", f"elo0={elo0:g}", f"elo1={elo1:g}", *rates]


def fastchess_arguments(args: argparse.Namespace, scratch: Path) -> list[str]:
    return [
        *("-each", f"nodes={args.nodes}" if args.nodes else f"tc={args.tc}"),
        # Left alone, it saves its state in the current folder.
        *("-config", f"outname={scratch / 'state.json'}"),
        # Logistic Elo is what the summary shows, and what cutechess-cli tests.
        *([*sprt_arguments(*args.sprt), "model=logistic"] if args.sprt else []),
        *(["-pgnout", f"file={args.pgn}", "nodes=true", "timeleft=true"] if args.pgn else []),
        *(["-log", f"file={args.log}", "engine=true"] if args.log else []),
        *(["-strict", "-check-mate-pvs"] if args.strict else []),
        # More games than cores is a hard test of the clock, for whoever asks for it.
        *(["-force-concurrency"] if args.concurrency else []),
    ]


def cutechess_arguments(args: argparse.Namespace) -> list[str]:
    if args.strict or args.log:
        raise ScriptError("--strict and --log need fastchess")
    limit = ["tc=inf", f"nodes={args.nodes}"] if args.nodes else [f"tc={args.tc}"]
    return [
        *("-each", "proto=uci", *limit),
        *(sprt_arguments(*args.sprt) if args.sprt else []),
        *(["-pgnout", str(args.pgn)] if args.pgn else []),
    ]


def follow(command: list[str], standings: Standings) -> bool:
    """Echoes the manager's output while counting its results. False if it did not finish."""
    # cutechess-cli writes its warnings to stderr.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as manager:
        assert manager.stdout
        try:
            for line in manager.stdout:
                standings.read(line)
                if not line.startswith("Started game"):
                    print(line, end="", flush=True)
        except KeyboardInterrupt:
            # Ctrl-C reaches the manager too, and the games so far are still worth a summary.
            manager.communicate()
            return False
    return manager.returncode == 0


def main() -> bool:
    args = parse_args()
    manager = find_manager(args.manager)
    entrants = enter(args)
    if args.pgn:
        args.pgn.touch()  # Fail now, rather than play for an hour with nowhere to write.
    standings = Standings([entrant.name for entrant in entrants])
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        is_cutechess = "cutechess" in Path(manager).name
        own = cutechess_arguments(args) if is_cutechess else fastchess_arguments(args, scratch)
        finished = follow([manager, *common_arguments(args, entrants, scratch), *own], standings)
    print(f"\n{standings.summary()}")
    if not finished:
        raise ScriptError(f"{Path(manager).name} stopped before the end of the match")
    return not any(standings.forfeited(e.name) for e in entrants if e.is_rookling)


if __name__ == "__main__":
    run(main)
