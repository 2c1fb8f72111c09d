//! A saved game, training records and a network, as the release wrote them.

use std::fs;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::{output, released};

/// A copy that a command is free to change, and its folder.
fn copy(name: &str) -> (String, TempDir) {
    let folder = tempdir().unwrap();
    let path = folder.path().join(name);
    fs::copy(released(name), &path).unwrap();
    (path.display().to_string(), folder)
}

#[test]
fn a_saved_game_goes_on_against_the_same_opponent() {
    let (game, _folder) = copy("game.pgn");
    output(&["play", "--resume", "--pgn", &game], "Qxf3\nquit\n");
    let review = output(&["review", &game, "--json", "--nodes", "1000", "--threads", "1"], "");
    let review: Value = serde_json::from_str(&review).unwrap();
    let moves: Vec<&Value> =
        review["moves"].as_array().unwrap().iter().map(|m| &m["san"]).collect();
    assert_eq!(moves.len(), 8);
    assert_eq!(moves[..7], ["e4", "d5", "Nf3", "dxe4", "Bc4", "exf3", "Qxf3"]);
    for (tag, value) in
        [("Date", "2026.12.26"), ("RooklingLevel", "level 3"), ("RooklingSeed", "7")]
    {
        assert_eq!(review["tags"][tag], value);
    }
}

#[test]
fn training_records_are_continued_and_not_rewritten() {
    let (records, _folder) = copy("records.bin");
    let old = fs::read(&records).unwrap();
    output(&["datagen", "--output", &records, "--positions", "300", "--threads", "1"], "");
    let new = fs::read(&records).unwrap();
    assert!(new.starts_with(&old) && new.len() == old.len() / 200 * 300);
}

#[test]
fn a_network_learns_on_from_training_records() {
    let [(records, _folder), (network, folder)] = ["records.bin", "narrow.nnue"].map(copy);
    let trained = folder.path().join("trained.nnue").display().to_string();
    let args = ["train", &records, "--from", &network, "--output", &trained, "--threads", "1"];
    let finished = crate::common::run(&args, b"");
    assert_eq!(finished.code, 0, "{finished:#?}");
    assert!((finished.stdout + &finished.stderr).contains("200 positions"));
}

#[test]
fn a_network_opens_under_its_own_id_and_plays() {
    let option = format!("setoption name EvalFile value {}", released("narrow.nnue").display());
    let said = output(&[&option, "eval", "go depth 3"], "");
    assert!(said.starts_with("Network: (2816 -> 32)x2 -> 1, id 2d0ab6ac\n"), "{said}");
    assert!(said.contains("\nbestmove "), "{said}");
}
