//! Every kind of draw is sought when losing and avoided when winning.

use super::*;

#[test]
fn mate_on_the_hundredth_half_move_wins() {
    assert_eq!(best("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "", 3), ("a1a8".into(), Score::mate_at(1)));
}

#[test]
fn a_win_too_slow_for_the_fifty_moves_is_a_draw() {
    assert_eq!(best("7k/8/8/8/8/8/8/KR6 w - - 97 90", "", 8).1, Score::DRAW);
}

#[test]
fn the_winner_resets_the_fifty_moves() {
    let (mv, score) = best("7k/8/8/8/8/8/P7/KR6 w - - 99 90", "", 5);
    assert!(mv.starts_with("a2") && score > Score(500), "{mv} {score:?}");
}

#[test]
fn an_unclaimed_draw_is_played_on() {
    assert!(best("4k3/8/8/8/8/8/8/2R1K3 w - - 300 0", "", 4).1 > Score(500));
}

#[test]
fn the_loser_repeats_and_the_winner_does_not() {
    let fen = "6k1/8/8/8/8/8/PP6/K2Q4 b - - 0 1";
    let shuffle = "g8h8 d1e1 h8g8 e1d1 g8h8 d1e1 h8g8";
    assert_ne!(best(fen, shuffle, 5).0, "e1d1");
    assert_eq!(best(fen, &format!("{shuffle} e1f1 g8h7 f1e1"), 5), ("h7g8".into(), Score::DRAW));
}

#[test]
fn one_repetition_before_the_root_is_no_draw() {
    assert!(best("6k1/8/8/8/8/8/PP6/K2Q4 w - - 0 1", "d1e1 g8h8 e1d1", 3).1 < Score(-500));
}

#[test]
fn the_loser_gives_perpetual_check() {
    assert_eq!(best("6k1/6p1/8/7Q/8/r7/q7/r5BK w - - 0 1", "", 8), ("h5e8".into(), Score::DRAW));
}

#[test]
fn the_loser_gives_up_a_rook_for_stalemate() {
    assert_eq!(best("7k/7p/8/8/8/6R1/5q2/7K w - - 0 1", "", 4), ("g3g8".into(), Score::DRAW));
}

#[test]
fn the_loser_trades_down_to_insufficient_material() {
    assert_eq!(best("8/8/8/8/3k4/2P5/8/KB6 b - - 0 1", "", 4), ("d4c3".into(), Score::DRAW));
}

#[test]
fn it_underpromotes_to_avoid_stalemate() {
    assert_eq!(best("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "", 6), ("c7c8r".into(), Score::mate_at(3)));
}
