"""Each layer of the crate uses only those that src/lib.rs declares before it."""

import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src"
COMMENT_OR_STRING = re.compile(r"""//[^\n]*|'"'|"(?:\\.|[^"\\])*\"""", re.DOTALL)
PATH_START = re.compile(r"\b(crate::|(?:super::)+)")


def first_names(path):
    """The names that a path can start with: `a` and `c` for `{a::{b}, c}`."""
    names, depth, at_start = [], 0, True
    for token in re.findall(r"\w+|[{},*;]", path):
        depth += {"{": 1, "}": -1}.get(token, 0)
        if at_start and token not in "{},":
            names.append(token)
        at_start = depth == 1 and token in "{,"
        if depth == 0:
            break
    return names


def breaches(source):
    """Each use, from inside a layer, of a later one or of what the crate's root passes on."""
    layers = re.findall(r"^(?:pub )?mod (\w+);", (source / "lib.rs").read_text(), re.MULTILINE)
    for index, layer in enumerate(layers):
        files = [*source.glob(f"{layer}.rs"), *source.glob(f"{layer}/**/*.rs")]
        assert files, f"the layer {layer} has no files"
        for file in sorted(files):
            place = file.relative_to(source)
            depth = len(place.parts) - (file.name == "mod.rs")
            code = COMMENT_OR_STRING.sub("", file.read_text())
            for start in PATH_START.finditer(code):
                for name in first_names(code[start.end() : start.end() + 2000]):
                    from_root = start[0] == "crate::" and name not in layers[: index + 1]
                    climbs = start[0].count("super") >= depth and name in layers[index + 1 :]
                    if from_root or climbs:
                        yield f"{place.as_posix()} uses {name}"


def test_no_layer_uses_a_later_one():
    assert list(breaches(SOURCE)) == []


@pytest.mark.parametrize(
    ("code", "used"),
    [
        ("use crate::cli::run;", ["cli"]),
        ("let x = crate::cli::run();", ["cli"]),
        ("use crate::{chess::{Game, cli}, cli};", ["cli"]),
        ("use crate::{\n    cli::run,\n    chess,\n};", ["cli"]),
        ("use super::super::cli;", ["cli"]),
        ("use crate::run;", ["run"]),
        ("use crate::*;", ["*"]),
        ("use crate::{chess, search}; use super::cli;", []),
        ('// crate::cli\nlet x = "crate::cli";', []),
    ],
)
def test_a_breach_is_found_however_it_is_written(tmp_path, code, used):
    files = {"lib.rs": "mod chess;\nmod search;\nmod cli;", "search/root.rs": code}
    for name, text in {**files, "chess.rs": "", "cli/mod.rs": "use crate::search;"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(breaches(tmp_path)) == [f"search/root.rs uses {name}" for name in used]
