//! What earlier releases offered still works, and what they stored still opens.
//!
//! The folder `1f51121` holds what the binary of that release printed and wrote. Never edit it.

#[path = "../common/mod.rs"]
mod common;

mod interface;
mod stored;

use std::path::{Path, PathBuf};

/// A file that the release made.
fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/1f51121").join(name)
}

fn released_text(name: &str) -> String {
    std::fs::read_to_string(released(name)).unwrap()
}

/// What a command prints, which must succeed.
fn output(args: &[&str], stdin: &str) -> String {
    let finished = common::run(args, stdin.as_bytes());
    assert_eq!(finished.code, 0, "{args:?}: {finished:#?}");
    finished.stdout
}

#[test]
fn the_bench_counts_the_recorded_nodes() {
    let recorded = include_str!("../../bench/nodes.txt").trim();
    let bench = output(&["bench"], "");
    let last: Vec<&str> = bench.lines().last().unwrap().split(' ').collect();
    let [nodes, "nodes", _, "nps"] = last[..] else { panic!("{bench}") };
    assert_eq!(nodes, recorded, "if play was meant to change, put the count in bench/nodes.txt");
}
