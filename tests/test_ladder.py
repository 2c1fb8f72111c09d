"""The tools that calibrate the skill levels."""

import argparse

import chess
import pytest

from harness.archive import Archive, Match
from harness.players import Programs, adjudged
from harness.ratings import Result, fit
from skill_checks.sense import free_queens, leaves_a_piece, mates, recaptures


def test_the_fit_finds_the_ratings_that_made_the_results():
    true = {"anchor": 1500, "weak": 1300, "weaker": 900, "strong": 1650}
    pairs = [("weak", "anchor"), ("weaker", "weak"), ("anchor", "strong")]
    games = 100_000
    results = [
        Result(a, b, games / (1 + 10 ** ((true[b] - true[a]) / 400)), games) for a, b in pairs
    ]
    ratings = fit(results, {"anchor": 1500})
    assert {name: round(r.elo) for name, r in ratings.items()} | {"anchor": 1500} == true
    assert ratings["weaker"].margin > ratings["weak"].margin > 0


def test_a_game_is_cut_short_only_when_both_sides_agree():
    assert adjudged([0, 600, 700, 600, 900]) == 1
    assert adjudged([-600] * 4) == 0
    assert adjudged([600, 0, 600, 0, 600]) is None
    assert adjudged([0] * 20) is None
    assert adjudged([0] * 80) == 0.5


def test_an_archive_plays_only_the_games_that_it_lacks(rookling, tmp_path, monkeypatch):
    monkeypatch.setattr("harness.archive.find_program", str)

    def archive():
        opened = Archive(argparse.Namespace(engine="", stockfish="", cache=tmp_path, jobs=1))
        opened.programs = Programs(rookling.command, [])
        return opened

    archive().play([Match("level 1", "random", 1)])
    resumed = archive()
    resumed.play([Match("level 1", "random", 2)])
    assert [record.number for record in archive().records] == [0, 1]
    resumed.identities["level 1"] = resumed.identify("level 2")
    assert resumed.games("level 1", "random") == []


@pytest.mark.parametrize(
    ("kind", "moves", "solutions"),
    [
        (free_queens, "e2e4 e7e5 g1f3 d8h4", ["f3h4"]),
        (free_queens, "d2d4 e7e5 d4e5 d7d6 a2a3 d6e5", []),
        (recaptures, "e2e4 d7d5 e4d5", ["d8d5"]),
        (recaptures, "e2e4 d7d5", []),
        (mates, "f2f3 e7e5 g2g4", ["d8h4"]),
    ],
)
def test_obvious_moves_are_recognised(kind, moves, solutions):
    board = chess.Board()
    for move in moves.split():
        board.push_uci(move)
    assert [move.uci() for move in kind(board)] == solutions


def test_a_gift_is_a_piece_and_belongs_to_the_side_that_left_it():
    assert leaves_a_piece("e2e4 e7e5 g1f3 d8h4", chess.BLACK)
    assert not leaves_a_piece("e2e4 e7e5 g1f3 d8h4", chess.WHITE)
    assert leaves_a_piece("e2e4 d7d6 a2a3 c8f5 a3a4 g7g6", chess.BLACK)
    assert not leaves_a_piece("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6", chess.WHITE)
    assert not leaves_a_piece("e2e4 e7e5 g1f3 a7a6", chess.BLACK)
