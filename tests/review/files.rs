//! Files as people have them, the choice of games, and the annotated copy.

use std::fs;

use crate::common::{self, Finished};
use crate::{EFFORT, SCHOLARS_MATE, assert_in_order, parsed, review};

fn numbers(finished: &Finished) -> Vec<u64> {
    parsed(finished).iter().map(|game| game["game"].as_u64().unwrap()).collect()
}

#[track_caller]
fn assert_fails(finished: &Finished, message: &str) {
    assert!(finished.code == 1 && finished.stderr.contains(message), "{finished:?}");
}

/// The annotated copy, and the review that wrote it.
fn annotate(pgn: &str, flags: &[&str]) -> (String, Finished) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.pgn");
    let finished = review(pgn, &[&["--output", path.to_str().unwrap()], flags].concat());
    (fs::read_to_string(path).unwrap(), finished)
}

#[test]
fn a_game_reads_the_same_however_it_was_saved() {
    let moves = |pgn: &[u8]| parsed(&review(pgn, &["--json"]))[0]["moves"].clone();
    let clean = moves(b"1. e4 e5 2. Nf3 Nf6 3. Bc4 Nxe4 4. O-O *");
    assert_eq!(clean[6]["san"], "O-O");
    for pgn in [
        &b"\xef\xbb\xbf[Event \"x\"]\r\n\r\n1. e4 e5 2. Nf3 Nf6\r\n3. Bc4 Nxe4 4. 0-0 *\r\n"[..],
        b"e2e4 e7e5 g1f3 g8f6 f1c4 f6e4 e1g1",
        b"1. e4 {[%clk 0:05:00]} e5 (1... c5 $1) 2. Nf3 ; R\xe9ti\nNf6 3. Bc4!? Nxe4 4. O-O",
    ] {
        assert_eq!(moves(pgn), clean, "{}", pgn.escape_ascii());
    }
}

#[test]
fn chess960_castling_is_reviewed() {
    let pgn =
        "[Variant \"Chess960\"]\n[FEN \"1r2k3/pp6/8/8/8/8/PP6/1RK5 w B - 0 1\"]\n\n1. O-O-O *";
    assert_eq!(parsed(&review(pgn, &["--json"]))[0]["moves"][0]["uci"], "c1b1");
}

#[test]
fn a_bad_game_is_named_and_the_others_are_reviewed() {
    let pgn = format!("{SCHOLARS_MATE}1. e4 e5 2. Ke3 *\n\n1. d4 Nf9 *\n\n1. c4 *\n");
    let (copy, finished) = annotate(&pgn, &["--json"]);
    assert_eq!(numbers(&finished), [1, 4]);
    assert_eq!(copy.matches("[Event ").count(), 2);
    assert_in_order(
        &finished.stderr,
        &["game 2: illegal move 2.Ke3", "game 3: unreadable move 1...Nf9"],
    );
    assert_fails(&finished, "could not review 2 of the games");

    let chosen = review(&pgn, &["--json", "--game=4"]);
    assert_eq!((numbers(&chosen), chosen.code, chosen.stderr.as_str()), (vec![4], 0, ""));
    assert_eq!(numbers(&review(&pgn, &["--json", "--player=bob"])), [1]);
}

#[test]
fn nothing_to_review_is_a_failure() {
    assert_fails(&review("", &[]), "there is no game in");
    assert_fails(&review("Dear diary, today I lost.", &[]), "games.pgn");
    assert_fails(&review("[Variant \"Antichess\"]\n\n1. e3 *", &[]), "the variant Antichess");
    assert_fails(&review(SCHOLARS_MATE, &["--game=2"]), "there is no game 2");
    assert_fails(&review(SCHOLARS_MATE, &["--player=Cy"]), "no player called 'Cy'");
    assert_fails(&common::run(&["review", "missing.pgn"], b""), "cannot read missing.pgn");
    assert_fails(&common::run(&["review", "-", "--retry"], b""), "must come from a file");
}

#[test]
fn a_game_without_moves_is_kept() {
    let (copy, finished) = annotate("[Event \"Bye\"]\n\n1-0\n", &[]);
    assert_eq!(finished.code, 0);
    assert!(finished.stdout.ends_with("Bye\n\nThere are no moves to review.\n\n"), "{finished:?}");
    assert_in_order(&copy, &["[Event \"Bye\"]", "\n\n1-0\n"]);
}

#[test]
fn wrong_usage_exits_with_2() {
    for flags in [&["--game=0"][..], &["--threads=0"], &["--json", "--retry"]] {
        assert_eq!(review(SCHOLARS_MATE, flags).code, 2, "{flags:?}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let pgn = b"[White \"R\xe9ti\x1b[2J\x07\"]\n[Event \"\x1b]0;x\"]\n\n1. e4 *\n\n1. d4 Nf\x1b9 *";
    for flags in [&[][..], &["--json"]] {
        let Finished { stdout, stderr, .. } = review(pgn, flags);
        assert!(stdout.contains("Réti") && stderr.contains("game 2"), "{stdout}{stderr}");
        assert!((stdout + &stderr).chars().all(|c| c == '\n' || !c.is_control()));
    }
}

#[test]
fn the_copy_keeps_what_the_game_had_and_adds_the_review() {
    let pgn = "[White \"A \\\"B\\\"\"]\n[Board \"7\"]\n\n\
        {Intro} 1. e4 {[%clk 0:05:00]} e5 (1... c5 {Sharper}) 2. Bc4 $1 Nc6 3. Qh5 Nf6 {Oops} 1-0";
    let (copy, _) = annotate(pgn, &[]);
    let parts = [
        "[White \"A \\\"B\\\"\"]",
        "[Board \"7\"] [Annotator \"Rookling ",
        "{Intro} 1. e4 {[%clk 0:05:00]} {[%eval ",
        "(1... c5 {Sharper})",
        "2. Bc4 $1",
        "Nf6 $4 {Oops} {[%eval #1]} {Blunder. Black allowed mate in 1. ",
        "was better.} (3... ",
        "(3... Nf6 4. Qxf7#) 1-0",
    ];
    assert_in_order(&copy.replace('\n', " "), &parts);
    assert_eq!(annotate(&copy, &[]).0, copy);
}

#[test]
fn no_file_is_overwritten_for_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (games, link) = (path("games.pgn"), path("link.pgn"));
    fs::write(&games, SCHOLARS_MATE).unwrap();
    fs::hard_link(&games, &link).unwrap();
    assert_fails(&common::run(&["review", &games, "--output", &link], b""), "would overwrite");
    assert_fails(&review("", &["--output", &games]), "there is no game");
    assert_eq!(fs::read_to_string(&games).unwrap(), SCHOLARS_MATE);
    assert_fails(&review(SCHOLARS_MATE, &["--output", &path("no/such.pgn")]), "cannot write");
}

#[test]
fn a_closed_pipe_does_not_cut_the_copy_short() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.pgn");
    let mut command = common::rookling();
    let mut child = command.args(["review", "-", EFFORT, "--output"]).arg(&path).spawn().unwrap();
    drop(child.stdout.take());
    let finished = common::finish(child, SCHOLARS_MATE.repeat(3).as_bytes());
    assert_eq!((finished.code, finished.stderr.as_str()), (0, ""));
    assert_eq!(fs::read_to_string(path).unwrap().matches("[Event ").count(), 3);
}
