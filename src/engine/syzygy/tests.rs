//! Most of these tests need the tables of three and four pieces, in the folder ROOKLING_SYZYGY.

use std::fs;
use std::path::{Path, PathBuf};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::{Board, CastlingMode, Color, Piece, Square};
use tempfile::TempDir;

use super::*;
use crate::chess::{Ending, Game, parse_fen};
use crate::eval::Score;

const ROOK_ENDING: &str = "8/8/8/k7/8/6K1/8/7R w - - 0 1";
const WIN: Score = Score::tablebase_win_at(0);

fn real_folder() -> PathBuf {
    std::env::var_os("ROOKLING_SYZYGY").expect("ROOKLING_SYZYGY names the tables").into()
}

fn open(folders: &[&Path]) -> (Option<SyzygyTables>, Vec<String>) {
    SyzygyTables::open(std::env::join_paths(folders).unwrap().to_str().unwrap())
}

fn real_tables() -> SyzygyTables {
    open(&[&real_folder()]).0.unwrap()
}

/// A folder with files of zeros, of the given sizes.
fn folder_of(files: &[(&str, usize)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for &(name, size) in files {
        fs::write(folder.path().join(name), vec![0; size]).unwrap();
    }
    folder
}

fn position(fen: &str) -> Chess {
    parse_fen(fen, CastlingMode::Standard).unwrap()
}

fn top_rank(tablebase: &SyzygyTables, game: &Game) -> Vec<RankedMove> {
    let mut ranked = tablebase.rank_root(game, &game.position().legal_moves()).unwrap();
    let top = ranked.iter().map(|ranked| ranked.rank).max();
    ranked.retain(|ranked| Some(ranked.rank) == top);
    ranked
}

/// The moves of the highest rank, and their score.
fn best(tablebase: &SyzygyTables, fen: &str, moves: &str) -> (Vec<String>, Score) {
    let top = top_rank(tablebase, &Game::from_moves(fen, moves));
    (
        top.iter().map(|top| top.mv.to_uci(CastlingMode::Standard).to_string()).collect(),
        top[0].score,
    )
}

#[test]
fn no_folders_mean_no_tables_and_no_messages() {
    let (tablebase, messages) = SyzygyTables::open("");
    assert!(tablebase.is_none() && messages.is_empty());
}

#[test]
fn bad_folders_and_files_are_named_and_the_rest_are_kept() {
    let empty = folder_of(&[]);
    let missing = empty.path().join("a b");
    let mixed = folder_of(&[("KBvK.rtbw", 15), ("KRvK.rtbw", 80), ("notes.txt", 1)]);
    let (tablebase, messages) = open(&[&missing, Path::new(""), empty.path(), mixed.path()]);
    assert!(tablebase.is_some());
    assert_eq!(messages.len(), 4, "{messages:?}");
    assert!(
        messages[0].starts_with("cannot read the Syzygy folder") && messages[0].contains("a b")
    );
    assert!(messages[1].starts_with("no Syzygy tables in the folder"));
    assert!(messages[2].ends_with("KBvK.rtbw: its size is wrong"));
    assert_eq!(messages[3], "found 1 WDL and 0 DTZ Syzygy tables, of up to 3 pieces");
}

#[test]
fn a_damaged_file_is_reported_once() {
    let folder = folder_of(&[("KRvK.rtbw", 80)]);
    let tablebase = open(&[folder.path()]).0.unwrap();
    let game = Game::from_moves(ROOK_ENDING, "");
    assert_eq!(tablebase.probe(game.position(), 9), None);
    assert_eq!(tablebase.rank_root(&game, &game.position().legal_moves()), None);
    let faults = tablebase.take_faults();
    assert_eq!(faults.len(), 1, "{faults:?}");
    assert!(faults[0].ends_with("KRvK.rtbw: it is damaged or not a Syzygy table"));
    assert_eq!(tablebase.probe(game.position(), 9), None);
    assert!(tablebase.take_faults().is_empty());
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn a_sound_copy_takes_over_from_a_damaged_one() {
    let real = real_folder();
    let damaged = folder_of(&[]);
    let table = fs::read(real.join("KRvKP.rtbw")).unwrap();
    fs::write(damaged.path().join("KRvKP.rtbw"), &table[..80]).unwrap();
    let tablebase = open(&[damaged.path(), &real]).0.unwrap();
    assert_eq!(tablebase.probe(&position("7k/p7/8/8/8/8/8/KR6 w - -"), 9), Some(Verdict::Win));
    assert_eq!(tablebase.take_faults().len(), 1);
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn the_search_probes_only_where_the_tables_apply() {
    let mut tablebase = real_tables();
    let four_pieces = position("3rk3/8/8/8/8/8/8/2R1K3 w - -");
    assert_eq!(tablebase.probe(&position(ROOK_ENDING), 1), Some(Verdict::Win));
    assert_eq!(tablebase.probe(&position("8/8/8/k7/8/6K1/8/7R b - -"), 1), Some(Verdict::Loss));
    assert_eq!(tablebase.probe(&four_pieces, 1), Some(Verdict::Draw));
    assert_eq!(tablebase.probe(&position("8/8/8/k7/8/6K1/8/7R w - - 1 1"), 1), None);
    assert_eq!(tablebase.probe(&Chess::new(), 1), None);

    let castling = Game::from_moves("4k3/8/8/8/8/8/8/4K2R w K -", "");
    assert_eq!(tablebase.probe(castling.position(), 1), None);
    assert_eq!(tablebase.rank_root(&castling, &castling.position().legal_moves()), None);

    tablebase.probe_depth = 5;
    assert_eq!(tablebase.probe(&four_pieces, 4), None);
    assert_eq!(tablebase.probe(&position(ROOK_ENDING), 4), Some(Verdict::Win));
    tablebase.probe_limit = 3;
    assert_eq!(tablebase.probe(&four_pieces, 5), None);
    assert!(tablebase.take_faults().is_empty());
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn the_fifty_move_counter_decides_what_wins() {
    let mut tablebase = real_tables();
    let only_win = (vec!["h1b1".to_owned()], WIN);
    let too_late = "8/8/8/k7/8/6K1/8/7R w - - 90 90";
    assert!(best(&tablebase, ROOK_ENDING, "").0.len() > 10);
    assert_eq!(best(&tablebase, "8/8/8/k7/8/6K1/8/7R w - - 80 90", ""), only_win);
    assert_eq!(best(&tablebase, too_late, "").1, Score::DRAW);
    assert_eq!(best(&tablebase, "7k/8/6K1/8/8/8/8/R7 w - - 99 90", ""), (vec!["a1a8".into()], WIN));
    tablebase.fifty_move_rule = false;
    assert_eq!(best(&tablebase, too_late, ""), only_win);
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn an_unclaimed_draw_is_no_reason_to_give_up_a_rook() {
    let tablebase = real_tables();
    let (moves, score) = best(&tablebase, "3rk3/8/8/8/8/8/8/2R1K3 w - - 300 0", "");
    assert_eq!(score, Score::DRAW);
    assert!(moves.contains(&"c1c2".into()) && !moves.contains(&"c1c8".into()), "{moves:?}");
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn the_winner_avoids_a_repetition_and_the_loser_takes_it() {
    let tablebase = real_tables();
    // The rook has been to b1, its quickest win, twice already.
    let twice = "g1b1 a5a4 b1h1 a4a5 h1b1 a5a6 b1h1 a6a5";
    let (moves, score) = best(&tablebase, "8/8/8/k7/8/6K1/8/6R1 w - -", twice);
    assert!(score == WIN && !moves.contains(&"h1b1".into()), "{moves:?}");
    let shuffle = "h1h2 a5a4 h2h1 a4a5 h1h2 a5a4 h2h1";
    assert_eq!(best(&tablebase, ROOK_ENDING, shuffle), (vec!["a4a5".into()], Score::DRAW));

    let game = Game::from_moves(ROOK_ENDING, "h1h2 a5a4 h2h1 a4a5 h1h3 a5a4");
    let ranked = tablebase.rank_root(&game, &game.position().legal_moves()).unwrap();
    let back = ranked.iter().find(|ranked| ranked.mv.to() == Square::H1).unwrap();
    assert_eq!(back.score, Score::DRAW, "the reply a4a5 repeats");
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn the_loser_resists_longest() {
    let tablebase = real_tables();
    // Kh8 allows mate at once.
    assert_eq!(best(&tablebase, "6k1/8/6K1/8/8/8/8/R7 b - -", ""), (vec!["g8f8".into()], -WIN));
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn without_distances_moves_are_ranked_by_result() {
    let real = real_folder();
    let folder = folder_of(&[]);
    fs::copy(real.join("KRvK.rtbw"), folder.path().join("KRvK.rtbw")).unwrap();
    let tablebase = open(&[folder.path()]).0.unwrap();
    let fen = "8/8/8/k7/8/6K1/8/1R6 w - -";
    for _ in 0..2 {
        let (moves, score) = best(&tablebase, fen, "");
        assert_eq!(score, WIN);
        assert!(moves.contains(&"b1b2".into()) && !moves.contains(&"b1b4".into()), "{moves:?}");
    }
    assert_eq!(tablebase.take_faults(), ["the Syzygy file KRvK.rtbz is missing"]);
    assert!(!tablebase.ensures_progress(&position(fen)));
    assert!(open(&[&real]).0.unwrap().ensures_progress(&position(fen)));
}

fn random_ending(pieces: &str, rng: &mut impl Rng) -> Game {
    loop {
        let mut board = Board::empty();
        let squares = Square::ALL.choose_multiple(rng, pieces.len());
        for (letter, &square) in pieces.chars().zip(squares) {
            board.set_piece_at(square, Piece::from_char(letter).unwrap());
        }
        let fen = format!("{board} w - - {} 60", rng.random_range(0..90));
        if let Ok(game) = parse_fen(&fen, CastlingMode::Standard).map(Game::new)
            && game.ending().is_none()
        {
            return game;
        }
    }
}

/// Both sides play any move of the highest rank, as the most careless search would.
#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn any_moves_of_the_highest_rank_reach_the_predicted_result() {
    let tablebase = real_tables();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let endings = ["KRk", "KPk", "KBNk", "KBBk", "KQkr", "KRkn", "KRkp", "KPkp", "KNkp", "KQkp"];
    let mut wins = 0;
    for pieces in endings.into_iter().cycle().take(100) {
        let mut game = random_ending(pieces, &mut rng);
        let start = crate::chess::to_fen(game.position());
        let predicted = top_rank(&tablebase, &game)[0];
        while game.ending().is_none() {
            game.play(top_rank(&tablebase, &game).choose(&mut rng).unwrap().mv);
        }
        let winner = game.ending().map(Ending::outcome).and_then(|outcome| outcome.winner());
        if predicted.score.is_decisive() {
            assert_eq!(winner, Some(Color::from_white(predicted.score.is_win())), "{start}");
            wins += 1;
        } else if predicted.rank == 0 {
            assert_eq!(winner, None, "{start}");
        }
    }
    assert!(wins > 40, "only {wins} of the endings were decisive");
}
