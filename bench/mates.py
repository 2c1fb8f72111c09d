"""Counts the mates that an engine finds in an EPD file, and verifies each one it announces.

Each line has `bm #N`, the shortest known mate, negative when the side to move is mated. The exit
code is 1 if any announcement is for the wrong side, is shorter than the shortest known, or has a
PV that does not end in that mate.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from chess.engine import Limit, SimpleEngine

from harness.engines import EngineSpec, add_engine_argument
from harness.games import STALL_SECONDS, watchdog
from harness.positions import Record, read_epd
from harness.referee import Recorder, Search, take_searches
from harness.script import ScriptError, add_count, new_parser, progress, run

KNOWN_MATE = re.compile(r"\bbm #(-?[1-9]\d*)", re.IGNORECASE)
# A search slower than this, on top of the usual patience, has stalled.
SLOWEST_NODES_PER_SECOND = 10_000


def parse_args() -> argparse.Namespace:
    parser = new_parser(__doc__)
    parser.add_argument("epd", type=Path)
    add_engine_argument(parser)
    add_count(parser, "--nodes", 1_000_000, "nodes a position")
    add_count(parser, "--threads", 1, "search threads")
    add_count(parser, "--hash", 16, "megabytes")
    parser.add_argument("--missed", action="store_true", help="list the mates that are not found")
    return parser.parse_args()


def known_mate(record: Record) -> int:
    if found := KNOWN_MATE.search(record.operations):
        return int(found[1])
    raise ScriptError(f"{record.place}: expected `bm #N` after the position")


def solve(engine: SimpleEngine, record: Record, nodes: int) -> Search:
    with watchdog(engine, STALL_SECONDS + nodes / SLOWEST_NODES_PER_SECOND):
        engine.play(record.board, Limit(nodes=nodes), game=record.place)
    [search] = take_searches(engine)
    return search


def false_claims(search: Search, known: int) -> Iterator[str]:
    yield from search.faults()
    for line in search.lines():
        if line.mate is None or line.is_bound:
            continue
        # A PV can end in mate through a poor defence, so it alone proves nothing.
        if line.mate * known < 0 or abs(line.mate) < abs(known):
            yield f"the known mate is in {known}\n  {search.position}\n  {line.text}"


def main() -> bool:
    args = parse_args()
    problems = [(record, known_mate(record)) for record in read_epd(args.epd)]
    spec = EngineSpec.parse(args.engine)
    counts: Counter[str] = Counter()
    with spec.start(args.threads, args.hash, Recorder) as engine:
        for record, known in progress(problems, "problem"):
            search = solve(engine, record, args.nodes)
            line = search.last_line()
            if line and line.mate and line.mate * known > 0:
                counts["found"] += 1
                counts["shortest"] += line.mate == known
            elif args.missed:
                print(f"{record.place}: missed the mate in {known}: {record.board.epd()}")
            if fault := next(false_claims(search, known), None):
                counts["faulty"] += 1
                print(f"{record.place}: {fault}")
    print(
        f"{spec.name} at {args.nodes:,} nodes: found {counts['found']} of {len(problems)} mates, "
        f"{counts['shortest']} at the shortest known length; "
        f"{counts['faulty']} positions with a false claim or a bad PV"
    )
    return counts["faulty"] == 0


if __name__ == "__main__":
    run(main)
