//! Tests of the features and of the embedded network.

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, FromSetup, Position};

use super::*;
use crate::chess::random_positions;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The chance that a person plays any of some moves.
fn chance(game: &Game, rating: u32, wanted: &[&str]) -> f32 {
    let moves = game.position().legal_moves();
    let is_wanted = |mv: &Move| wanted.contains(&&*mv.to_uci(CastlingMode::Standard).to_string());
    let chances = moves.iter().zip(log_chances(game, &moves, rating));
    chances.filter(|(mv, _)| is_wanted(mv)).map(|(_, log_chance)| log_chance.exp()).sum()
}

#[test]
fn people_open_in_the_centre_and_the_stronger_ones_less_often_with_e4() {
    let start = Game::default();
    assert!((0.75..0.95).contains(&chance(&start, 1200, &["e2e4", "d2d4"])));
    assert!(chance(&start, 2200, &["e2e4"]) < chance(&start, 1200, &["e2e4"]));
}

#[test]
fn people_recapture_and_the_stronger_ones_leave_their_queen_less_often() {
    let taken = Game::from_moves(START, "d2d4 g8f6 c2c4 e7e6 b1c3 f8b4 a2a3 b4c3");
    assert!(chance(&taken, 800, &["b2c3"]) > 0.9);
    let knight_out = Game::from_moves(START, "e2e4 e7e5 g1f3");
    assert!(chance(&knight_out, 2000, &["d8h4"]) < chance(&knight_out, 800, &["d8h4"]));
}

#[test]
fn both_colours_notice_the_same_things() {
    let noticed = |position: Chess| {
        let moves = position.legal_moves();
        let inputs = inputs(&Game::new(position), &moves, 1500);
        let mut features: Vec<_> = inputs.moves.into_iter().map(|mv| mv.features).collect();
        // Equal attackers are told apart by their squares, which these groups can show.
        let hangs_to = layout::Group::HangsTo.rows();
        features.iter_mut().for_each(|rows| rows.retain(|row| !hangs_to.contains(row)));
        features.iter_mut().for_each(|rows| rows.sort());
        features.sort();
        (inputs.situation, features)
    };
    for position in random_positions(100) {
        let mirrored = position.to_setup(EnPassantMode::Legal).into_mirrored();
        let mirrored = Chess::from_setup(mirrored, CastlingMode::Standard).unwrap();
        let fen = Fen::from_position(&position, EnPassantMode::Legal);
        assert!(noticed(position) == noticed(mirrored), "{fen}");
    }
}

/// A new digest means either a new network, or features that the network was not trained on.
#[test]
fn the_chances_are_the_same_to_the_bit_on_every_machine() {
    let mut digest = crc32fast::Hasher::new();
    let mut game = Game::default();
    for ply in 0..120 {
        let mut moves = game.position().legal_moves();
        moves.sort_by_key(|mv| mv.to_uci(CastlingMode::Standard).to_string());
        let chances = log_chances(&game, &moves, 600 + 15 * ply);
        chances.iter().for_each(|chance| digest.update(&chance.to_le_bytes()));
        let likeliest = moves.iter().zip(chances).max_by(|a, b| a.1.total_cmp(&b.1));
        game = likeliest.map_or_else(Game::default, |(&mv, _)| game.after(mv));
    }
    assert_eq!(digest.finalize(), 983_070_048);
}

#[test]
fn a_network_reads_back_from_its_text_and_is_under_a_megabyte() {
    assert!(weights::WEIGHTS.len() < 1_000_000);
    let again = Network::from_text(&EMBEDDED.to_text()).unwrap();
    let weights = |network: &Network| network.0.iter().flat_map(|row| row.0).collect::<Vec<_>>();
    assert!(weights(&again).iter().zip(weights(&EMBEDDED)).all(|(a, b)| (a - b).abs() < 1e-5));
    let (_, one_row_short) = weights::WEIGHTS.split_once('\n').unwrap();
    assert!(Network::from_text(one_row_short).is_none());
}
