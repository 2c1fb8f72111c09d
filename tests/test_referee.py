"""The referee finds each kind of fault, so a game that it passes really is clean."""

import pytest

from harness.referee import Search

MATE_IN_ONE = "fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1"
CASTLING = "fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1"
TWICE_ROUND = "startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1"


def faults(position, info, answer):
    output = [f"info depth 3 {info}", *(f"bestmove {move}" for move in answer)]
    search = Search(f"position {position}", chess960=False, go="go depth 3", output=output)
    return [fault.splitlines()[0] for fault in search.faults()]


@pytest.mark.parametrize(
    ("position", "info", "answer"),
    [
        ("startpos", "score cp 20 pv e2e4 e7e5", "e2e4 ponder e7e5"),
        (MATE_IN_ONE, "score mate 1 pv a1a8", "a1a8"),
        (MATE_IN_ONE, "score mate 3 lowerbound pv a1a2", "a1a2"),
        (f"{MATE_IN_ONE} moves a1b1", "score mate -1 pv h8g8 b1b8", "h8g8"),
        (f"{MATE_IN_ONE} moves a1a8", "score mate 0", "(none)"),
        (CASTLING, "score cp 500 pv e1g1", "e1g1"),
        (TWICE_ROUND, "score cp 0 pv f6g8", "f6g8"),
    ],
)
def test_a_sound_search_passes(position, info, answer):
    assert faults(position, info, [answer]) == []


@pytest.mark.parametrize(
    ("position", "info", "answer", "fault"),
    [
        ("startpos", "score cp 0 pv e2e4 e2e4", ["e2e4"], "e2e4 is illegal in the PV"),
        ("startpos", "score cp 0 pv e2e4 0000", ["e2e4"], "0000 is illegal in the PV"),
        (CASTLING, "score cp 500 pv e1h1", ["e1h1"], "e1h1 is illegal in the PV"),
        (TWICE_ROUND, "score cp 0 pv f6g8 e2e4", ["f6g8"], "past threefold repetition"),
        ("fen 7k/8/8/8/8/8/8/KR6 w - - 99 90", "score cp 0 pv b1b2 h8h7", ["b1b2"], "past fifty"),
        (MATE_IN_ONE, "score mate 1 pv a1a7", ["a1a7"], "not a mate in 1 plies"),
        (MATE_IN_ONE, "score mate -1 pv a1a8", ["a1a8"], "not a mate in 2 plies"),
        ("startpos", "score cp 0 pv e2e4", ["d2d4"], "does not start the last PV"),
        ("startpos", "score cp 0 pv e2e4 e7e5", ["e2e4 ponder c7c5"], "ponder move"),
        ("startpos", "nodes 20", ["e2e4"], "no scored line"),
        ("startpos", "score cp 0 pv e2e4", [], "0 bestmove lines"),
        ("startpos", "score cp 0 pv e2e4", ["e2e4", "e2e4"], "2 bestmove lines"),
    ],
)
def test_a_fault_is_named(position, info, answer, fault):
    [found] = faults(position, info, answer)
    assert fault in found
