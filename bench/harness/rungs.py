"""The table of levels in the engine's source, which a calibration rewrites."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harness.engines import ROOT
from harness.rewrite import rewrite

SOURCE = ROOT / "src/skill/ladder.rs"
ROW = r"(?<=    rung\()[ \d.,]+(?=\),)"


class Rung(NamedTuple):
    elo: float
    lichess: float
    habits: float
    depth: float
    nodes: float
    leeway: float
    slips: float
    whim: float
    oversight: float

    def __str__(self) -> str:
        formats = "4.0f", "4.0f", "4.0f", "5.2f", "5.0f", "6.2f", "5.3f", "4.2f", "4.2f"
        return ", ".join(map(format, self, formats))


def read() -> list[Rung]:
    rows = re.findall(ROW, SOURCE.read_text("utf-8"))
    return [Rung(*map(float, row.split(","))) for row in rows]


def write(rungs: Sequence[Rung]) -> None:
    rewrite(SOURCE, ROW, [*map(str, rungs)])


def at_rating(rungs: Sequence[Rung], elo: float) -> Rung:
    """A blend of the rungs on either side. Past an end, each column goes on by the same ratio."""
    index = int(np.searchsorted([rung.elo for rung in rungs[1:-1]], elo))
    below, above = rungs[index], rungs[index + 1]
    share = (elo - below.elo) / (above.elo - below.elo)
    if 0 <= share <= 1:
        blend = [a + share * (b - a) for a, b in zip(below, above, strict=True)]
    else:
        blend = [a * (b / a) ** share if a and b else 0 for a, b in zip(below, above, strict=True)]
    rung = Rung(*blend)
    return rung._replace(elo=elo, depth=max(1, rung.depth), slips=min(1, rung.slips))
