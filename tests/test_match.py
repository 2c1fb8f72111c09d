"""A match counts what the tournament manager says, on either of its streams."""

import sys

import pytest

from harness.standings import Standings
from match import follow


@pytest.mark.parametrize(
    ("stream", "warning", "name"),
    [
        ("stderr", "Warning: Illegal PV move e2e5 from old (1)\nWarning: PV: e4 e2e5", "old"),
        ("stderr", "Warning: Illegal PV move 0000 from new (2) (12)\r", "new (2)"),
        ("stdout", "Warning; Illegal PV move - move e2e5 from new (2)", "new (2)"),
    ],
)
def test_a_bad_pv_is_charged_to_its_engine(stream, warning, name):
    standings = Standings(["new (2)", "old"])
    assert follow(
        [sys.executable, "-c", f"import sys; print({warning!r}, file=sys.{stream})"], standings
    )
    assert standings.bad_pvs == {name: 1}
