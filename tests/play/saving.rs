//! No game is lost, and none is written over another.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};
use std::time::SystemTime;

use crate::{Home, MATE_IN_ONE, assert_lacks, assert_shows, common};

const OTHER_GAME: &str = "[White \"Greco\"]\n\n1. e4 b6 1-0\n";

/// A session that stays open while the test changes things around it.
struct Live {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Live {
    fn start(home: &Home, args: &[&str]) -> Self {
        let mut child = home.command(args).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Types a line, and waits for some words.
    fn until(&mut self, line: &str, words: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        let mut lines = (&mut self.output).lines();
        assert!(lines.any(|line| line.unwrap().contains(words)), "no {words:?}");
    }

    fn exit_code(mut self) -> i32 {
        drop(self.child.stdin.take());
        common::exit_code(&mut self.child)
    }
}

#[test]
fn resume_restores_the_moves_the_colour_the_level_and_the_coach() {
    for (flag, value, name) in [
        ("--level", "normal", "Normal"),
        ("--level", "3", "level 3"),
        ("--elo", "1200", "Elo 1200"),
    ] {
        let home = Home::new();
        let text = home.play(&[flag, value, "--color", "black", "--coach"], "e6;quit");
        assert_shows(
            &text,
            &["The game is saved in", "To go on with it: rookling play --resume\n"],
        );
        let terms = format!("You are Black against Rookling ({name}), with the coach on.");
        assert_shows(&home.play(&["--resume"], "list"), &[&terms, "e6\n  2. "]);
        assert_shows(
            &home.play(&["--resume", "--level", "0"], ""),
            &["Black against Rookling (level 0)"],
        );
        assert_eq!(home.games().len(), 1);
    }
}

#[test]
fn resume_takes_the_latest_unfinished_game() {
    let home = Home::new();
    assert_shows(&home.refusal(&["--resume"], 1), &["no game to resume"]);
    fs::create_dir(home.path("games")).unwrap();
    home.write("games/old.pgn", "1. a3 a6 *");
    let old = fs::File::options().write(true).open(home.path("games/old.pgn")).unwrap();
    old.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    home.play(&[], "h3");
    home.play(&[], "b3;resign");
    home.play(&[], "help;coach;quit");
    assert_eq!(home.games().len(), 3);
    assert_shows(&home.play(&["--resume"], "list"), &["1. h3"]);
}

#[test]
fn a_killed_game_is_whole() {
    let home = Home::new();
    let mut live = Live::start(&home, &[]);
    live.until("e4", "Rookling plays");
    live.child.kill().unwrap();
    live.child.wait().unwrap();
    assert_eq!(home.games().len(), 1);
    let text = home.play(&["--resume"], "undo");
    assert_shows(&text, &["Took back 1. e4 and 1... "]);
}

#[test]
fn a_game_cut_off_before_the_reply_gets_it_on_resuming() {
    let home = Home::new();
    home.write("game.pgn", "[WhiteType \"human\"]\n[BlackType \"program\"]\n\n1. e4 *");
    let text = home.play(&["--resume", "--pgn", "game.pgn"], "");
    assert_shows(&text, &["You are White", "Rookling plays 1... ", "--resume --pgn game.pgn"]);
}

#[test]
fn another_programs_game_keeps_its_names_and_comments() {
    let home = Home::new();
    home.write("game.pgn", "\u{feff}[White \"Réti\"]\r\n\r\n1. Nf3 {mine} d5 (1... c5) *\r\n");
    home.play(&["--resume", "--pgn", "game.pgn"], "c4");
    assert_shows(&home.read("game.pgn"), &["Réti", "{mine}", "(1... c5) 2. c4"]);
}

#[test]
fn an_existing_file_is_left_alone() {
    let home = Home::new();
    let two_games = OTHER_GAME.repeat(2);
    for (content, args, cause) in [
        (OTHER_GAME, &["--pgn", "old.pgn"][..], "already exists"),
        (&two_games, &["--pgn", "old.pgn", "--resume"], "more than one game"),
        ("1. e4 e4 *", &["--pgn", "old.pgn", "--resume"], "illegal move"),
        ("1. e4 -- 2. d4 *", &["--pgn", "old.pgn", "--resume"], "null move"),
        ("Dear diary", &["--pgn", "old.pgn", "--resume"], "holds no game"),
    ] {
        home.write("old.pgn", content);
        assert_shows(&home.refusal(args, 1), &["old.pgn", cause]);
        assert_shows(&home.play(&[], "e4;save old.pgn"), &["Not saved there", "already exists"]);
        assert_eq!(home.read("old.pgn"), content);
    }
}

#[test]
fn each_new_game_gets_a_file_of_its_own() {
    let home = Home::new();
    home.write("game.pgn", "");
    home.write("game-2.pgn", OTHER_GAME);
    home.play(&["--pgn", "game.pgn", "--fen", MATE_IN_ONE], "Ra8;new;d4;new;c4");
    assert_shows(&home.read("game.pgn"), &["1. Ra8# 1-0"]);
    assert_eq!(home.read("game-2.pgn"), OTHER_GAME);
    assert_shows(&home.read("game-3.pgn"), &["1. d4"]);
    assert_shows(&home.read("game-4.pgn"), &["1. c4"]);
}

#[test]
fn a_file_that_changes_during_the_game_is_left_alone() {
    let home = Home::new();
    let mut live = Live::start(&home, &["--pgn", "game.pgn"]);
    live.until("Nf3", "Rookling plays");
    home.write("game.pgn", OTHER_GAME);
    live.until("g3", "this game goes on in game-2.pgn");
    assert_eq!(live.exit_code(), 0);
    assert_eq!(home.read("game.pgn"), OTHER_GAME);
    assert_shows(&home.read("game-2.pgn"), &["1. Nf3", "2. g3"]);
}

#[test]
fn a_copy_is_kept_up_to_date() {
    let home = Home::new();
    let text = home.play(&[], "Nf3;save \"My Game.pgn\";g3;save My Game.pgn;save");
    assert_lacks(&text, "Not saved");
    assert_shows(&home.read("My Game.pgn"), &["2. g3"]);
    assert_eq!(home.games(), [home.read("My Game.pgn")]);
}

#[test]
fn a_named_file_that_cannot_be_written_is_refused_before_the_game() {
    let home = Home::new();
    assert_shows(&home.refusal(&["--pgn", "no/such.pgn"], 1), &["cannot write no/such.pgn"]);
    assert_shows(&home.refusal(&["--pgn", "."], 1), &["not an ordinary file"]);
}

#[test]
fn a_game_goes_on_without_its_folder_and_is_printed_at_the_end() {
    let home = Home::new();
    home.write("games", "a file where the folder should be");
    let finished = home.run(&[], "Nf3;g3");
    assert_shows(
        &finished.stdout,
        &["The game is not saved", "here it is to copy", "1. Nf3", "2. g3"],
    );
    assert_eq!(finished.stdout.matches("The game is not saved").count(), 1);
    assert_eq!(finished.code, 1);

    let text = home.play(&[], "Nf3;save rescue.pgn;g3");
    assert_shows(&text, &["rookling play --resume --pgn rescue.pgn"]);
    assert_shows(&home.read("rescue.pgn"), &["2. g3"]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let home = Home::new();
    home.write("real.pgn", "1. e4 e5 *");
    symlink("real.pgn", home.path("link.pgn")).unwrap();
    home.play(&["--resume", "--pgn", "link.pgn"], "Nf3");
    assert_shows(&home.read("real.pgn"), &["2. Nf3"]);

    fs::set_permissions(home.path("real.pgn"), fs::Permissions::from_mode(0o444)).unwrap();
    assert_shows(&home.run(&["--resume", "--pgn", "real.pgn"], "undo").stdout, &["read-only"]);
    assert_shows(&home.read("real.pgn"), &["2. Nf3"]);
}

#[test]
fn a_file_that_saving_would_garble_or_shorten_is_left_alone() {
    let russian = b"[White \"\xd2\xe0\xeb\xfc\"]\n\n1. e4 e5 *".to_vec();
    let titled = b"My best game\n\n1. e4 e5 *".to_vec();
    let escaped = b"% my note\n1. e4 e5 *".to_vec();
    let packed = common::gzip(b"1. e4 e5 *");
    for (content, warns) in [(russian, true), (titled, false), (escaped, false), (packed, false)] {
        let home = Home::new();
        fs::write(home.path("game.pgn"), &content).unwrap();
        let finished = home.run(&["--resume", "--pgn", "game.pgn"], "Nf3");
        assert_eq!((finished.code, finished.stderr.contains("--encoding")), (0, warns));
        assert_shows(&finished.stdout, &["saved in game-2.pgn"]);
        assert_eq!(fs::read(home.path("game.pgn")).unwrap(), content);
        assert_shows(&home.read("game-2.pgn"), &["2. Nf3"]);
    }
}

#[test]
fn resume_takes_an_encoding_and_piece_letters() {
    let home = Home::new();
    fs::write(home.path("game.pgn"), b"[White \"\xd2\xe0\xeb\xfc\"]\n\n1. Sf3 d5 *").unwrap();
    let args = ["--resume", "--pgn", "game.pgn", "--encoding", "windows-1251"];
    home.play(&[&args[..], &["--pieces", "KDTLS"]].concat(), "g3");
    home.play(&args, "a3");
    assert_shows(&home.read("game.pgn"), &["Таль", "1. Nf3", "2. g3", "3. a3"]);
    assert_shows(&home.refusal(&["--pieces", "KDTLS"], 2), &["--resume"]);
}

#[test]
fn the_drafts_of_killed_games_are_cleared() {
    let home = Home::new();
    fs::create_dir(home.path("games")).unwrap();
    home.write("games/.rookling-draft-Ab12Cd", "[Event ");
    home.write("games/.rooklingAb12Cd", "[Event ");
    home.play(&[], "e4");
    assert_eq!(home.games().len(), 1);
}

#[cfg(unix)]
#[test]
fn a_full_disk_gets_one_warning_and_leaves_the_file_as_it_was() {
    let home = Home::new();
    home.write("game.pgn", "1. e4 e5 *");
    let mut command = common::rookling_on_a_full_disk();
    command.current_dir(home.path("")).env("ROOKLING_GAMES", home.path("games"));
    command.args(["play", "--resume", "--pgn", "game.pgn"]);
    let finished = common::finish(command.spawn().unwrap(), b"a3\nh3\n");
    assert_eq!(finished.stdout.matches("The game is not saved").count(), 1, "{finished:?}");
    assert_eq!(home.read("game.pgn"), "1. e4 e5 *");
}
