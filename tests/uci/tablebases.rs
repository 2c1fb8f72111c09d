//! Syzygy tables. Most of these tests need those of three and four pieces, in ROOKLING_SYZYGY.

use std::fs;
use std::path::{Path, PathBuf};

use shakmaty::{ByColor, Chess, Color, Position};
use shakmaty_syzygy::{AmbiguousWdl, Tablebase};
use tempfile::tempdir;

use crate::common::client::Client;
use crate::common::referee::Referee;

const ROOK_ENDING: &str = "8/8/8/k7/8/6K1/8/7R w - - 0 1";

#[test]
fn syzygypath_keeps_spaces_and_skips_empty_entries() {
    let paths = std::env::join_paths(["/a b/c", ""]).unwrap().into_string().unwrap();
    let mut engine = Client::new();
    let message = engine.message(format!("setoption name syzygypath value {paths}"));
    assert!(message.contains("folder /a b/c:"), "{message}");
    engine.set("SyzygyPath", "<empty>");
}

fn tables() -> PathBuf {
    std::env::var_os("ROOKLING_SYZYGY").expect("ROOKLING_SYZYGY names the tables").into()
}

fn engine_with_tables(folder: &Path) -> Client {
    let mut engine = Client::new();
    let message = engine.message(format!("setoption name SyzygyPath value {}", folder.display()));
    assert!(message.starts_with("found"), "{message}");
    engine
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn tables_respect_the_fifty_move_rule_unless_told_not_to() {
    let folder = tables();
    let mut engine = engine_with_tables(&folder);
    let after = |half_moves: u32| format!("8/8/8/k7/8/6K1/8/7R w - - {half_moves} 90");
    let in_time = engine.search(&after(80), "go depth 4");
    assert!(in_time.played() == "h1b1" && in_time.last().centipawns() > Some(15_000));
    assert!(engine.search(&after(90), "go depth 4").last().centipawns().unwrap() < 100);
    engine.set("Syzygy50MoveRule", false);
    assert!(engine.search(&after(90), "go depth 4").last().centipawns() > Some(15_000));
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn tables_are_probed_only_where_they_apply() {
    let folder = tables();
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

#[cfg(unix)]
#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn a_table_may_be_cut_short_before_its_first_use_or_replaced_after_it() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["KRvK.rtbw", "KRvK.rtbz", "KQvK.rtbw"] {
        fs::write(path(name), fs::read(tables().join(name)).unwrap()).unwrap();
    }
    let mut engine = engine_with_tables(folder.path());
    assert!(engine.search(ROOK_ENDING, "go depth 2").last().centipawns() > Some(15_000));

    fs::write(path("new"), [0; 16]).unwrap();
    fs::rename(path("new"), path("KRvK.rtbw")).unwrap();
    assert!(engine.search(ROOK_ENDING, "go depth 2").last().centipawns() > Some(15_000));

    fs::File::options().write(true).open(path("KQvK.rtbw")).unwrap().set_len(16).unwrap();
    let answer = engine.search("8/8/8/k7/8/6K1/8/7Q w - - 0 1", "go depth 2");
    assert!(answer.messages.iter().any(|said| said.contains("KQvK.rtbw")), "{answer:#?}");
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn a_draw_in_the_tables_shows_as_certain() {
    let mut engine = engine_with_tables(&tables());
    engine.set("UCI_ShowWDL", true);
    for contempt in [0, 50] {
        engine.set("Contempt", contempt);
        // The last is drawn once the checking rook is taken.
        for position in
            ["3rk3/8/8/8/8/8/8/2R1K3 w", "8/8/4k3/8/8/4K3/4P3/8 b", "r3k3/8/8/8/8/8/4q3/3RK3 w"]
        {
            let answer = engine.search(position, "go depth 6");
            assert_eq!(answer.last().wdl, Some([0, 1000, 0]), "{position}: {answer:#?}");
        }
    }
}

/// The positions along a line, from the one after its first move.
fn positions_in(position: &str, pv: &[String]) -> Vec<Chess> {
    let mut game = Referee::new(position, false);
    let after = |word: &String| {
        game.play(word);
        game.position.clone()
    };
    pv.iter().map(after).collect()
}

fn heavy_pieces(position: &Chess) -> ByColor<usize> {
    let board = position.board();
    ByColor::new_with(|side| (board.rooks_and_queens() & board.by_color(side)).count())
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn no_material_is_given_away_to_reach_a_table_or_within_one() {
    let mut engine = engine_with_tables(&tables());
    for (position, winner) in [
        ("8/8/8/4k3/8/1Q6/6PP/6K1 w - - 0 1", Color::White),
        ("8/8/8/4k3/8/1Q6/6PP/6K1 b - - 0 1", Color::White),
        ("6k1/pp6/1r6/8/4K3/8/8/8 b - - 0 1", Color::Black),
        ("8/8/8/4k3/8/8/8/RQ4K1 w - - 0 1", Color::White),
        ("8/8/8/4k3/8/8/8/RR4K1 w - - 0 1", Color::White),
    ] {
        let answer = engine.search(position, "go depth 7");
        let at_start = heavy_pieces(&Referee::new(position, false).position)[winner];
        let positions = positions_in(position, &answer.last().pv);
        let is_kept = |later| heavy_pieces(later)[winner] >= at_start;
        assert!(positions.iter().all(is_kept), "{position}: {:?}", answer.last());
    }
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn material_is_given_up_once_the_win_has_stalled() {
    // After Qb7+ or Qb8+ the king has to take the queen, and the tables hold what is left.
    for (halfmoves, gives_the_queen) in [(0, false), (80, true)] {
        let position = format!("k7/8/8/8/8/1Q6/6PP/6K1 w - - {halfmoves} 90");
        let answer = engine_with_tables(&tables()).search(&position, "go depth 4");
        let is_gift = ["b3b7", "b3b8"].contains(&answer.last().pv[0].as_str());
        assert_eq!(is_gift, gives_the_queen, "{answer:#?}");
        let is_won = answer.last().centipawns().is_none_or(|score| score > 15_000);
        assert_eq!(is_won, gives_the_queen, "{answer:#?}");
    }
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn the_last_line_keeps_a_table_win_and_runs_on_to_mate() {
    let mut oracle = Tablebase::<Chess>::new();
    oracle.add_directory(tables()).unwrap();
    let mut engine = engine_with_tables(&tables());
    engine.set("MultiPV", 2);
    for (position, go, winner) in [
        ("8/8/8/7n/5R2/4K3/1k6/8 w - - 0 1", "go nodes 100000", Color::White),
        ("8/8/1n3K2/1q6/8/8/3k4/8 b - - 0 1", "go nodes 100000", Color::Black),
        ("8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "go nodes 1", Color::White),
        ("8/8/8/4k3/8/8/1r6/6KQ b - - 0 1", "go depth 5", Color::White),
        ("4k3/8/8/4p3/8/8/7p/K7 b - - 0 1", "go depth 3", Color::Black),
        ("8/8/k7/3n4/8/8/7r/2KQ4 w - - 0 1", "go depth 3", Color::White),
    ] {
        let answer = engine.search(position, go);
        let is_decided = |score: i32| score.abs() > 15_000;
        let decided =
            answer.last_lines().iter().filter(|line| line.centipawns().is_none_or(is_decided));
        let decided: Vec<_> = decided.collect();
        assert!(!decided.is_empty(), "{position}: {answer:#?}");
        for line in decided {
            let positions = positions_in(position, &line.pv);
            assert!(positions.last().unwrap().is_checkmate(), "{position}: {line:?}");
            for later in positions.iter().filter(|later| later.board().occupied().count() <= 4) {
                let expected =
                    if later.turn() == winner { AmbiguousWdl::Win } else { AmbiguousWdl::Loss };
                assert_eq!(oracle.probe_wdl(later).unwrap(), expected, "{position}: {line:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn an_empty_clock_leaves_no_time_for_the_line_to_mate() {
    let answer = engine_with_tables(&tables()).search("8/8/8/4k3/8/8/8/KBN5 w", "go wtime 0");
    assert!(answer.last().centipawns() > Some(15_000) && answer.last().pv.len() < 10);
}
