"""python-chess plays and analyses whole games with the real binary."""

import random

import chess
import pytest
from chess.engine import Limit

from harness.games import EnginePlayer, play_out, watchdog
from harness.referee import faults_in, take_searches

QUICK = Limit(nodes=1000)
# Castling at once swaps the white king with its rook, and leaves the black king where it is.
CHESS960_CASTLING = "1r4kr/pppppppp/8/8/8/8/PPPPPPPP/2RK3R w HChb - 0 1"
LOCKED_PAWNS = "k7/8/p1p1p1p1/P1P1P1P1/8/8/8/K7 w - - 0 1"


def self_play(engine, board, limit=QUICK):
    player = EnginePlayer(engine, limit)
    return play_out(board, player, player)


def random_mover(seed):
    rng = random.Random(seed)
    return lambda board: rng.choice(list(board.legal_moves))


def assert_sound(engine):
    searches = take_searches(engine)
    assert searches
    assert faults_in(searches) == []
    return searches


@pytest.mark.parametrize("threads", [1, 2])
def test_a_standard_game_against_itself(engine, threads):
    engine.configure({"Threads": threads})
    board = chess.Board()
    self_play(engine, board)
    assert len(assert_sound(engine)) == len(board.move_stack)


@pytest.mark.parametrize("color", chess.COLORS, ids=chess.COLOR_NAMES[::-1])
def test_it_mates_a_random_mover(engine, color):
    players = [EnginePlayer(engine, Limit(depth=4)), random_mover(seed=1)]
    result = play_out(chess.Board(), *(players if color == chess.WHITE else players[::-1]))
    assert result.winner == color
    assert assert_sound(engine)[-1].last_line().mate == 1


def test_a_chess960_game(engine):
    board = chess.Board.from_chess960_pos(707)
    self_play(engine, board)
    assert len(assert_sound(engine)) == len(board.move_stack)


def test_a_double_chess960_game_in_which_both_sides_castle(engine):
    board = chess.Board(CHESS960_CASTLING, chess960=True)
    for castling in map(chess.Move.from_uci, ["d1c1", "g8h8"]):
        assert board.is_castling(castling)
        assert engine.play(board, QUICK, root_moves=[castling]).move == castling
        board.push(castling)
    self_play(engine, board)
    assert_sound(engine)


def test_a_game_with_ponder_hits_and_misses(engine):
    expected = None
    surprise = random_mover(seed=2)

    def ponderer(board):
        nonlocal expected
        with watchdog(engine):
            result = engine.play(board, QUICK, ponder=True)
        expected = result.ponder
        return result.move

    def opponent(board):
        return expected if expected and board.fullmove_number % 3 else surprise(board)

    assert play_out(chess.Board(), ponderer, opponent).winner == chess.WHITE
    pondered = [search for search in assert_sound(engine) if search.pondered]
    assert {search.ponderhit for search in pondered} == {True, False}


def test_a_game_analysed_with_multipv_and_wdl(engine):
    engine.configure({"UCI_ShowWDL": True})

    def analyst(board):
        with watchdog(engine):
            lines = engine.analyse(board, Limit(depth=4), multipv=3)
        first_moves = [line["pv"][0] for line in lines]
        assert len(set(first_moves)) == len(lines) == min(3, board.legal_moves.count())
        scores = [line["score"].relative for line in lines]
        assert scores == sorted(scores, reverse=True)
        for line, score in zip(lines, scores, strict=True):
            wdl = line["wdl"].relative
            assert wdl.total() == 1000
            assert (wdl.wins - wdl.losses) * score.score(mate_score=100_000) >= 0
        return first_moves[0]

    assert play_out(chess.Board(), analyst, random_mover(seed=3)).winner == chess.WHITE
    assert_sound(engine)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_deep_search_overflows_no_stack(engine, threads):
    """With the pawns locked, the search gets very deep in very few nodes."""
    engine.configure({"Threads": threads})
    with watchdog(engine):
        info = engine.analyse(chess.Board(LOCKED_PAWNS), Limit(depth=1000, nodes=500_000))
    assert info["depth"] >= 20
    assert_sound(engine)
