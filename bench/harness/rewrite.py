"""Puts measured figures into the project's own files."""

import re
from pathlib import Path

from harness.script import ScriptError


def rewrite(path: Path, pattern: str, texts: list[str]) -> None:
    """Puts the texts in the places that match, in order."""
    remaining = iter(texts)
    text, count = re.subn(pattern, lambda _: next(remaining, ""), path.read_text("utf-8"))
    if count != len(texts):
        raise ScriptError(f"{path} has {count} places to update, not {len(texts)}")
    path.write_text(text, "utf-8")
