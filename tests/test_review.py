"""Other programs read the PGN that `rookling review` writes, and the judge keeps its scores."""

import io
import os
import random
import shutil
import subprocess

import chess
import chess.pgn
import pytest
from chess.engine import Cp, Mate

from harness.engines import DEBIAN_GAMES
from harness.judge import Judge, Judgement, judge, read_games

AWKWARD = r"""
[Event "A \"quoted\" \\ event"]
[White "Réti"]
[Result "1-0"]

{Intro} 1. e4 {[%clk 0:05:00]} e5 (1... c5 $1 {Sharp} 2. Nf3 (2. c3)) 2. Bc4 ; a } brace
Nc6 3. Qh5 Nf6?! 4. Qxf7# 1-0

[FEN "7k/8/8/6K1/8/8/5Q2/8 w - - 0 40"]

40. Qf7 1/2-1/2
"""


def random_game(rng, board):
    """Random moves are nearly all errors, so they bring out every kind of note."""
    while len(board.move_stack) < 30 and not board.is_game_over():
        board.push(rng.choice(sorted(board.legal_moves, key=chess.Move.uci)))
    return chess.pgn.Game.from_board(board)


@pytest.fixture(scope="module")
def files(rookling, tmp_path_factory):
    rng = random.Random(1)
    black_first = chess.Board("r3k2r/1P4p1/8/8/3p4/8/1p2P1P1/R3K2R b KQkq - 0 20")
    boards = [chess.Board(), chess.Board.from_chess960_pos(77), black_first]
    folder = tmp_path_factory.mktemp("review")
    games, copy = folder / "games.pgn", folder / "copy.pgn"
    text = "".join(f"{random_game(rng, board)}\n\n" for board in boards) + AWKWARD
    games.write_text(text, encoding="utf-8")
    command = [*rookling.command, "review", games, "--nodes=1000", "--output", copy]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return games, copy


def test_python_chess_reads_the_annotated_games(files):
    originals, copies = (read_games(path, 10) for path in files)
    assert len(copies) == 5
    for original, copy in zip(originals, copies, strict=True):
        assert copy.errors == []
        assert list(copy.mainline_moves()) == list(original.mainline_moves())
        assert copy.board() == original.board()
        assert copy.headers["Event"] == original.headers["Event"]
        assert copy.next().eval() is not None
        assert any(len(node.parent.variations) > 1 for node in copy.mainline())
    assert copies[3].headers["White"] == "Réti"
    assert copies[3].next().clock() == 300
    assert copies[4].next().nags == {chess.pgn.NAG_BLUNDER}


def test_pgn_extract_reads_the_annotated_games(files):
    program = shutil.which("pgn-extract", path=os.pathsep.join([*os.get_exec_path(), DEBIAN_GAMES]))
    if program is None:
        pytest.skip("pgn-extract is not on PATH")
    finished = subprocess.run([program, "-s", files[1]], capture_output=True, check=True)
    assert finished.stderr == b""
    assert finished.stdout.count(b"[Event ") == 5


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (Cp(0), Cp(-50), Judgement.NONE),
        (Cp(0), Cp(-120), Judgement.MISTAKE),
        (Mate(2), Cp(650), Judgement.BLUNDER),
        (Mate(2), Mate(9), Judgement.NONE),
        (Cp(-750), Mate(-1), Judgement.MISTAKE),
        (Mate(1), Cp(1200), Judgement.INACCURACY),
    ],
)
def test_the_judge_follows_the_formulas(before, after, expected):
    assert judge(before, after) == expected


def test_the_judge_resumes_from_its_cache(engine, tmp_path):
    game = chess.pgn.read_game(io.StringIO("1. f3 e5 2. g4 Qh4#"))
    cache = tmp_path / "scores.jsonl"
    first = list(Judge(engine, 3, cache).moves(game))
    assert [judgement for _, judgement in first[2:]] == [Judgement.BLUNDER, Judgement.NONE]
    assert list(Judge(engine, 3, cache).moves(game)) == first
    assert len(cache.read_text().splitlines()) == 4
