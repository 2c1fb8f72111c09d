"""Measures an engine's speed, latency and memory beside its peers.

The engines take turns at every sample, so a busy spell slows them alike. Each cell is a median,
with the range of the samples. A ratio is the median of the ratios within each turn.
"""

import argparse
import itertools
import re
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import chess

from harness.engines import EngineSpec, add_engine_argument, parse_engines, uci_value
from harness.pipe import Pipe
from harness.positions import add_openings_arguments, openings
from harness.referee import word_after
from harness.script import ScriptError, add_count, markdown_table, new_parser, progress, run

T = TypeVar("T")

MEASURES = ("perft", "nps", "start", "memory", "stop")
# Other engines ignore `go perft`, or take it for an endless search.
KNOWS_GO_PERFT = ("Rookling", "Stockfish")
PERFT_DEPTH = 6
PERFT_LEAVES = 119_060_324
MEMORY_SEARCH_MS = 2000
SEARCH_BEFORE_STOP_SECONDS = 0.05


class Contender:
    def __init__(self, spec: EngineSpec, hash_mb: int) -> None:
        self.spec = spec
        self.hash_mb = hash_mb
        with spec.start() as engine:
            self.name = engine.id.get("name", spec.name)
            self.settings = {n: spec.settings(engine, n, hash_mb) for n in (1, 2)}

    @contextmanager
    def ready(self, board: chess.Board, threads: int = 1) -> Iterator[Pipe]:
        """A new process, with the position set and nothing left to allocate."""
        with Pipe(self.spec.command) as pipe:
            pipe.send("uci")
            pipe.read_until("uciok")
            for name, value in self.settings[threads].items():
                pipe.send(f"setoption name {name} value {uci_value(value)}")
            pipe.synchronise("ucinewgame", f"position fen {board.fen()}")
            yield pipe

    def perft_seconds(self) -> float | None:
        if not self.name.startswith(KNOWS_GO_PERFT):
            return None
        with self.ready(chess.Board()) as pipe:
            seconds, lines = timed(pipe, f"go perft {PERFT_DEPTH}", "Nodes searched")
        if lines[-1].split()[-1] != str(PERFT_LEAVES):
            raise ScriptError(f"{self.name} miscounts perft {PERFT_DEPTH}: {lines[-1]}")
        return seconds

    def nodes_per_second(self, board: chess.Board, threads: int, milliseconds: int) -> float:
        with self.ready(board, threads) as pipe:
            _, lines = timed(pipe, f"go movetime {milliseconds}", "bestmove")
        # Nodes and time from one line, as not every engine reports again when it stops.
        for words in map(str.split, reversed(lines)):
            nodes, elapsed = word_after(words, "nodes"), word_after(words, "time")
            if nodes and elapsed and int(elapsed) > 0:
                return 1000 * int(nodes) / int(elapsed)
        raise ScriptError(f"{self.name} reported no nodes and time in {board.fen()}")

    def start_ms(self) -> float:
        started = time.perf_counter()
        with Pipe(self.spec.command) as pipe:
            timed(pipe, "uci", "uciok")
            return 1000 * (time.perf_counter() - started)

    def extra_megabytes(self, board: chess.Board) -> float | None:
        """Peak resident memory less Hash. Only Linux tells it."""
        with self.ready(board) as pipe:
            timed(pipe, f"go movetime {MEMORY_SEARCH_MS}", "bestmove")
            status = Path(f"/proc/{pipe.process.pid}/status")
            peak = re.search(r"VmHWM:\s*(\d+) kB", status.read_text()) if status.exists() else None
        return int(peak[1]) / 1024 - self.hash_mb if peak else None

    def stop_ms(self, board: chess.Board) -> float:
        with self.ready(board) as pipe:
            pipe.send("go infinite")
            time.sleep(SEARCH_BEFORE_STOP_SECONDS)
            return 1000 * timed(pipe, "stop", "bestmove")[0]


