//! The options that name files: books, networks and the log.

use std::fs;
use std::path::Path;

use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position};
use tempfile::{TempDir, tempdir};

use crate::START;
use crate::common::client::Client;
use crate::common::referee::Referee;

/// Writes a Polyglot book of one move.
fn write_book(path: &Path, position: &str, mv: &str) {
    let position = Referee::new(position, false).position;
    let key: Zobrist64 = position.zobrist_hash(EnPassantMode::PseudoLegal);
    let Ok(UciMove::Normal { from, to, .. }) = mv.parse() else { panic!("{mv}") };
    let packed = u16::from(from) << 6 | u16::from(to);
    let entry = u128::from(key.0) << 64 | u128::from(packed) << 48 | 1 << 32;
    fs::write(path, entry.to_be_bytes()).unwrap();
}

fn engine_with_book(position: &str, mv: &str) -> (Client, TempDir) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("my  book.bin");
    write_book(&path, position, mv);
    let mut engine = Client::new();
    engine.set("BookFile", path.display());
    engine.set("OwnBook", true);
    (engine, folder)
}

#[test]
fn a_book_move_is_played_at_once_with_a_scored_line() {
    let (mut engine, _folder) = engine_with_book(START, "g2g4");
    assert_eq!(engine.search(START, "go movetime 999999999").played(), "g2g4");
    engine.send("go ponder wtime 999999999");
    engine.expect_no_move_yet();
    engine.send("ponderhit");
    assert_eq!(engine.answer(START).played(), "g2g4");
    assert_eq!(engine.search("startpos moves g2g4", "go depth 6").last().get("depth"), 6);
}

#[test]
fn the_book_yields_to_analysis_and_can_be_turned_off() {
    let (mut engine, _folder) = engine_with_book(START, "g2g4");
    engine.set("MultiPV", 2);
    assert_eq!(engine.search(START, "go depth 2 searchmoves a2a3").played(), "a2a3");
    engine.send("go infinite");
    engine.read_through("info depth 6 ");
    engine.send("stop");
    assert_eq!(engine.answer(START).last_lines().len(), 2);
    for (own_book, lines) in [(false, 2), (true, 1)] {
        engine.set("OwnBook", own_book);
        assert_eq!(engine.search(START, "go depth 2").last_lines().len(), lines);
    }
    engine.set("BookFile", "<empty>");
    assert_eq!(engine.search(START, "go depth 2").last_lines().len(), 2);
}

#[test]
fn a_book_move_says_where_it_came_from_and_a_searched_one_does_not() {
    for (position, mv, name) in [
        (START, "g2g4", "g4"),
        ("startpos moves e2e4", "g8f6", "Nf6"),
        ("6k1/8/8/8/8/8/8/4K2R w K - 0 1", "e1h1", "O-O"),
    ] {
        let (mut engine, _folder) = engine_with_book(position, mv);
        assert_eq!(
            engine.search(position, "go depth 5").messages,
            [format!("{name} is from the book")]
        );
        engine.set("UCI_AnalyseMode", true);
        let searched = engine.search(position, "go depth 5");
        assert_eq!((searched.messages.len(), searched.last().get("depth")), (0, 5));
    }
}

#[test]
fn a_book_move_never_draws_a_won_game() {
    const QUEEN_UP: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR";
    let round = "g1f3 g8f6 f3g1 f6g8";
    for (position, drawing) in [
        // It repeats, lets the reply repeat, stalemates, or ends the fifty moves.
        (format!("{QUEEN_UP} w KQkq - 0 1 moves {round} g1f3 g8f6 f3g1"), "f6g8"),
        (format!("{QUEEN_UP} b KQkq - 0 1 moves g8f6 g1f3 f6g8 f3g1 g8f6 g1f3"), "f6g8"),
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1".to_owned(), "g1g6"),
        ("7k/8/8/8/8/8/P7/KR6 w - - 99 90".to_owned(), "b1b2"),
    ] {
        let (mut engine, _folder) = engine_with_book(&position, drawing);
        let answer = engine.search(&position, "go depth 6");
        assert!(
            answer.played() != drawing && answer.messages.is_empty(),
            "{position}: {answer:#?}"
        );
    }
    let first_round = format!("{QUEEN_UP} w KQkq - 0 1 moves g1f3 g8f6 f3g1");
    let (mut engine, _folder) = engine_with_book(&first_round, "f6g8");
    assert_eq!(engine.search(&first_round, "go depth 6").played(), "f6g8");
}

