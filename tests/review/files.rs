//! Files as people have them, the choice of games, and the annotated copy.

use std::fs;
use std::io::{BufRead, BufReader, Write};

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
    let pgn = format!("{SCHOLARS_MATE}1. e4 e5 2. Ke3 a6 *\n\n1. d4 Nf9 *\n\n1. c4 *\n");
    let (copy, finished) = annotate(&pgn, &["--json"]);
    assert_eq!(numbers(&finished), [1, 2, 4]);
    assert_eq!(copy.matches("[Event ").count(), 3);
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
        "[Annotator \"Rookling ",
        "[Board \"7\"]",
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

/// Pipes a file's contents into a review whose output is that file. Returns what it then holds.
fn pipe_over_itself(pgn: &[u8], flags: &[&str]) -> (Vec<u8>, Finished) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pgn");
    fs::write(&path, pgn).unwrap();
    let mut command = common::rookling();
    command.args(["review", "-", EFFORT, "--output"]).arg(&path).args(flags);
    let mut child = command.spawn().unwrap();
    let (mut file, mut pipe) = (fs::File::open(&path).unwrap(), child.stdin.take().unwrap());
    // As `cat` does, it reads the file only as fast as the review takes it.
    let cat = std::thread::spawn(move || std::io::copy(&mut file, &mut pipe).ok());
    let finished = common::finish(child, b"");
    cat.join().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    (fs::read(path).unwrap(), finished)
}

#[test]
fn a_file_that_is_piped_over_itself_loses_no_game() {
    let long = format!("[Event \"x\"]\n\n{{{}}} *\n\n", "word ".repeat(2_000)).repeat(40);
    let (after, finished) = pipe_over_itself(long.as_bytes(), &[]);
    let after = String::from_utf8(after).unwrap();
    assert_eq!((finished.code, after.matches("[Annotator ").count()), (0, 40));

    for (pgn, flags, cause) in [
        (&b"1. e4 *\n1. d4 *"[..], &["--game=1"][..], "only some of them"),
        (b"1. e4 *\n1. d4 Nf9 *", &[], "only some of them"),
        (b"[White \"\xd2\xe0\xeb\xfc\"]\n1. e4 *", &[], "encoding was guessed"),
        (b"My games\n\n1. e4 *", &[], "lacks the text between them"),
    ] {
        let (after, finished) = pipe_over_itself(pgn, flags);
        assert_fails(&finished, cause);
        assert_eq!(after, pgn);
    }
}

#[test]
fn a_file_is_not_replaced_by_the_part_of_it_that_was_piped() {
    let folder = tempfile::tempdir().unwrap();
    let (path, pgn) = (folder.path().join("a.pgn"), "1. e4 *\n1. d4\nd5 *\n");
    fs::write(&path, pgn).unwrap();
    for part in ["1. e4 *\n", "1. e4 *\n1. d4\n", "1. d4\nd5 *\n", "Nf9 e5 *\n1. d4\nd5 *\n"] {
        let args = ["review", "-", EFFORT, "--output", path.to_str().unwrap()];
        assert_fails(&common::run(&args, part.as_bytes()), "only some of them");
        assert_eq!(fs::read_to_string(&path).unwrap(), pgn);
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_standard_output_is_appended_to_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let [games, log] = ["games.pgn", "log"].map(|name| folder.path().join(name));
    fs::write(&games, "1. e4 *").unwrap();
    fs::write(&log, "old\n").unwrap();
    let mut command = common::rookling();
    command.args(["review", EFFORT, "--output=/dev/stdout"]).arg(games);
    command.stdout(fs::File::options().append(true).open(&log).unwrap());
    assert!(command.output().unwrap().status.success());
    assert_in_order(&fs::read_to_string(log).unwrap(), &["old", "[Annotator "]);
}

#[test]
fn the_old_output_outlives_a_kill_and_an_input_that_breaks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.pgn");
    let args = ["review", "-", EFFORT, "--json", "--output", path.to_str().unwrap()];
    fs::write(&path, "old").unwrap();
    let mut child = common::rookling().args(args).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(SCHOLARS_MATE.as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    let packed = common::gzip(SCHOLARS_MATE.repeat(2).as_bytes());
    let cut = [&packed[..], &packed[..20]].concat();
    assert_fails(&common::run(&args, &cut), "its gzip data cannot be unpacked");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "the drafts are gone");
}

#[cfg(unix)]
#[test]
fn the_old_output_outlives_a_full_disk_and_a_device_is_written_to() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.pgn"), "old").unwrap();
    let mut command = common::rookling_on_a_full_disk();
    command.current_dir(&folder).args(["review", "-", EFFORT, "--output", "old.pgn"]);
    let finished = common::finish(command.spawn().unwrap(), SCHOLARS_MATE.as_bytes());
    assert_fails(&finished, "cannot write old.pgn");
    assert_eq!(fs::read_to_string(folder.path().join("old.pgn")).unwrap(), "old");
    assert!(review(SCHOLARS_MATE, &["--output=/dev/stdout"]).stdout.contains("[Annotator "));
}

#[test]
fn an_encoding_is_taken_from_the_flag_or_else_named_once() {
    let pgn = b"[White \"\xd2\xe0\xeb\xfc\"]\n\n*\n".repeat(2);
    let told = review(&pgn, &["--json", "--encoding=windows-1251"]);
    assert_eq!(
        (parsed(&told)[1]["white"]["name"].as_str(), told.stderr.as_str()),
        (Some("Таль"), "")
    );
    let guessed = review(&pgn, &["--json"]);
    assert_eq!((guessed.code, guessed.stderr.lines().count()), (0, 1));
    assert_in_order(&guessed.stderr, &["is not UTF-8", "windows-1252", "--encoding"]);
    assert_eq!(review(&pgn, &["--encoding=klingon"]).code, 2);
}

#[test]
fn piece_letters_are_taken_from_the_flag_or_else_asked_for() {
    let pgn = "[FEN \"6k1/5ppp/8/4r3/3P4/8/4QPPP/6K1 w - - 0 1\"]\n\n1. Dxe5 *";
    assert_eq!(parsed(&review(pgn, &["--json", "--pieces=KDTLS"]))[0]["moves"][0]["san"], "Qxe5");
    assert_fails(&review(pgn, &[]), "--pieces KDTLS");
    assert_eq!(review(pgn, &["--pieces=KDT"]).code, 2);
}

#[test]
fn a_game_is_reviewed_past_a_null_move_and_up_to_an_illegal_one() {
    let finished = review("1. e4 e5 2. Nf3 Nc6 3. Bc4 -- 4. d3 Nf6 5. Bb5 Ke6", &["--json"]);
    let moves = parsed(&finished)[0]["moves"].as_array().unwrap().clone();
    assert_eq!((finished.code, moves.last().unwrap()["san"].as_str()), (0, Some("Bb5")));
    assert_in_order(&finished.stderr, &["illegal move 5...Ke6", "can't reach e6", "up to there"]);
}

#[test]
fn a_compressed_file_is_read_and_the_limit_holds_for_what_is_in_it() {
    let pgn = format!("1. e4 {{{}}} *\n{SCHOLARS_MATE}", "x".repeat(3 << 20));
    let finished = review(common::gzip(pgn.as_bytes()), &["--json"]);
    assert_eq!(numbers(&finished), [2]);
    assert_fails(&finished, "game 1: it is over the limit of 2 MB");
    assert_fails(&review(b"PK\x03\x04", &[]), "it is a zip archive");
}
