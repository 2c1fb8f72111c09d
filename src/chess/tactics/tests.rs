//! Positions with one right answer each.

use shakmaty::Square::*;
use shakmaty::uci::UciMove;

use super::*;
use crate::chess::Game;

fn position(fen: &str) -> Chess {
    Chess::clone(Game::from_moves(fen, "").position())
}

fn ask<T>(question: fn(&Chess, Move) -> T, fen: &str, mv: &str) -> T {
    let position = position(fen);
    question(&position, mv.parse::<UciMove>().unwrap().to_move(&position).unwrap())
}

#[test]
fn each_side_starts_with_39_pawns_of_material() {
    assert_eq!(material(&Board::new(), Color::Black), 39);
}

#[test]
fn exchanges_obey_the_rules() {
    for (fen, mv, expected) in [
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", -4),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 1),
        // The guard is pinned.
        ("4k3/8/4p3/3p4/8/8/4R3/3RK3 w - -", "d1d5", 1),
        // The pawn can be taken en passant.
        ("4k3/8/8/8/3p4/8/4P3/4K3 w - -", "e2e4", -1),
        ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7b8q", -1),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "e1g1", 0),
    ] {
        assert_eq!(ask(gain, fen, mv), expected, "{fen}");
    }
}

#[test]
fn pieces_hang_whoever_is_to_move() {
    for turn in ["w", "b"] {
        let position = position(&format!("3r2k1/8/8/1p6/R7/3N4/8/6K1 {turn} - -"));
        let pieces = hanging(&position, Color::White);
        let found: Vec<_> = pieces.iter().map(|piece| (piece.square, piece.loss)).collect();
        assert_eq!(found, [(A4, 5), (D3, 3)]);
    }
}

#[test]
fn in_check_a_piece_hangs_if_no_answer_saves_it() {
    let squares = |fen| -> Vec<_> {
        hanging(&position(fen), Color::White).iter().map(|piece| piece.square).collect()
    };
    assert_eq!(squares("4k3/8/8/8/8/8/2n5/R3K3 w - -"), [A1]);
    assert_eq!(squares("4k3/8/8/8/8/8/2n5/R2BK3 w - -"), []);
}

#[test]
fn only_a_needless_loss_is_a_hung_piece() {
    for (fen, mv, expected) in [
        ("4k3/8/4p3/8/8/2N5/8/4K3 w - -", "c3d5", Some((D5, 3))),
        ("4k3/8/4p3/3p4/8/2N5/8/4K3 w - -", "c3d5", Some((D5, 2))),
        ("4k3/8/4p3/3n4/8/2N5/8/4K3 w - -", "c3d5", None),
        ("4k3/8/8/8/3p4/2N5/8/4K3 w - -", "e1f1", Some((C3, 3))),
        // The rook is lost whatever the king does.
        ("4k3/8/8/8/8/8/2n5/R3K3 w - -", "e1d2", None),
        // Rxd5 allows mate on the back rank.
        ("3r2k1/5ppp/8/8/8/2N5/5PPP/4R1K1 w - -", "c3d5", None),
    ] {
        assert_eq!(
            ask(hung_by, fen, mv).map(|piece| (piece.square, piece.loss)),
            expected,
            "{fen}"
        );
    }
}

#[test]
fn a_mate_in_one_is_seen_by_both_sides() {
    let fen = |turn| position(&format!("6k1/5ppp/8/8/8/8/8/R3K3 {turn} - -"));
    assert_eq!(mate_in_one(&fen("w")).map(|mv| mv.to()), Some(A8));
    assert_eq!(threatened_mate(&fen("b")).map(|mv| mv.to()), Some(A8));
    assert_eq!((mate_in_one(&fen("b")), threatened_mate(&fen("w"))), (None, None));
}

#[test]
fn a_move_attacks_with_its_piece_and_by_uncovering() {
    let found = ask(attacks, "4k3/8/8/3q4/4N3/8/8/r1B1RK2 w - -", "e4c3");
    let found: Vec<_> = found.iter().map(|it| (it.from, it.square, it.discovered)).collect();
    assert_eq!(found, [(E1, E8, true), (C3, D5, false)]);
}

#[test]
fn a_threat_is_on_the_king_or_on_a_dearer_or_unguarded_piece() {
    let targets = |fen, mv| Vec::from_iter(ask(threats, fen, mv).iter().map(|it| it.square));
    assert_eq!(targets("r3k3/8/8/3N4/8/8/8/4K3 w - -", "d5c7"), [E8, A8]);
    assert_eq!(targets("6k1/1p6/n7/3N4/8/8/8/4K3 w - -", "d5c7"), []);
    assert_eq!(targets("6k1/8/n7/3N4/8/8/8/4K3 w - -", "d5c7"), [A6]);
}

#[test]
fn a_mate_by_checks_may_begin_with_a_sacrifice() {
    let mates = |fen, moves| mates_by_checks(&position(fen), moves);
    let back_rank = "1r4k1/p4ppp/8/3Q4/8/1PP5/q4PPP/3R3K w - - 5 27";
    assert!(mates(back_rank, 2) && !mates(back_rank, 1));
    assert!(!mates("1r4k1/p4pp1/7p/3Q4/8/1PP5/q4PPP/3R3K w - - 5 27", 2));
}
