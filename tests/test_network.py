"""The script that goes from self-play to an embedded network."""

import shutil

import pytest

import network


def test_rounds_go_on_from_the_last_winner_and_resume(rookling, tmp_path, monkeypatch):
    if len(rookling.command) > 1:
        pytest.skip("the script takes a program without arguments")
    shipped = shutil.copyfile(network.SHIPPED, tmp_path / "shipped.nnue")
    folder, matches = tmp_path / "games", []

    def play(_args, _engine, best, new):
        matches.append((best.stem, new.stem))
        verdict = "H1 was accepted" if len(matches) == 1 else "no verdict"
        return f"{verdict}\nnew against best: 3 games, +2 =0 -1"

    def make(*flags):
        words = [folder, "--engine", *rookling.command, "--positions", 300, *flags]
        monkeypatch.setattr("sys.argv", ["network.py", *map(str, words)])
        assert network.main()

    monkeypatch.setattr(network, "SHIPPED", shipped)
    monkeypatch.setattr(network, "play", play)
    make()
    assert shipped.read_bytes() != (folder / "round-1.nnue").read_bytes()
    make("--rounds", 2)
    make("--embed")
    assert matches == [("round-0", "round-1"), ("round-1", "round-2")]
    assert shipped.read_bytes() == (folder / "round-1.nnue").read_bytes()

    # A round that was decided by a plain match keeps its winner.
    (folder / "round-2.log").write_text("new against best: 3 games, +2 =0 -1")
    make("--embed")
    assert shipped.read_bytes() == (folder / "round-2.nnue").read_bytes()
