//! Several files, the players in them, and the report on each.

use std::fs;

use serde_json::json;

use crate::{EFFORT, SCHOLARS_MATE, assert_in_order, common, parsed, review};

fn between(white: &str, black: &str) -> String {
    SCHOLARS_MATE.replace("Ann Lee", white).replace("Bob", black)
}

#[test]
fn a_summary_ends_in_two_things_to_practise() {
    let hung_queen = "[White \"bob\"]\n[Black \"Lee, Ann\"]\n\n1. e4 Nf6 2. Qh5 Nxh5 0-1\n\n";
    let pgn = SCHOLARS_MATE.repeat(3) + hung_queen;
    let parts = [
        "Bob: 4 games\n0 won, 0 drawn, 4 lost.\nAccuracy ",
        "in the first 2 games",
        "opening",
        "3  Mates allowed\n       3... Nf6?? in game 1\n       Bob allowed mate in 1.",
        "1  Pieces left hanging\n       2. Qh5?? in game 4",
        "To practise next\n   1.  Mates allowed",
        "2.  Pieces left hanging",
    ];
    let stdout = review(&pgn, &["--summary", "--player", "bob"]).stdout;
    assert_in_order(&stdout, &parts);
    assert!(!stdout.contains("Ann") && !stdout.contains("Winning chances"), "{stdout}");

    let [ann, bob] = &parsed(&review(&pgn, &["--summary", "--json"]))[..] else { panic!() };
    assert_eq!((&ann["name"], &ann["wins"]), (&json!("Ann Lee"), &json!(4)));
    assert_eq!(bob["practise"], json!(["mate_threats", "hanging_pieces"]));
    assert_eq!(bob["phases"]["opening"]["blunders"], 4);
}

#[test]
fn one_move_counts_once_however_many_reasons_it_has() {
    // The knight passes up a free bishop, and goes where a pawn takes it.
    let fen = "r4rk1/ppp2ppp/2n1p3/1b6/8/2N2N2/PPP2PPP/2KR3R w - - 0 9";
    let pgn = format!("[FEN \"{fen}\"]\n\n9. Nd5 *");
    let lost = parsed(&review(&pgn, &["--json"]))[0]["moves"][0]["lost"].as_f64().unwrap();
    let summary = &parsed(&review(&pgn, &["--summary", "--json", "--player", "white"]))[0];
    let shares = summary["kinds"].as_array().unwrap().iter().map(|it| it["lost"].as_f64().unwrap());
    let shares = Vec::from_iter(shares);
    assert!(shares.len() == 2 && (shares[0] + shares[1] - lost).abs() < 0.1, "{summary:#}");
}

#[test]
fn files_and_folders_are_read_in_order_and_a_bad_one_stops_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::create_dir_all(path("club/juniors")).unwrap();
    for name in ["club/b.PGN", "club/a.pgn", "club/juniors/c.pgn", "club/notes.txt", "d.txt"] {
        fs::write(path(name), between(name, "Bob")).unwrap();
    }
    let paths = ["club", "missing.pgn", "d.txt"].map(path);
    let finished = common::run(&["review", "--json", EFFORT, &paths[0], &paths[1], &paths[2]], b"");
    let names = Vec::from_iter(parsed(&finished).iter().map(|it| it["white"]["name"].clone()));
    assert_eq!(names, ["club/a.pgn", "club/b.PGN", "club/juniors/c.pgn", "d.txt"]);
    assert_eq!(parsed(&finished)[3]["file"], paths[2]);
    assert!(finished.code == 1 && finished.stderr.contains("missing.pgn"), "{finished:?}");
}

#[test]
fn a_player_is_found_by_whole_words_first_and_without_accents() {
    let pgn = between("Joanna", "Bob") + &between("Ann Lee", "Bob") + &between("Bob", "Zoë");
    for (wanted, game, name) in
        [("Ann", 2, "Ann Lee"), ("lee ann", 2, "Ann Lee"), ("Zoe", 3, "Zoë"), ("anna", 1, "Joanna")]
    {
        let finished = review(&pgn, &["--json", "--player", wanted]);
        let games = Vec::from_iter(parsed(&finished).iter().map(|it| it["game"].clone()));
        assert_eq!(games, [game], "{wanted}");
        assert_eq!(finished.stderr, format!("--player matches {name}\n"));
    }
}
