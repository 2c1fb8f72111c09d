//! The options that name files: books, tablebases, networks and the log.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position};
use tempfile::{TempDir, tempdir};

use crate::START;
use crate::common::client::Client;
use crate::common::referee::Referee;

const ROOK_ENDING: &str = "8/8/8/k7/8/6K1/8/7R w - - 0 1";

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

#[test]
fn syzygypath_keeps_spaces_and_skips_empty_entries() {
    let paths = std::env::join_paths(["/a b/c", ""]).unwrap().into_string().unwrap();
    let mut engine = Client::new();
    let message = engine.message(format!("setoption name syzygypath value {paths}"));
    assert!(message.contains("folder /a b/c:"), "{message}");
    engine.set("SyzygyPath", "<empty>");
}

fn tables() -> Option<PathBuf> {
    let folder = std::env::var_os("ROOKLING_SYZYGY").map(PathBuf::from);
    if folder.is_none() {
        // The test harness would swallow `eprintln!`.
        std::io::stderr().write_all(b"skipped a UCI test: ROOKLING_SYZYGY is not set\n").unwrap();
    }
    folder
}

fn engine_with_tables(folder: &Path) -> Client {
    let mut engine = Client::new();
    let message = engine.message(format!("setoption name SyzygyPath value {}", folder.display()));
    assert!(message.starts_with("found"), "{message}");
    engine
}

#[test]
fn tables_respect_the_fifty_move_rule_unless_told_not_to() {
    let Some(folder) = tables() else { return };
    let mut engine = engine_with_tables(&folder);
    let after = |half_moves: u32| format!("8/8/8/k7/8/6K1/8/7R w - - {half_moves} 90");
    let in_time = engine.search(&after(80), "go depth 4");
    assert!(in_time.played() == "h1b1" && in_time.last().centipawns() > Some(15_000));
    assert!(engine.search(&after(90), "go depth 4").last().centipawns().unwrap() < 100);
    engine.set("Syzygy50MoveRule", false);
    assert!(engine.search(&after(90), "go depth 4").last().centipawns() > Some(15_000));
}

#[test]
fn tables_are_probed_only_where_they_apply() {
    let Some(folder) = tables() else { return };
    let mut engine = engine_with_tables(&folder);
    let hits =
        |engine: &mut Client, position| engine.search(position, "go depth 1").last().get("tbhits");
    assert!(hits(&mut engine, ROOK_ENDING) > 0);
    let castling = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    assert_eq!(engine.search(castling, "go depth 1 searchmoves e1g1").played(), "e1g1");
    assert!(engine.search(castling, "go depth 1").last().centipawns() < Some(19_000));
    engine.set("SyzygyProbeLimit", 2);
    assert_eq!(hits(&mut engine, ROOK_ENDING), 0);
    engine.set("SyzygyProbeLimit", 7);
    engine.set("SyzygyPath", "<empty>");
    assert_eq!(hits(&mut engine, ROOK_ENDING), 0);
}

#[test]
fn a_damaged_table_is_reported_once_and_the_search_goes_on() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [0; 208]).unwrap();
    let mut engine = engine_with_tables(folder.path());
    let reports = [(); 2].map(|()| {
        let answer = engine.search(ROOK_ENDING, "go depth 4");
        answer.played();
        answer.messages.iter().filter(|message| message.contains("KRvK.rtbw")).count()
    });
    assert_eq!(reports, [1, 0]);
}
