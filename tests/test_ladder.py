"""The tools that calibrate the skill levels."""

import argparse
from collections import Counter

import chess
import pytest

from harness import rungs
from harness.archive import Archive, Match
from harness.errors import Errors
from harness.people import held_out_games, nearest_games
from harness.players import LEVELS, Programs, adjudged
from harness.ratings import Result, fit
from lichess import Band, for_every_level, matching_ratings
from skill_checks.habits import count_openings, habits_of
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


def test_a_ladder_smooths_a_step_of_few_games_but_not_one_of_many():
    def middle_step(games):
        scores = [0.66, 0.66, 0.5, 0.66, 0.66]
        results = [Result(f"{n + 1}", f"{n}", it * games, games) for n, it in enumerate(scores)]
        ratings = fit(results, {"0": 1000}, "12345")
        return ratings["3"].elo - ratings["2"].elo

    assert middle_step(20) > 60
    assert middle_step(100_000) < 1


def test_the_engines_table_is_written_as_it_is_read():
    assert len(rungs.read()) == len(LEVELS)
    assert all(f"rung({rung})," in rungs.SOURCE.read_text("utf-8") for rung in rungs.read())


def test_a_level_is_moved_along_the_ladder_and_past_its_ends():
    low = rungs.Rung(
        1000, 1000, 1000, depth=1, nodes=100, leeway=40, slips=0.8, whim=1, oversight=1
    )
    high = rungs.Rung(
        1200, 1000, 1000, depth=3, nodes=200, leeway=20, slips=0.4, whim=1, oversight=1
    )
    below, between, above = (rungs.at_rating([low, high], elo) for elo in (800, 1100, 1400))
    assert between == pytest.approx((1100, 1000, 1000, 2, 150, 30, 0.6, 1, 1))
    assert above == pytest.approx((1400, 1000, 1000, 9, 400, 10, 0.2, 1, 1))
    assert below == pytest.approx((800, 1000, 1000, 1, 50, 80, 1, 1, 1))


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


def parsed(line):
    board = chess.Board()
    return [board.push_san(move) for move in line.split()]


@pytest.mark.parametrize(
    ("habit", "shown", "not_shown"),
    [
        ("opens with e4 or d4", "d4", "c4 e5 e4"),
        (
            "a queen takes a guarded pawn, knight or bishop",
            "e4 d5 Qh5 a6 Qxf7+",
            "e4 e5 Qh5 a6 Qxe5+",
        ),
        (
            "a king walks by move 10, unprovoked",
            "e4 e5 Ke2",
            "d4 e6 a4 Bb4+ c3 Bxc3+ Bd2 Bxd2+ Kxd2",
        ),
        ("a piece goes straight back, unprovoked", "Nf3 e6 Ng1", "Nf3 e5 a3 e4 Ng1"),
        ("a piece is put where it can be won", "e4 a6 Bb5", "d4 e6 Nf3 Be7 Bg5"),
        ("a threat to a piece goes unanswered", "Nf3 e5 a3 e4 a4", "Nf3 e5 a3 e4 Nd4"),
        ("a piece is not recaptured", "e4 Nc6 Bb5 a6 Bxc6 h6", "e4 Nc6 Bb5 a6 Bxc6 dxc6"),
        ("a minor piece goes home, unprovoked", "Nf3 a6 a3 a5 Ng1", "Nf3 e5 a3 e4 Ng1"),
        ("a queen moves by move 4", "e4 e5 Qh5", "e4 e5 a3 a6 b3 b6 h3 h6 Qh5"),
    ],
)
def test_habits_are_recognised(habit, shown, not_shown):
    assert habit in habits_of(parsed(shown), Counter())
    assert habit not in habits_of(parsed(not_shown), Counter())


def test_people_are_compared_on_held_out_games_of_their_own_rating(tmp_path):
    def game(number):
        clock = "60+0" if number == 21 else "600+0"
        tags = {"WhiteElo": 1000 + number, "BlackElo": 1000 + number, "TimeControl": clock}
        head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        return f"{head}\n1. e4 {{ not d4 }} f5 2. Qh5+ g6 *\n\n"

    path = tmp_path / "games.pgn"
    path.write_text("".join(map(game, range(40))))
    assert [it.rating for it in held_out_games(path)] == [1001, 1011, 1021, 1031]
    assert [it.rating for it in nearest_games(path, 1120, 2)] == [1031, 1011]
    assert "a known opening" in habits_of(parsed("e4 f5 Qh5+ g6"), count_openings(path))
    assert "a known opening" not in habits_of(parsed("e4 f5 exf5 g6"), count_openings(path))


def test_a_level_gets_the_rating_of_the_people_who_lose_as_much():
    def games(loss):
        return [Errors(100, 0, 0, 0, 100 * loss)]

    bands = [Band(1000, games(8)), Band(2000, games(2))]
    assert matching_ratings(bands, [games(4), games(1)]) == pytest.approx([1500, 2500])
    ratings = for_every_level([300, 700, 900, 1200, 1500, 1800, 1800])
    assert ratings[:7] == [400, 700, 800, 900, 1000, 1100, 1200]
    assert ratings[-1] == 2200
