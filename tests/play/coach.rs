//! The coach's questions, and `threats`.

use crate::{assert_lacks, assert_shows, play, play_after};

fn coached(fen: &str, lines: &str) -> String {
    play(&["--coach", "--fen", fen], lines)
}

#[test]
fn it_asks_before_each_kind_of_blunder() {
    for (fen, mv, objection) in [
        ("4k3/8/4p3/8/8/8/8/3QK3 w - -", "Qd5", "Qd5 would leave the queen on d5 hanging"),
        ("1r4k1/5ppp/8/8/8/8/5PPP/R5K1 w - -", "Ra7", "Ra7 would allow mate in 1 on the back rank"),
        ("7k/8/8/6Q1/8/8/8/K7 w - -", "Qg6", "stalemate the opponent"),
    ] {
        let text = coached(fen, &format!("{mv};n;{mv};;{mv};y"));
        let not_played = "The move is not played.";
        assert_shows(&text, &[objection, "anyway?", not_played, not_played, "You play 1."]);
        assert_eq!(text.matches("You play").count(), 1, "{text}");
        assert_lacks(&play(&["--fen", fen], mv), "Coach");
    }
}

#[test]
fn another_move_is_an_answer_and_no_answer_plays_nothing() {
    let text = coached("4k3/8/4p3/8/8/8/8/3QK3 w - -", "Qd5;Qd4;undo;Qd5");
    assert_shows(&text, &["Coach", "You play 1. Qd4", "Coach"]);
    assert_lacks(&text, "You play 1. Qd5");
}

#[test]
fn it_is_silent_when_there_is_nothing_better() {
    for (fen, mv) in [
        // An even trade.
        ("3qk3/7p/8/8/8/8/7P/3QK3 w - -", "Qxd8"),
        // The only move, though mate follows.
        ("8/8/8/8/8/1k6/7r/K7 w - -", "Kb1"),
        // A stalemate by the side that cannot win.
        ("8/8/8/8/8/3K4/p7/k7 w - -", "Kc2"),
    ] {
        let text = coached(fen, mv);
        assert_shows(&text, &["You play"]);
        assert_lacks(&text, "Coach");
    }
}

#[test]
fn it_can_be_called_in_during_a_game() {
    let text = play_after("1. e4 e5", "coach;Ba6;n;coach off;Ba6");
    assert_shows(&text, &["coach is on", "bishop on a6 hanging", "coach is off", "play 2. Ba6"]);
}

#[test]
fn threats_shows_attacks_mates_and_hanging_pieces() {
    let text = play_after("1. e4 e5 2. Bc4 Nc6 3. Qh5", "threats");
    assert_shows(&text, &["*p*", "The last move, Qh5, attacks", "your pawn on f7"]);
    assert_shows(&text, &["threatens Qxf7# (queen from h5 takes the pawn on f7)"]);
    let text = play_after("1. e4 d5 2. Qg4 Nf6", "threats");
    assert_shows(&text, &["attacks your queen on g4", "threatens", "the queen"]);
    let text = play_after("1. e4 a6", "threats");
    assert_shows(&text, &["attacks nothing", "threatens nothing"]);
}
