"""Measures the coach on the games of a PGN file, against python-chess and a judge.

reasons   how many errors get a reason, and how many reasons the judge confirms
warnings  before which moves `play --coach` asks, and the CPU time of a warning and of a hint
endings   whether the marks in endings of up to four pieces, made without tables, follow the tables

The exit code is 1 if a figure falls short of its target.
"""

import argparse
import json
import random
import resource
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import chess
import chess.pgn
import chess.syzygy

from coach_checks import claims
from coach_checks.patterns import mates_in_one
from harness.engines import EngineSpec, add_engine_argument
from harness.judge import Judge, read_games, win_percent
from harness.review import review
from harness.script import ScriptError, add_count, markdown_table, new_parser, progress, run

JUDGE_DEPTH, DEEP_DEPTH = 12, 18
GOOD_POINTS = 3
ENDING_PIECES, ENDING_PLIES = 4, 20
# Few games get that far, so this many are read for each ending that is wanted.
GAMES_PER_ENDING = 30
MOST_FALSE_MARKS = 2
TIMED_HINTS = 100
MOST_SECONDS = 0.1


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.add_argument("check", choices=["reasons", "warnings", "endings"])
    parser.add_argument("pgn", type=Path)
    add_engine_argument(parser)
    parser.add_argument("--judge", default="stockfish", help="the engine to compare with")
    parser.add_argument("--cache", type=Path, help="keeps the judge's lines for later runs")
    parser.add_argument("--reviews", type=Path, help="the output of `review --json`, if at hand")
    parser.add_argument("--syzygy", type=Path, help="the tables, for `endings`")
    parser.add_argument("--list", action="store_true", help="show each failure")
    add_count(parser, "--games", 100, "games")
    add_count(parser, "--sample", 1000, "good moves to put to the coach")
    add_count(parser, "--threads", 1, "the review's threads")
    return parser.parse_args()


def reviewed_moves(args: argparse.Namespace, games: Sequence[chess.pgn.Game]) -> list[Any]:
    if args.reviews:
        reviews = list(map(json.loads, args.reviews.read_text().splitlines()))[: len(games)]
    else:
        reviews = review(EngineSpec.parse(args.engine), games, [f"--threads={args.threads}"])
    return [move for game in reviews for move in game["moves"]]


def report(claim: str, passes: Sequence[bool], target: float) -> bool:
    share = sum(passes) / max(len(passes), 1)
    print(f"{sum(passes)}/{len(passes)} = {share:.1%} {claim} (target {target:.0%})")
    return share >= target


def misses_mate_in_one(move: Any) -> bool:
    return not move["san"].endswith("#") and bool(mates_in_one(chess.Board(move["fen"])))


def check_reasons(args: argparse.Namespace, moves: list[Any], judges: claims.Judges) -> bool:
    given = [(move, reason) for move in moves for reason in move["reasons"]]
    faults = [claims.fault(judges, *it) for it in progress(given, "checking reason")]
    kinds = Counter(reason["kind"] for _, reason in given)
    wrong = Counter(it["kind"] for (_, it), fault in zip(given, faults, strict=True) if fault)
    rows = [[kind, count, count - wrong[kind]] for kind, count in kinds.most_common()]
    print(markdown_table(["reason", "given", "confirmed"], rows))
    for (move, reason), fault in zip(given, faults, strict=True):
        if fault and args.list:
            print(f"{fault}: {move['fen']} {move['san']} {reason['text']}:", *reason["line"])

    def explained(*judgements: str) -> list[bool]:
        return [bool(move["reasons"]) for move in moves if move["judgement"] in judgements]

    missed = [str(move["reasons"]) for move in moves if misses_mate_in_one(move)]
    results = [
        report("of blunders have a reason", explained("blunder"), 0.9),
        report("of mistakes and blunders have one", explained("mistake", "blunder"), 0.8),
        report("of missed mates in one are named", ["missed mate in 1" in it for it in missed], 1),
        report("of reasons are confirmed", [fault is None for fault in faults], 0.98),
    ]
    return all(results)


