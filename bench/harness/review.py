"""Runs `rookling review`."""

import json
import subprocess
from collections.abc import Sequence
from typing import Any

import chess.pgn

from harness.engines import EngineSpec
from harness.script import ScriptError


def review(spec: EngineSpec, games: Sequence[chess.pgn.Game], flags: Sequence[str]) -> list[Any]:
    """The JSON review of each game."""
    command = [*spec.command, "review", "-", "--json", *flags]
    pgn = "".join(f"{game}\n\n" for game in games).encode()
    finished = subprocess.run(command, input=pgn, stdout=subprocess.PIPE, check=False)
    if finished.returncode != 0:
        raise ScriptError("the review failed")
    return [json.loads(line) for line in finished.stdout.splitlines()]
