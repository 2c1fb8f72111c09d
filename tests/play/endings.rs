//! Each way for a game to end, and what follows it.

use crate::{Home, MATE_IN_ONE, assert_lacks, assert_shows, play, play_from};

#[test]
fn each_ending_is_named_saved_and_can_be_undone() {
    let perpetual = "Qe8;Qh5;Qe8;Qh5";
    let before_fools_mate = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";
    for (fen, lines, cause, result, advice) in [
        (MATE_IN_ONE, "Ra8#", "Checkmate! Black's king", "1-0", "a step up"),
        (before_fools_mate, "g4", "Checkmate! White's king", "0-1", "a step down"),
        ("7k/8/8/6Q1/8/8/8/K7 w - -", "Qg6", "Stalemate: Black", "1/2-1/2", "the same"),
        ("6k1/6p1/8/7Q/8/8/8/K7 w - -", perpetual, "Threefold repetition", "1/2-1/2", "the same"),
        ("7k/8/8/8/8/8/8/KR6 w - - 98 80", "Rb2", "Fifty moves", "1/2-1/2", "the same"),
        ("7k/8/8/8/8/8/1r6/KN6 w - -", "Kxb2", "Insufficient material", "1/2-1/2", "the same"),
        (MATE_IN_ONE, "resign", "White resigns. Rookling wins", "0-1", "a step down"),
        (MATE_IN_ONE, "draw", "Rookling accepts the draw.", "1/2-1/2", "the same"),
    ] {
        let home = Home::new();
        let text = home.play(&["--fen", fen, "--level", "hard"], &format!("{lines};Ka2;hint"));
        let over = "The game is over.";
        assert_shows(&text, &[cause, result, "try level", advice, "`review`", over, over]);
        assert_shows(&home.games()[0], &[&format!("[Result \"{result}\"]")]);

        assert_shows(&home.play(&["--resume"], "undo"), &[result, "Took back", "Your move:"]);
        assert_shows(&home.games()[0], &["[Result \"*\"]"]);
    }
}

#[test]
fn mate_on_the_hundredth_half_move_wins() {
    assert_shows(&play_from("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "Ra8"), &["You win (1-0)"]);
}

#[test]
fn a_start_that_is_already_over_says_so() {
    for (fen, cause) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - -", "Checkmate!"),
        ("7k/5Q2/8/8/8/8/8/K7 b - -", "Stalemate"),
        ("7k/8/8/8/8/8/8/K7 w - -", "Insufficient material"),
    ] {
        let text = play_from(fen, "undo;review;new;e4");
        assert_shows(&text, &[cause, "over before", "no move to take", "no moves to", "1. e4"]);
        assert_lacks(&text, "try level");
    }
}

#[test]
fn the_suggested_level_stays_on_the_ladder_and_can_be_typed() {
    assert_shows(&play(&["--level", "0"], "resign"), &["level 0, the gentlest"]);
    let text = play(&["--level", "20", "--fen", MATE_IN_ONE], "Ra8");
    assert_shows(&text, &["level 20, the strongest"]);
    let text = play(&["--level", "3", "--fen", MATE_IN_ONE], "Ra8;new 4");
    assert_shows(&text, &["type `new 4`", "against Rookling (level 4)"]);
}

#[test]
fn a_draw_is_declined_when_rookling_is_winning_or_the_game_is_young() {
    let text = play_from("3qk3/8/8/8/8/8/4P3/4K3 w - -", "draw");
    assert_shows(&text, &["declines the draw: it stands better", "Your move:"]);
    let level_ending = "k7/8/p1p1p1p1/P1P1P1P1/8/8/8/K7 w - - 90 80";
    assert_shows(&play_from(level_ending, "draw"), &["accepts the draw"]);
    assert_shows(&play(&[], "draw"), &["declines the draw: there is plenty of play left"]);
}

#[test]
fn a_finished_game_can_be_reviewed() {
    let text = play_from("7k/8/5K2/6Q1/8/8/8/8 w - -", "review;Qg6;review");
    assert_shows(&text, &["A review comes after the game", "Game over: review", "Qg6", "Qg7#"]);
}

#[test]
fn resigning_against_a_side_that_cannot_mate_is_a_draw() {
    for (fen, result) in [
        ("4k3/8/8/8/8/8/8/Q3K3 w - -", "1/2-1/2"),
        ("1n2k3/8/8/8/8/8/8/Q3K3 w - -", "1/2-1/2"),
        ("4k3/p7/8/8/8/8/8/Q3K3 w - -", "0-1"),
    ] {
        let home = Home::new();
        assert_shows(&home.play(&["--fen", fen], "resign"), &[&format!("({result})")]);
        assert_shows(&home.games()[0], &[&format!("[Result \"{result}\"]")]);
    }
}

#[test]
fn the_next_level_rests_on_recent_games_and_the_help_that_they_took() {
    let flags = ["--level", "3", "--fen", MATE_IN_ONE];
    let home = Home::new();
    home.play(&flags, "resign");
    assert_shows(&home.play(&flags, "Ra8"), &["try level 3", "went both ways"]);
    let text = play(&flags, "hint;Kd1;undo;Kd1;undo;Ra8");
    assert_shows(&text, &["try level 3", "with less help"]);
}

#[test]
fn the_players_own_mistakes_can_be_tried_again() {
    let text = play_from("7k/8/5K2/6Q1/8/8/8/8 w - -", "Qg6;retry;Qg7;quit");
    assert_shows(&text, &["Puzzle 1 of 1", "Right: Qg7#", "You solved 1 of 1.", "Game over"]);
}
