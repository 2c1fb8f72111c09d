"""What every script's command line has in common."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import NoReturn, TypeVar

import chess.engine
import chess.syzygy

T = TypeVar("T")

EXIT_INTERRUPTED = 130


class ScriptError(Exception):
    """A problem that the user can fix, told without a traceback."""


def new_parser(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def positive(text: str) -> int:
    number = int(text)
    if number < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return number


def add_count(parser: argparse.ArgumentParser, flag: str, default: int, meaning: str) -> None:
    parser.add_argument(
        flag, type=positive, default=default, metavar="N", help=f"{meaning} (default {default})"
    )


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    """Yields the items, counting them on stderr when that is a terminal."""
    for done, item in enumerate(items):
        if sys.stderr.isatty():
            print(f"\x1b[K{label} {done + 1}/{len(items)}", end="\r", file=sys.stderr, flush=True)
        yield item
    if sys.stderr.isatty():
        print("\x1b[K", end="", file=sys.stderr, flush=True)


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A table that reads well in a terminal and can be pasted into the docs."""
    cells = [[str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def run(main: Callable[[], bool]) -> NoReturn:
    """Exits with 0 if `main` says that all went well, and with 1 otherwise."""
    try:
        sys.exit(0 if main() else 1)
    except TimeoutError:
        sys.exit("error: an engine did not answer in time")
    except (ScriptError, OSError, chess.engine.EngineError) as error:
        sys.exit(f"error: {error}")
    except chess.syzygy.MissingTableError as error:
        sys.exit(f"error: {error.args[0]}")
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)
