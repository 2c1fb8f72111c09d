"""Keeps a gauntlet's results, and who lost a game by a fault."""

import re
from collections import Counter, defaultdict
from enum import Enum

from harness.elo import describe_result
from harness.script import markdown_table

# fastchess and cutechess-cli report a game in the same words.
FINISHED = re.compile(r"Finished game (\d+) \((.+) vs (.+)\): (1-0|0-1|1/2-1/2) \{(.*)\}")
FASTCHESS_PV_WARNING = re.compile(r"Warning; .*\bPV\b.* from (.+)")
# The number is that of the engine's process.
CUTECHESS_PV_WARNING = re.compile(r"Illegal PV move \S+ from (.+) \(\d+\)")
WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


class Forfeit(Enum):
    CRASH = "crashes"
    ILLEGAL_MOVE = "illegal moves"
    STALL = "stalls"
    TIME = "losses on time"


FORFEIT_WORDS = {
    "disconnect": Forfeit.CRASH,
    "illegal move": Forfeit.ILLEGAL_MOVE,
    "stall": Forfeit.STALL,
    "on time": Forfeit.TIME,
    "timeout": Forfeit.TIME,
}


class Standings:
    """The first engine's results against each of the others."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.pairs: dict[str, dict[int, list[float]]] = {n: defaultdict(list) for n in names[1:]}
        self.forfeits: dict[str, Counter[Forfeit]] = {name: Counter() for name in names}
        self.bad_pvs: Counter[str] = Counter()

    def add_game(self, number: int, white: str, black: str, white_points: float) -> None:
        """Games are numbered from 1, and each odd one shares its opening with the next."""
        pair = (number - 1) // 2
        if white == self.names[0]:
            self.pairs[black][pair].append(white_points)
        else:
            self.pairs[white][pair].append(1 - white_points)

    def read(self, line: str) -> None:
        """Takes note of a line of a tournament manager's output."""
        if warning := FASTCHESS_PV_WARNING.search(line) or CUTECHESS_PV_WARNING.search(line):
            self.bad_pvs[warning[1].strip()] += 1
        elif finished := FINISHED.search(line):
            number, white, black, result, reason = finished.groups()
            self.add_game(int(number), white, black, WHITE_POINTS[result])
            # A flag that falls against a bare king is a draw that names nobody, so both answer.
            culprits = {"1-0": [black], "0-1": [white]}.get(result, [white, black])
            kinds = {kind for words, kind in FORFEIT_WORDS.items() if words in reason}
            for name in culprits:
                self.forfeits[name].update(kinds)

    def forfeited(self, name: str) -> bool:
        return self.forfeits[name].total() > 0

    def summary(self) -> str:
        results = [
            f"{self.names[0]} against {opponent}: {describe_result(list(pairs.values()))}"
            for opponent, pairs in self.pairs.items()
        ]
        header = ["engine", *(kind.value for kind in Forfeit), "bad PVs"]
        rows = [
            [name, *(self.forfeits[name][kind] for kind in Forfeit), self.bad_pvs[name]]
            for name in self.names
        ]
        return "\n".join([*results, "", markdown_table(header, rows)])
