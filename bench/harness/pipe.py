"""A bare pipe to an engine, for timings that python-chess's event loop would blur."""

import subprocess
from typing import Self

from harness.script import ScriptError


class Pipe:
    def __init__(self, command: list[str]) -> None:
        self.name = command[0]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, errors="replace"
        )

    def send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def read_until(self, prefix: str) -> list[str]:
        """The engine's lines, up to and including the first that starts with `prefix`."""
        assert self.process.stdout
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if line.startswith(prefix):
                return lines
        raise ScriptError(f"{self.name} ended before it said {prefix}")

    def synchronise(self, *lines: str) -> None:
        self.send(*lines, "isready")
        self.read_until("readyok")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()