def play(args: argparse.Namespace, fen: str, typed: str) -> tuple[str, float]:
    """What `play --coach` answers, and the CPU time of the whole run."""
    side = "white" if chess.Board(fen).turn else "black"
    command = [*EngineSpec.parse(args.engine).command, "play", "--coach", "--level=0", "--seed=1"]
    with tempfile.TemporaryDirectory() as folder:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        output = subprocess.check_output(
            [*command, f"--fen={fen}", f"--color={side}"],
            input=typed,
            text=True,
            env={"ROOKLING_GAMES": folder},
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def is_good(judge: Judge, move: Any) -> bool:
    board = chess.Board(move["fen"])
    side, (best, line) = board.turn, judge.line(board)
    is_best = board.push_uci(move["uci"]) in line[:1]
    return (
        is_best or win_percent(best) - win_percent(claims.worth(judge, board, side)) <= GOOD_POINTS
    )


def check_warnings(args: argparse.Namespace, moves: list[Any], judge: Judge) -> bool:
    good = [move for move in progress(moves, "judging move") if is_good(judge, move)]
    good = random.Random(1).sample(good, min(args.sample, len(good)))
    seconds: dict[str, list[float]] = {"a warning": [], "a hint": [], "nothing": []}

    def warns(move: Any, is_wanted: bool) -> bool:
        output, taken = play(args, move["fen"], move["uci"])
        is_asked = "Play it anyway?" in output
        seconds["a warning"] += [taken] if is_asked else []
        if is_asked != is_wanted and args.list:
            print("false alarm:" if is_asked else "no warning:", move["fen"], move["san"])
        return is_asked

    blunders = [warns(move, True) for move in moves if move["judgement"] == "blunder"]
    passed = [not warns(move, False) for move in progress(good, "playing move")]
    for name, typed in ("a hint", "hint"), ("nothing", ""):
        seconds[name] = [play(args, move["fen"], typed)[1] for move in good[:TIMED_HINTS]]
    start = min(seconds.pop("nothing"))
    for name, times in seconds.items():
        mean, most = (1000 * (it - start) for it in (sum(times) / len(times), max(times)))
        print(f"{name} takes {mean:.0f} ms of CPU time, and at most {most:.0f} ms")
    results = [
        report("of the review's blunders get a warning", blunders, 0.9),
        report(f"of moves within {GOOD_POINTS} points of the best get none", passed, 0.99),
        max(max(times) for times in seconds.values()) - start < MOST_SECONDS,
    ]
    return all(results)


def small_ending(game: chess.pgn.Game) -> chess.pgn.Game | None:
    """The first moves of the game's ending, if it has one."""
    board, ending = game.board(), None
    for move in game.mainline_moves():
        if ending is None and len(board.piece_map()) <= ENDING_PIECES:
            ending = board.copy(stack=False)
        if ending is not None and len(ending.move_stack) < ENDING_PLIES:
            ending.push(move)
        board.push(move)
    return None if ending is None else chess.pgn.Game.from_board(ending)


def check_endings(args: argparse.Namespace) -> bool:
    if args.syzygy is None:
        raise ScriptError("`endings` needs --syzygy")
    found = map(small_ending, read_games(args.pgn, GAMES_PER_ENDING * args.games))
    endings = [ending for ending in found if ending is not None][: args.games]
    marks: dict[bool, list[bool]] = {True: [], False: []}
    with chess.syzygy.open_tablebase(str(args.syzygy)) as tables:
        for move in reviewed_moves(args, endings):
            board = chess.Board(move["fen"])
            before = tables.probe_wdl(board)
            board.push_uci(move["uci"])
            changes, is_marked = before != -tables.probe_wdl(board), move["judgement"] is not None
            marks[changes].append(is_marked)
            if changes != is_marked and args.list:
                print("false mark:" if is_marked else "no mark:", move["fen"], move["san"])
    kept = marks[False]
    print(
        f"{len(endings)} endings: {sum(kept)} of {len(kept)} moves that keep the result are marked"
    )
    is_marked = report("of moves that change the result are marked", marks[True], 0.95)
    return is_marked and sum(kept) <= MOST_FALSE_MARKS


def main() -> bool:
    args = parse_args()
    if args.check == "endings":
        return check_endings(args)
    moves = reviewed_moves(args, read_games(args.pgn, args.games))
    with EngineSpec.parse(args.judge).start() as engine:
        judges = claims.Judges(*(Judge(engine, it, args.cache) for it in (JUDGE_DEPTH, DEEP_DEPTH)))
        if args.check == "reasons":
            passed = check_reasons(args, moves, judges)
        else:
            passed = check_warnings(args, moves, judges.quick)
        engine.quit()
    return passed


if __name__ == "__main__":
    run(main)
