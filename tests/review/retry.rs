//! Mistakes set again as puzzles.

use crate::{assert_in_order, review_typing};

/// White misses Re8#, and nothing else comes near it.
const MISSED_MATE: &str = "[FEN \"6k1/5ppp/8/8/8/7P/r4PP1/4R1K1 w - - 0 1\"]\n\n1. Kh2 *\n\n";
/// Most moves are as good as the best, and only a few lose the queen.
const HUNG_QUEEN: &str = "[FEN \"4k3/4p3/8/8/8/Q7/8/4K3 w - - 0 1\"]\n\n1. Qd6 *\n\n";

fn retry(pgn: &str, typed: &str) -> String {
    let finished = review_typing(pgn, &["--retry"], typed);
    assert_eq!((finished.code, finished.stderr.as_str()), (0, ""));
    finished.stdout
}

#[test]
fn a_puzzle_is_asked_until_it_is_solved_and_is_not_given_away() {
    let stdout = retry(MISSED_MATE, "kh2\nwhat\nKg3\nRe2\nHINT\r\nhint\ne1e8\n");
    let parts = [
        "Puzzle 1 of 1",
        "White played 1. Kh2 here.",
        "Kh2 is the move of the game.",
        "That is not a move.",
        "king",
        "Re2 is a blunder. You left the rook on e2 hanging. The reply would be 1... Rxe2",
        "You have checkmate in one move.",
        "Look at your rook on e1.",
        "Right: Re8# is the best move.",
        "You solved 1 of 1.",
        "White missed mate in 1",
    ];
    assert_in_order(&stdout, &parts);
    let (before_solving, _) = stdout.split_once("HINT").unwrap();
    assert!(!before_solving.contains("Re8") && !before_solving.contains("mate"), "{stdout}");
}

#[test]
fn any_good_move_solves_a_puzzle() {
    for typed in ["Qa4+\n", "Qa8+\n"] {
        assert_in_order(&retry(HUNG_QUEEN, typed), &["Right: Qa", "You solved 1 of 1."]);
    }
}

#[test]
fn skip_shows_the_solution_and_quit_ends_the_review() {
    for last in ["quit\n", ""] {
        let stdout = retry(&MISSED_MATE.repeat(3), &format!("skip\n{last}"));
        let parts = ["The best line is 1. Re8#.", "You solved 0 of 1.", "Game 2", "Puzzle 1 of 1"];
        assert_in_order(&stdout, &parts);
        assert!(!stdout.contains("Game 3"));
    }
}

#[test]
fn a_game_without_mistakes_has_no_puzzle() {
    let stdout = retry(&MISSED_MATE.replace("Kh2", "Re8#"), "");
    assert_in_order(&stdout, &["There is no mistake or blunder to retry.", "made no errors"]);
}

#[test]
fn a_programs_mistakes_are_not_set_and_an_idea_is_set_once() {
    // White misses the same mate three times, and Black allows it twice.
    let pgn = "[BlackType \"program\"]\n[FEN \"6k1/5ppp/8/8/8/7P/r4PP1/4R1K1 w - - 0 1\"]\n\n\
        1. Kh2 Rb2 2. Kg1 Ra2 3. Kh2 *";
    assert_in_order(&retry(pgn, "skip\n"), &["Puzzle 1 of 1", "White played 1. Kh2"]);
}

#[test]
fn a_new_blunder_is_set_even_if_the_best_move_is_the_same() {
    let pgn = format!("[BlackType \"program\"]\n{}", MISSED_MATE.replace("Kh2", "Kh2 Rb2 2. Re2"));
    let parts = ["Puzzle 1 of 2", "White played 1. Kh2", "Puzzle 2 of 2", "White played 2. Re2"];
    assert_in_order(&retry(&pgn, "skip\nskip\n"), &parts);
}