def timed(pipe: Pipe, command: str, answer: str) -> tuple[float, list[str]]:
    started = time.perf_counter()
    pipe.send(command)
    lines = pipe.read_until(answer)
    return time.perf_counter() - started, lines


@dataclass
class Row:
    """One measure: a list of samples for each engine, which is empty if it cannot be measured."""

    title: str
    digits: int
    samples: list[list[float]]

    def cells(self) -> list[str]:
        ours, *peers = self.samples
        ratios = [[a / b for a, b in zip(ours, peer, strict=False) if b > 0] for peer in peers]
        return [
            self.title,
            *(spread(samples, self.digits) for samples in self.samples),
            *(spread(samples, 2) for samples in ratios),
        ]


def spread(samples: list[float], digits: int) -> str:
    if not samples:
        return "-"
    median, low, high = (f"{f(samples):,.{digits}f}" for f in (statistics.median, min, max))
    return f"{median} ({low} to {high})" if len(samples) > 1 else median


def take_turns(
    label: str,
    contenders: list[Contender],
    boards: Sequence[chess.Board],
    measure: Callable[[Contender, chess.Board], T | None],
) -> list[list[T]]:
    samples: list[list[T]] = [[] for _ in contenders]
    for board in progress(boards, label):
        for contender, own in zip(contenders, samples, strict=True):
            if (sample := measure(contender, board)) is not None:
                own.append(sample)
    return samples


def search_rows(contenders: list[Contender], boards: list[chess.Board], ms: int) -> list[Row]:
    def measure(contender: Contender, board: chess.Board) -> tuple[float, float]:
        return contender.nodes_per_second(board, 1, ms), contender.nodes_per_second(board, 2, ms)

    samples = take_turns("search", contenders, boards, measure)
    return [
        Row("thousand nodes a second", 0, [[one / 1000 for one, _ in own] for own in samples]),
        Row("two threads over one", 2, [[two / one for one, two in own] for own in samples]),
    ]


def measure_rows(contenders: list[Contender], args: argparse.Namespace) -> Iterator[Row]:
    boards = list(itertools.islice(openings(args.openings, args.seed), args.positions))

    def row(
        title: str,
        digits: int,
        turns: int,
        measure: Callable[[Contender, chess.Board], float | None],
    ) -> Row:
        starts = list(itertools.islice(itertools.cycle(boards), turns))
        return Row(title, digits, take_turns(title, contenders, starts, measure))

    if "perft" in args.only:
        yield row(f"perft {PERFT_DEPTH}, s", 3, args.perfts, lambda c, _: c.perft_seconds())
    if "nps" in args.only:
        yield from search_rows(contenders, boards, args.movetime)
    if "start" in args.only:
        yield row("start to uciok, ms", 1, len(boards), lambda c, _: c.start_ms())
    if "memory" in args.only:
        yield row("peak memory less Hash, MB", 1, 1, Contender.extra_megabytes)
    if "stop" in args.only:
        yield row("stop to bestmove, ms", 2, len(boards), Contender.stop_ms)


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    add_engine_argument(parser)
    parser.add_argument("--peers", nargs="*", default=["stockfish"], metavar="ENGINE")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    add_openings_arguments(parser)
    add_count(parser, "--positions", 21, "positions to search, and starts and stops to time")
    add_count(parser, "--movetime", 500, "milliseconds a position")
    add_count(parser, "--perfts", 5, "perft runs")
    add_count(parser, "--hash", 64, "megabytes")
    return parser.parse_args()


def main() -> bool:
    args = parse_args()
    contenders = [Contender(spec, args.hash) for spec in parse_engines([args.engine, *args.peers])]
    names = [contender.spec.name for contender in contenders]
    header = ["", *names, *(f"ratio to {name}" for name in names[1:])]
    print(markdown_table(header, [row.cells() for row in measure_rows(contenders, args)]))
    return True


if __name__ == "__main__":
    run(main)
