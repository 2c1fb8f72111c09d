"""Finds engines, and starts them with settings that make a fair comparison."""

import argparse
import functools
import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from chess.engine import ConfigValue, SimpleEngine, UciProtocol

from harness.script import ScriptError

ROOT = Path(__file__).resolve().parents[2]
# Debian installs engines here, which is not on every user's PATH.
DEBIAN_GAMES = "/usr/games"
# How long an engine may take over a command that needs no search, on a loaded machine.
ANSWER_SECONDS = 60

SPEC_HELP = """\
An ENGINE is a program, then any UCI options and a name, with commas between:
  rookling                 this checkout, built for release first
  stockfish                a program on PATH or in /usr/games
  "./old,name=base,Skill Level=3"
"""

Options = dict[str, ConfigValue]


@functools.cache
def build_rookling(profile: str = "release") -> str:
    """Builds this checkout, and returns the path of the binary."""
    command = ["cargo", "build", "--locked", "--bin=rookling", f"--profile={profile}"]
    command.append("--message-format=json-render-diagnostics")
    cargo = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if cargo.returncode != 0:
        raise ScriptError("cargo could not build Rookling")
    messages = map(json.loads, cargo.stdout.splitlines())
    return next(str(message["executable"]) for message in messages if message.get("executable"))


def find_program(name: str) -> str:
    if name == "rookling":
        return build_rookling()
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), DEBIAN_GAMES]))
    if found is None:
        raise ScriptError(f"cannot find the engine {name}")
    return str(Path(found).absolute())


@dataclass(frozen=True)
class EngineSpec:
    """How to start an engine, and the options that it must have."""

    name: str
    command: list[str]
    options: Options = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads an engine from the command line, in the form that `SPEC_HELP` shows."""
        program, *settings = text.split(",")
        options: Options = {}
        for setting in settings:
            name, equals, value = setting.partition("=")
            if not equals:
                raise ScriptError(f"{text}: expected NAME=VALUE, found '{setting}'")
            options[name.strip()] = value.strip()
        label = str(options.pop("name", Path(program).name.removesuffix(".exe")))
        return cls(label, [find_program(program)], options)

    def with_options(self, options: Mapping[str, ConfigValue]) -> Self:
        return replace(self, options={**self.options, **options})

    def settings(self, engine: SimpleEngine, threads: int, hash_mb: int) -> Options:
        """Equal terms, under whichever names the engine knows, and then its own options."""
        equal_terms: Options = {
            "Threads": threads,
            "Number of Threads": threads,  # Toga
            "Hash": hash_mb,
            "OwnBook": False,
            "MoveOverhead": 10,  # Ethereal's own 100 ms would cripple it in fast games.
        }
        known = engine.options
        wanted = {name: value for name, value in equal_terms.items() if name in known}
        for name, value in self.options.items():
            if name not in known:
                raise ScriptError(f"{self.name} has no option {name}")
            option = known[name]
            if option.type == "check":
                value = str(value).lower()
                if value not in ("true", "false"):
                    raise ScriptError(f"{name} must be true or false, not {value}")
            wanted[option.name] = option.parse(value)
        return wanted

    @contextmanager
    def start(
        self, threads: int = 1, hash_mb: int = 16, protocol: type[UciProtocol] = UciProtocol
    ) -> Iterator[SimpleEngine]:
        with SimpleEngine.popen(protocol, self.command, timeout=ANSWER_SECONDS) as engine:
            engine.configure(self.settings(engine, threads, hash_mb))
            engine.ping()
            yield engine


def uci_value(value: ConfigValue) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def parse_engines(texts: list[str]) -> list[EngineSpec]:
    """Reads several engines, and numbers any whose name is taken."""
    specs: list[EngineSpec] = []
    for number, spec in enumerate(map(EngineSpec.parse, texts), start=1):
        is_taken = any(spec.name == earlier.name for earlier in specs)
        specs.append(replace(spec, name=f"{spec.name}-{number}") if is_taken else spec)
    return specs


def add_engine_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", default="rookling", help="the engine to measure")
    parser.epilog = SPEC_HELP


def is_rookling(engine: SimpleEngine) -> bool:
    return engine.id.get("name", "").startswith("Rookling")
