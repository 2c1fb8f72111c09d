"""Makes a network, in rounds of self-play, training and a match against the best one so far.

All that it makes is kept in FOLDER, and the same command goes on from wherever it was stopped. The
first round starts from the shipped network, and each trains on all of the folder's games. A new
network is promoted if it passes an SPRT of 0 against 10 Elo. For long runs, use `rookling learn`.

  scripts/make-network games --rounds 4 --embed
  scripts/make-network games --rounds 5 --train "--width 384 --epochs 4" --match "--tc 2+0.02"
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from harness.engines import ROOT, find_program
from harness.script import ScriptError, add_count, new_parser, run

SHIPPED = ROOT / "src/eval/nnue/rookling.nnue"
RESULT = re.compile(r"^new against best: \d+ games, \+(\d+) =\d+ -(\d+).*", re.MULTILINE)
SPRT = "--sprt", 0, 10
# The first line of the log of an SPRT. A log without it is a plain match, which a lead wins.
SPRT_HEADING = "SPRT of 0 against 10 Elo"
# fastchess and cutechess-cli both say it so.
SPRT_PASSED = "H1 was accepted"


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER")
    add("--engine", default="rookling", help="the binary to use (default: this checkout's)")
    add_count(parser, "--rounds", 1, "rounds in all, those already in the folder included")
    add_count(parser, "--positions", 25_000_000, "new positions a round")
    add_count(parser, "--nodes", 60, "nodes a move in self-play")
    add_count(parser, "--games", 10_000, "the most games in a round's match")
    add("--train", default="", metavar="FLAGS", help="more flags for rookling train")
    add("--match", default="--nodes 2000", metavar="FLAGS", help="for scripts/match (%(default)s)")
    add("--embed", action="store_true", help="at the end, make the best network the shipped one")
    return parser.parse_args()


def call(*command: object, capture: bool = False) -> str:
    words = [str(word) for word in command]
    print(f"$ {shlex.join(words)}", flush=True)
    done = subprocess.run(words, stdout=subprocess.PIPE if capture else None, text=True)
    if done.returncode != 0:
        raise ScriptError(f"{done.stdout or ''}that command failed")
    return done.stdout or ""


def train(args: argparse.Namespace, engine: str, best: Path, new: Path) -> None:
    games = new.with_suffix(".bin")
    amounts = "--positions", args.positions, "--nodes", args.nodes
    call(engine, "datagen", "--output", games, "--network", best, *amounts)
    # The trainer writes after every epoch, so only a finished network gets the round's name.
    unfinished = new.with_suffix(".part")
    flags = shlex.split(args.train)
    call(engine, "train", args.folder, "--from", best, "--output", unfinished, *flags)
    unfinished.replace(new)


def play(args: argparse.Namespace, engine: str, best: Path, new: Path) -> str:
    players = f"{engine},name=new,EvalFile={new}", f"{engine},name=best,EvalFile={best}"
    flags = "--games", args.games, *SPRT, "--hash", 16, "--adjudicate", *shlex.split(args.match)
    return call(sys.executable, ROOT / "bench/match.py", *players, *flags, capture=True)


def play_round(args: argparse.Namespace, engine: str, best: Path, number: int) -> Path:
    """Does what is left of a round, and returns the best network after it."""
    new = best.with_name(f"round-{number}.nnue")
    log = new.with_suffix(".log")
    if not new.exists():
        train(args, engine, best, new)
    if not log.exists():
        log.write_text(f"{SPRT_HEADING}\n{play(args, engine, best, new)}", "utf-8")
    text = log.read_text("utf-8")
    result = RESULT.search(text)
    if result is None:
        raise ScriptError(f"{log} holds no result; delete it to play the match again")
    print(f"round {number}: {result[0]}", flush=True)
    won = SPRT_PASSED in text if text.startswith(SPRT_HEADING) else int(result[1]) > int(result[2])
    return new if won else best


def main() -> bool:
    args = parse_args()
    engine = find_program(args.engine)
    best = args.folder.absolute() / "round-0.nnue"
    if "," in str(best):
        raise ScriptError(f"a match cannot name files in {best.parent}, since it has a comma")
    args.folder.mkdir(parents=True, exist_ok=True)
    if not best.exists():
        shutil.copyfile(SHIPPED, best)
    start, finished = best, len(list(args.folder.glob("round-*.log")))
    for number in range(1, max(args.rounds, finished) + 1):
        best = play_round(args, engine, best, number)
    print(f"the best network is {best}")
    if args.embed and best != start:
        shutil.copyfile(best, SHIPPED)
        print(f"it is now {SHIPPED}, which the next build embeds")
    return True


if __name__ == "__main__":
    run(main)
