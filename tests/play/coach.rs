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

#[test]
fn threats_and_the_coach_both_see_a_tactic_coming() {
    let fen = "rnbq1rk1/pppp1p1p/3b4/4p1n1/6pQ/1BN5/PPPP1PPP/R1B1K2R w KQ - 0 10";
    let text = coached(fen, "threats;h3;why;n");
    assert_shows(
        &text,
        &["threatens Nf3+", "win the queen", "Coach: h3 would let Black win the queen"],
    );
    assert_shows(&text, &["would be a blunder", "best answer would be 10... Nf3+", "not played"]);
    let text = coached("8/8/8/8/5k2/8/p5K1/7N w - -", "threats");
    assert_shows(&text, &["threatens a1=Q", "make a queen of the pawn on a2"]);
}

#[test]
fn it_never_objects_to_its_own_hint() {
    for fen in [
        "r1b3nr/pppnk2p/5q2/3PN1BQ/8/2N5/PPP2PPP/R3KB1R w KQ - 3 14",
        "r6k/6pp/7N/8/8/1Q6/8/6K1 w - -",
        "rnbq1rk1/pppp1p1p/3b4/4p1n1/6pQ/1BN5/PPPP1PPP/R1B1K2R w KQ - 0 10",
    ] {
        let hints = coached(fen, "hint;hint;hint");
        let (mv, _) = hints.rsplit_once("Try ").unwrap().1.split_once(':').unwrap();
        let text = coached(fen, mv);
        assert_shows(&text, &["You play"]);
        assert_lacks(&text, "Coach:");
        assert_lacks(&text, "Careful");
    }
}

#[test]
fn it_praises_a_tactic_and_says_why() {
    let text = coached("r3k3/7p/8/3N4/8/8/6PP/4K3 w - -", "Nc7;why");
    assert_shows(&text, &["Well played: you found a way to win a rook", "Nc7+ was a good move"]);
    assert_shows(&play(&[], "why"), &["No move has been played yet."]);
}

#[test]
fn a_missed_mate_is_mentioned_though_the_game_is_won() {
    let text = coached("7k/8/6K1/8/8/8/8/R7 w - -", "Rf1");
    assert_shows(&text, &["You play", "Careful: you missed mate in 1."]);
}
