"""Rated games between people. A game's moves are parsed only when they are asked for."""

import functools
import gzip
import io
import itertools
import re
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn

from harness.script import ScriptError

# `rookling habits` learns from all games but the second of every ten.
HELD_OUT = slice(1, None, 10)
# Lichess calls a game bullet if the clock and forty increments come to less than this.
BLITZ_SECONDS, TYPICAL_MOVES = 180, 40
MAX_RATING_GAP = 200
NEAR = 100

GAME_BREAK = re.compile(r"\n\s*\n(?=\[)")
TAG = re.compile(r'^\[(\w+) "(.*)"\]', re.MULTILINE)
NOT_MOVES = re.compile(r"^\[.*|\{[^}]*\}", re.MULTILINE)
SAN = re.compile(r"[A-Za-h][-=\w]+")

Moves = list[chess.Move]


@dataclass(frozen=True)
class RatedGame:
    text: str

    @functools.cached_property
    def tags(self) -> dict[str, str]:
        return dict(TAG.findall(self.text))

    @property
    def ratings(self) -> list[int]:
        """White's and Black's, as far as they are given."""
        ratings = (self.tags.get(tag, "") for tag in ("WhiteElo", "BlackElo"))
        return [int(rating) for rating in ratings if rating.isdecimal()]

    @property
    def rating(self) -> float:
        return sum(self.ratings) / 2

    @property
    def is_typical(self) -> bool:
        """Whether it shows how its rating plays: blitz or slower, between near equals."""
        clock = re.fullmatch(r"(\d+)\+(\d+)", self.tags.get("TimeControl", ""))
        is_bullet = clock and int(clock[1]) + TYPICAL_MOVES * int(clock[2]) < BLITZ_SECONDS
        return not is_bullet and max(self.ratings) - min(self.ratings) <= MAX_RATING_GAP

    @functools.cached_property
    def moves(self) -> Moves:
        game = chess.pgn.read_game(io.StringIO(self.text))
        return list(game.mainline_moves()) if game else []

    def opening(self, plies: int) -> tuple[str, ...]:
        """The first moves as they are written, without check marks."""
        moves = SAN.finditer(NOT_MOVES.sub("", self.text))
        return tuple(move[0] for move in itertools.islice(moves, plies))


@functools.cache
def all_games(path: Path) -> list[RatedGame]:
    """The games of a PGN file, which may be gzipped."""
    opened = gzip.open if path.suffix == ".gz" else open
    with opened(path, "rt", encoding="utf-8-sig", errors="replace") as file:
        return [RatedGame(game) for game in GAME_BREAK.split(file.read())]


def held_out_games(path: Path) -> list[RatedGame]:
    """The games from the usual start that have both ratings, and that the model has not seen."""
    games = [g for g in all_games(path)[HELD_OUT] if len(g.ratings) == 2 and "FEN" not in g.tags]
    if not games:
        raise ScriptError(f"{path} has no rated game among those that are held out")
    return games


def typical_games(path: Path, ratings: range, count: int) -> list[RatedGame]:
    """The first held-out games that are typical of a range of ratings."""
    games = (g for g in held_out_games(path) if g.is_typical and int(g.rating) in ratings)
    return list(itertools.islice(games, count))


def nearest_games(path: Path, rating: int, count: int) -> list[RatedGame]:
    """The first typical held-out games that are rated near this, or failing that the nearest."""
    games = (game for game in held_out_games(path) if game.is_typical)
    return sorted(games, key=lambda game: max(NEAR, abs(game.rating - rating)))[:count]