#[test]
fn e1h1_in_a_book_castles_only_with_a_king() {
    for (position, played) in
        [("6k1/8/8/8/8/8/8/K3R3 w - - 0 1", "e1h1"), ("6k1/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1")]
    {
        let (mut engine, _folder) = engine_with_book(position, "e1h1");
        assert_eq!(engine.search(position, "go depth 9").played(), played);
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_changes_nothing() {
    let (mut engine, folder) = engine_with_book(START, "g2g4");
    let evaluation = engine.ask("eval");
    fs::write(folder.path().join("junk"), "not what it should be").unwrap();
    for option in ["BookFile", "EvalFile"] {
        for name in ["junk", "missing", "."] {
            let path = folder.path().join(name).display().to_string();
            let message = engine.message(format!("setoption name {option} value {path}"));
            assert!(message.contains(option) && message.contains(&path), "{message}");
        }
    }
    assert_eq!(engine.ask("eval"), evaluation);
    assert_eq!(engine.search(START, "go depth 2").played(), "g2g4");
}

#[test]
fn a_path_in_latin_1_finds_its_folder() {
    let (mut engine, folder) = engine_with_book(START, "g2g4");
    fs::create_dir(folder.path().join("é")).unwrap();
    write_book(&folder.path().join("é/book"), START, "h2h4");
    let command = format!("setoption name BookFile value {}", folder.path().display());
    engine.tell([command.as_bytes(), b"/\xE9/book"].concat());
    assert_eq!(engine.search(START, "go depth 2").played(), "h2h4");
}

/// Writes the embedded network with a large amount added to the bias of its last output bucket,
/// which serves the start position.
fn write_optimistic_network(path: &Path) {
    let mut bytes = include_bytes!("../../src/eval/nnue/rookling.nnue").to_vec();
    bytes.truncate(bytes.len() - size_of::<u32>());
    let bias = bytes.last_chunk_mut().unwrap();
    *bias = (i32::from_le_bytes(*bias) + 30_000).to_le_bytes();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    fs::write(path, bytes).unwrap();
}

#[test]
fn evalfile_replaces_the_network_until_it_is_emptied() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("other.nnue");
    write_optimistic_network(&path);
    let mut engine = Client::new();
    let opinions = |engine: &mut Client| {
        (engine.search(START, "go depth 1").last().score.clone(), engine.ask("eval").pop())
    };
    let embedded = opinions(&mut engine);
    engine.set("EvalFile", path.display());
    let other = opinions(&mut engine);
    assert!(other.0 != embedded.0 && other.1 != embedded.1, "{other:?}");
    engine.set("EvalFile", "<empty>");
    assert_eq!(opinions(&mut engine), embedded);
}

#[test]
fn the_log_adds_every_line_in_and_out_to_its_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("uci.log");
    fs::write(&path, "0.000 kept\n").unwrap();
    let mut engine = Client::new();
    engine.set("Debug Log File", path.display());
    let unusable = format!("setoption name Debug Log File value {}", folder.path().display());
    let message = engine.message(&unusable);
    engine.set("Debug Log File", "<empty>");
    let log = fs::read_to_string(&path).unwrap();
    let lines: Vec<&str> = log.lines().map(|line| line.split_once(' ').unwrap().1).collect();
    let exchange = [format!(">> {unusable}"), format!("<< info string {message}")];
    let (ping, pong) = (">> isready", "<< readyok");
    let last = ">> setoption name Debug Log File value <empty>";
    assert_eq!(lines, ["kept", ping, pong, &exchange[0], &exchange[1], ping, pong, last]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_closes_the_log_and_not_the_engine() {
    let mut engine = Client::new();
    let message = engine.message("setoption name Debug Log File value /dev/full");
    assert!(message.starts_with("Debug Log File is closed"), "{message}");
    engine.search(START, "go depth 2").played();
}
