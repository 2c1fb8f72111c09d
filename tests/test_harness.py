"""The benchmarks read their input and add up their results correctly."""

import math

import pytest

from harness.elo import describe_result, elo, elo_interval
from harness.positions import read_epd
from harness.script import ScriptError
from harness.standings import Forfeit, Standings

EPD = "7k/8/6K1/8/8/8/8/R7 w - - bm #1;\n7k/8/8/8/8/8/8/KR6 b - - 97 90\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_epd_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "mates.epd"
    path.write_bytes(f"# Mates\n\n{EPD}\n".replace("\n", " \r\n").encode(encoding))
    mate, ending = read_epd(path)
    assert (mate.board.fen(), mate.operations) == ("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "bm #1 ;")
    assert (ending.board.halfmove_clock, ending.operations) == (97, "")


def test_a_bad_epd_line_is_named(tmp_path):
    path = tmp_path / "mates.epd"
    path.write_text(f"{EPD}7k/8/8 w - -\n")
    with pytest.raises(ScriptError, match=r"mates\.epd:3: "):
        read_epd(path)


def test_elo_follows_the_logistic_curve():
    assert elo(10 / 11) == pytest.approx(400)
    assert (elo(0), elo(0.5), elo(1)) == (-math.inf, 0, math.inf)


def test_the_interval_counts_pairs_of_games():
    # The pairs score 0.5 on average, with a standard error of 0.5 / sqrt(99).
    low, high = elo_interval([[1, 1], [0, 0]] * 50)
    assert (low, high) == pytest.approx((-69.3, 69.3), abs=0.1)
    assert "Elo +0 (95%: -inf to +inf)" in describe_result([[1, 0]] * 3)


def test_each_forfeit_is_charged_to_the_loser():
    standings = Standings(["new", "old"])
    for line in [
        "Finished game 2 (old vs new): 1-0 {Black disconnects}",
        "Finished game 1 (new vs old): 0-1 {White loses on time (3ms overrun)}",
        "Finished game 3 (new vs old): 1-0 {Black makes an illegal move}",
        "Finished game 4 (old vs new): 0-1 {White's connection stalls}",
        "Finished game 5 (new vs old): 1/2-1/2 {Draw by stalemate}",
        "Warning; Illegal PV move - move e2e5 from old",
    ]:
        standings.read(line)
    assert standings.forfeits == {
        "new": {Forfeit.CRASH: 1, Forfeit.TIME: 1},
        "old": {Forfeit.ILLEGAL_MOVE: 1, Forfeit.STALL: 1},
    }
    assert standings.bad_pvs == {"old": 1}
    assert standings.pairs == {"old": {0: [0, 0], 1: [1, 1], 2: [0.5]}}
