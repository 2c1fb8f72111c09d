"""Plays a match on real clocks with both engines pondering, as lichess-bot does.

Every PV is checked, those printed while pondering too. The exit code is 1 after any fault by
Rookling, or if it did not have both a ponder hit and a miss. Each engine needs a core.
"""

import argparse
import time
from collections import Counter
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace

import chess
from chess.engine import EngineError, EngineTerminatedError, Limit, SimpleEngine

from harness.engines import EngineSpec, add_engine_argument, is_rookling, parse_engines
from harness.games import EnginePlayer, StallError, play_out, points
from harness.positions import add_openings_arguments, openings
from harness.referee import Recorder, faults_in, take_searches
from harness.script import add_count, new_parser, run
from harness.standings import Forfeit, Standings

# An engine that is this far past its flag has stalled, rather than misjudged its time.
GRACE_SECONDS = 10.0


class FlagError(EngineError):
    """The engine's clock ran out."""


class ClockedPlayer(EnginePlayer):
    """A pondering engine that pays for each move from `clocks`, which both players share."""

    def __init__(self, engine: SimpleEngine, clocks: list[float], increment: float) -> None:
        super().__init__(engine, Limit(white_inc=increment, black_inc=increment), ponder=True)
        self.clocks = clocks
        self.increment = increment

    def __call__(self, board: chess.Board) -> chess.Move:
        black, white = self.clocks
        self.limit = replace(self.limit, white_clock=white, black_clock=black)
        self.patience = self.clocks[board.turn] + GRACE_SECONDS
        started = time.perf_counter()
        move = super().__call__(board)
        left = self.clocks[board.turn] - (time.perf_counter() - started)
        if left < 0:
            raise FlagError(f"{-left * 1000:.0f} ms past the flag")
        self.clocks[board.turn] = left + self.increment
        return move


def forfeit_kind(error: EngineError) -> Forfeit:
    kinds = {
        FlagError: Forfeit.TIME,
        StallError: Forfeit.STALL,
        EngineTerminatedError: Forfeit.CRASH,
    }
    return kinds.get(type(error), Forfeit.ILLEGAL_MOVE)


class Match:
    def __init__(self, specs: dict[str, EngineSpec], args: argparse.Namespace) -> None:
        self.specs = specs
        self.args = args
        self.standings = Standings(list(specs))
        self.hits: Counter[str] = Counter()
        self.misses: Counter[str] = Counter()
        self.ours: set[str] = set()

    def play(self, number: int, board: chess.Board, white: str, black: str) -> None:
        """Each game gets new processes, so that a crash costs only that game."""
        with ExitStack() as stack:
            engines = {name: stack.enter_context(self.start(name)) for name in (white, black)}
            self.ours.update(name for name, engine in engines.items() if is_rookling(engine))
            clocks = [self.args.time] * 2
            players = [ClockedPlayer(e, clocks, self.args.increment) for e in engines.values()]
            try:
                result = play_out(board, *players)
                white_points, reason = points(result, chess.WHITE), result.termination.name.lower()
            except EngineError as error:
                culprit = white if board.turn == chess.WHITE else black
                self.standings.forfeits[culprit][forfeit_kind(error)] += 1
                white_points, reason = float(culprit == black), f"{culprit}: {error}"
                del engines[culprit]
            self.standings.add_game(number, white, black, white_points)
            print(f"Game {number}, {white} {white_points:g}-{1 - white_points:g} {black}: {reason}")
            self.referee(engines)

    def start(self, name: str) -> AbstractContextManager[SimpleEngine]:
        return self.specs[name].start(self.args.threads, self.args.hash, Recorder)

    def referee(self, engines: dict[str, SimpleEngine]) -> None:
        for name, engine in engines.items():
            try:
                searches = take_searches(engine)
            except (EngineTerminatedError, TimeoutError) as error:
                # It died or hung while pondering on a move that never came.
                kind = Forfeit.STALL if isinstance(error, TimeoutError) else Forfeit.CRASH
                self.standings.forfeits[name][kind] += 1
                continue
            self.hits[name] += sum(search.ponderhit for search in searches)
            self.misses[name] += sum(s.pondered and not s.ponderhit for s in searches)
            for fault in faults_in(searches):
                self.standings.bad_pvs[name] += 1
                print(f"{name}: {fault}")

    def passed(self, name: str) -> bool:
        is_clean = not self.standings.forfeited(name) and self.standings.bad_pvs[name] == 0
        return is_clean and self.hits[name] > 0 and self.misses[name] > 0


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    add_engine_argument(parser)
    parser.add_argument("--opponent", metavar="ENGINE", help="default: the same engine")
    add_count(parser, "--games", 50, "games to play")
    parser.add_argument("--time", type=float, default=2.0, help="seconds a side (default 2)")
    parser.add_argument("--increment", type=float, default=0.02, help="seconds (default 0.02)")
    add_count(parser, "--threads", 1, "threads an engine")
    add_count(parser, "--hash", 16, "megabytes an engine")
    add_openings_arguments(parser)
    return parser.parse_args()


def main() -> bool:
    args = parse_args()
    specs = parse_engines([args.engine, args.opponent or args.engine])
    match = Match({spec.name: spec for spec in specs}, args)
    first, second = match.specs
    starts = openings(args.openings, args.seed)
    for number in range(1, args.games + 1, 2):
        start = next(starts)
        match.play(number, start.copy(), first, second)
        if number < args.games:
            match.play(number + 1, start.copy(), second, first)
    print(f"\n{match.standings.summary()}\n")
    for name in match.specs:
        print(f"{name}: {match.hits[name]} ponder hits, {match.misses[name]} misses")
    return all(map(match.passed, match.ours))


if __name__ == "__main__":
    run(main)
