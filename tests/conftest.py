"""Starts the real binary for the tests."""

import os
import shlex

import pytest

from harness.engines import EngineSpec, build_rookling
from harness.referee import Recorder


@pytest.fixture(scope="session")
def rookling():
    """This checkout's debug build, or ROOKLING_COMMAND, such as `wine rookling.exe`."""
    command = shlex.split(os.environ.get("ROOKLING_COMMAND", ""))
    return EngineSpec("rookling", command or [build_rookling("dev")])


@pytest.fixture
def engine(rookling):
    with rookling.start(protocol=Recorder) as engine:
        yield engine
        engine.quit()
        assert engine.returncode.result() == 0
