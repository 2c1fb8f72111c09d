"""Plays matches between players of a fixed strength, and keeps every game in a file.

A run that is interrupted goes on where it was. Each game notes a fingerprint of how its players
played, so that a change to a level, the search or the network sets its old games aside.
"""

import argparse
import json
import os
import re
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

import chess

from harness.engines import ROOT, find_program
from harness.games import outcome
from harness.players import STOCKFISH_ELO, Player, Programs, play, position_of
from harness.script import ScriptError, add_count, progress

BATCH = 20
# A fingerprint covers this many moves or nodes. A small change to a level alters few of its moves.
FINGERPRINT_MOVES, FINGERPRINT_NODES = 300, 200_000
MAX_SEED = 2**31 - 1
# Weaker players than this throw away too many won games for any to be cut short.
ADJUDICATION_MIN_ELO = 2000


@dataclass(frozen=True)
class Match:
    first: str
    second: str
    games: int


@dataclass(frozen=True)
class Record:
    """A game. The first player has White in the even-numbered ones, and `points` are its own."""

    first: str
    second: str
    fingerprints: str
    number: int
    points: float
    moves: str


def add_archive_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--engine", default="rookling", help="the binary to measure (default: this checkout's)")
    add("--stockfish", default="stockfish", help="Stockfish 15.1")
    add("--cache", type=Path, default=ROOT / "target" / "skill", help="where games are kept")
    add_count(parser, "--jobs", os.cpu_count() or 1, "games at once")


def sample_play(player: Player) -> str:
    """All that a player says as it plays itself for a while."""
    board, said, nodes = chess.Board(), list[str](), 0
    while len(said) < FINGERPRINT_MOVES and nodes < FINGERPRINT_NODES:
        if not said or outcome(board):
            board.reset()
            player.new_game(len(said) + 1)
        reply = player.reply(board, position_of(board))
        # The clock cuts the search of a forced move short, so its nodes vary from run to run.
        said.append(" ".join(reply.lines) if board.legal_moves.count() > 1 else "")
        nodes += max(map(int, re.findall(r" nodes (\d+)", said[-1])), default=0)
        board.push_uci(reply.move)
    return " ".join(said)


class Archive:
    def __init__(self, args: argparse.Namespace) -> None:
        self.programs = Programs([find_program(args.engine)], [find_program(args.stockfish)])
        self.jobs: int = args.jobs
        args.cache.mkdir(parents=True, exist_ok=True)
        self.path: Path = args.cache / "games.jsonl"
        self.path.touch()
        self.records = [Record(**json.loads(line)) for line in self.path.read_text().splitlines()]
        self.identities: dict[str, tuple[int, str]] = {"random": (0, "")}
        self.identities |= {f"stockfish {n}": (elo, "") for n, elo in STOCKFISH_ELO.items()}

    def identify(self, name: str) -> tuple[int, str]:
        """The rating that a player claims, and a digest of a sample of its play."""
        if name not in self.identities:
            with self.programs.start(name) as player:
                said = sample_play(player)
            claim = re.search(r"Elo (\d+)", said)
            if claim is None:
                raise ScriptError(f"the engine does not say that it plays at {name}")
            digest = zlib.crc32(str(re.findall(r"(?:nodes|bestmove) \w+", said)).encode())
            self.identities[name] = int(claim[1]), f"{digest:08x}"
        return self.identities[name]

    def claimed_elo(self, name: str) -> int:
        return self.identify(name)[0]

    def claimed_lichess_rating(self, name: str) -> int:
        with self.programs.start(name) as player:
            said = " ".join(player.reply(chess.Board(), "startpos").lines)
        claim = re.search(r"Lichess\D*(\d+)", said)
        if claim is None:
            raise ScriptError(f"the engine gives no Lichess rating for {name}")
        return int(claim[1])

    def fingerprints(self, first: str, second: str) -> str:
        return f"{self.identify(first)[1]} {self.identify(second)[1]}"

    def games(self, first: str, second: str) -> list[Record]:
        """The games that these two have played as they now are, in order."""
        key = first, second, self.fingerprints(first, second)
        found = {r.number: r for r in self.records if (r.first, r.second, r.fingerprints) == key}
        return [found[number] for number in sorted(found)]

    def own_games(self, level: int, count: int) -> list[list[chess.Move]]:
        """The moves of at least so many games of a level against itself."""
        name = f"level {level}"
        self.play([Match(name, name, count)])
        return [[*map(chess.Move.from_uci, game.moves.split())] for game in self.games(name, name)]

    def play(self, matches: Sequence[Match]) -> None:
        """Plays the games that are missing, with all matches advancing side by side."""
        batches = []
        for match in matches:
            played = {record.number for record in self.games(match.first, match.second)}
            missing = [number for number in range(match.games) if number not in played]
            batches += [(match, missing[i : i + BATCH]) for i in range(0, len(missing), BATCH)]
        batches.sort(key=lambda batch: batch[1][0] / batch[0].games)
        pool = ThreadPoolExecutor(self.jobs)
        try:
            for future in progress([pool.submit(self.play_batch, *b) for b in batches], "batch"):
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)

    def play_batch(self, match: Match, numbers: list[int]) -> None:
        names = match.first, match.second
        is_strong = min(map(self.claimed_elo, names)) >= ADJUDICATION_MIN_ELO
        # A level plays itself only for the sake of the moves, so those games go on to the end.
        adjudicate = is_strong and match.first != match.second
        with self.programs.start(names[0]) as first, self.programs.start(names[1]) as second:
            for number in numbers:
                seed = zlib.crc32(f"{names} {number}".encode()) % MAX_SEED + 1
                white, black = (second, first) if number % 2 else (first, second)
                points, moves = play(white, black, seed, adjudicate)
                points = 1 - points if number % 2 else points
                record = Record(*names, self.fingerprints(*names), number, points, " ".join(moves))
                self.records.append(record)
                with self.path.open("a") as file:
                    file.write(json.dumps(asdict(record)) + "\n")
