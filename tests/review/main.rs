//! `rookling review`, through the real binary.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod findings;
mod retry;
mod summary;

use std::fs;

use common::Finished;
use serde_json::Value;

/// Enough for the plain errors that these tests make.
const EFFORT: &str = "--nodes=4000";

/// Black's third move allows mate in one.
const SCHOLARS_MATE: &str = "[White \"Ann Lee\"]\n[Black \"Bob\"]\n[Result \"1-0\"]\n\n\
    1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

/// Reviews a file with these contents, while the user types `typed`. The flags may set the effort.
fn review_typing(pgn: impl AsRef<[u8]>, flags: &[&str], typed: &str) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, pgn).unwrap();
    let effort = (!flags.iter().any(|flag| flag.starts_with("--nodes"))).then_some(EFFORT);
    let args = [&["review", path.to_str().unwrap()], effort.as_slice(), flags].concat();
    common::run(&args, typed.as_bytes())
}

fn review(pgn: impl AsRef<[u8]>, flags: &[&str]) -> Finished {
    review_typing(pgn, flags, "")
}

/// The games in the output of `--json`.
fn parsed(finished: &Finished) -> Vec<Value> {
    finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no '{part}' in its place:\n{text}")).1;
    }
}
