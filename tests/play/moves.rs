//! Typing moves, and the reasons for refusing them.

use crate::{assert_lacks, assert_shows, play, play_after, play_from};

const CASTLING: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ -";
const PROMOTION: &str = "8/4P3/8/8/8/8/k6P/7K w - -";

#[test]
fn moves_are_read_as_people_type_them() {
    let text = play(&[], "Nf3;undo;nf3;undo;g1f3;undo;g1-f3;undo;knight to f3");
    assert_eq!(text.matches("You play 1. Nf3: knight from g1 to f3.").count(), 5, "{text}");
    let text = play_from(CASTLING, "0-0;undo;O-O;undo;e1g1;undo;0-0-0");
    assert_shows(
        &text,
        &["O-O: castles k", "O-O: castles k", "O-O: castles k", "O-O-O: castles q"],
    );
    let text = play_from(PROMOTION, "e8=Q;undo;e8q;undo;e7e8n");
    assert_shows(&text, &["play 1. e8=Q", "play 1. e8=Q", "play 1. e8=N"]);
    let text = play_after("1. e4 a6 2. e5 d5", "exd6 e.p.;undo;Bb5;undo;Bb5+");
    assert_shows(&text, &["exd6: pawn from e5 to d6, taking a pawn en passant", "Bb5+:", "Bb5+:"]);
}

#[test]
fn a_small_b_is_the_pawn_if_a_pawn_can_capture_and_else_the_bishop() {
    let text = play_from("4k3/7p/8/8/8/2n5/1P1B4/4K3 w - -", "bxc3;undo;Bxc3;undo;bc3");
    assert_shows(&text, &["bxc3: pawn from b2", "Bxc3: bishop from d2", "more than one move"]);
    assert_shows(&play_from("4k3/7p/8/8/8/2n5/3B4/4K3 w - -", "bxc3"), &["Bxc3: bishop from d2"]);
}

#[test]
fn an_ambiguous_move_lists_the_choices() {
    let text = play_after("1. d4 d5 2. Nf3 Nf6", "Nd2;nbd2");
    assert_shows(&text, &["Nbd2 (knight from b1 to d2) or Nfd2 (knight from f3", "play 3. Nbd2"]);
}

#[test]
fn a_promotion_asks_for_its_piece() {
    let text = play_from(PROMOTION, "e8;king;r;undo;e7e8;Knight;undo;e8;h3;undo;e8");
    let question = "Promote to a queen, rook, bishop or knight?";
    assert_shows(&text, &[question, "can't be promoted to a king", question, "play 1. e8=R"]);
    assert_shows(&text, &["play 1. e8=N", "The move is not played.", "play 1. h3", question]);
    assert_lacks(&text, "e8=Q");
}

#[test]
fn a_refused_move_says_why() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    for (fen, mv, reason) in [
        (start, "g1g3", "Your knight on g1 can't reach g3. A knight moves in an L"),
        (start, "Nd4", "No knight of yours can reach d4."),
        (start, "e5", "Your pawn on e2 can't reach e5."),
        (start, "Bc4", "The way is blocked by the pawn on e2."),
        (start, "Ne2", "Your own pawn on e2 is in the way."),
        (start, "exd3", "diagonally only to capture, and there is nothing on d3"),
        (start, "e4e5", "There is no piece on e4."),
        (start, "e7e5", "The pawn on e7 is Black's, and you are White."),
        (start, "Bg1f3", "Your piece on g1 is a knight, not a bishop."),
        (start, "O-O", "the bishop on f1 is between your king and the rook"),
        ("4k3/8/8/8/8/4P3/8/4K3 w - -", "e5", "two squares only at its first move"),
        ("4k3/8/8/4p3/4P3/8/8/4K3 w - -", "e5", "blocked by the pawn on e5"),
        ("4k3/8/8/b7/8/2N5/8/4K3 w - -", "Ne4", "knight on c3 is pinned"),
        ("4k3/8/8/b7/8/8/7P/4K3 w - -", "h3", "king is in check from the bishop on a5"),
        ("4k3/8/8/b7/8/8/7P/4K3 w - -", "Kd2", "would be in check on d2, from the bishop on a5"),
        ("4k3/8/8/8/8/8/8/r3K3 w - -", "Kf1", "would be in check on f1, from the rook on a1"),
        ("8/8/8/8/8/4k3/7P/4K3 w - -", "Ke2", "two kings can never stand side by side"),
        ("4k3/8/8/K2pP2r/8/8/8/8 w - d6", "exd6", "pinned: that move would put your king in check"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K -", "O-O", "while your king is in check, from the rook on e7"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "O-O", "would cross f1, which the rook on f8 attacks"),
        ("4k1r1/8/8/8/8/8/8/4K2R w K -", "e1g1", "would land in check on g1"),
        ("4k3/8/8/8/8/8/8/RN2K3 w Q -", "O-O-O", "the knight on b1 is between"),
        ("4k3/8/8/8/8/8/7P/4K3 w - -", "O-O", "you have no rook on h1"),
    ] {
        let text = play_from(fen, mv);
        assert_shows(&text, &[reason]);
        assert_lacks(&text, "You play");
    }
}

#[test]
fn a_refusal_remembers_the_game() {
    let opening = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (moves, mv, reason) in [
        (format!("{opening} 4. Ke2 a6"), "O-O", "your king has moved"),
        (format!("{opening} 4. Ke2 a6 5. Ke1 a5"), "O-O", "moving back doesn't undo that"),
        (format!("{opening} 4. Rg1 a6 5. Rh1 a5"), "O-O", "the rook from h1 has moved"),
        ("1. e4 a6 2. e5 d5 3. a3 a5".to_owned(), "exd6", "only on the very next move"),
    ] {
        assert_shows(&play_after(&moves, mv), &[reason]);
    }
}

#[test]
fn a_rook_may_castle_out_of_an_attack_and_across_one() {
    assert_shows(&play_from("rr2k3/8/8/8/8/8/8/R3K3 w Q -", "O-O-O"), &["You play 1. O-O-O"]);
}

#[test]
fn junk_costs_only_its_own_line() {
    let text = play(&[], &format!("\u{feff}hnit\r;;\x1b[2Jzz;{};e4\r", "e4".repeat(5000)));
    let answers =
        ["Did you mean `hint`?", "not a move or a command", "limit of 4096", "play 1. e4"];
    assert_shows(&text, &answers);
    assert_lacks(&text, "\x1b");
}
