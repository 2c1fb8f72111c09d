//! Positions that have tripped other engines.

use crate::common::client::Client;
use crate::common::referee::Answer;
use crate::{MATED, OPPONENT_IN_CHECK, START};

fn search(position: &str) -> Answer {
    Client::new().search(position, "go depth 6")
}

/// The FEN that `d` shows after a position is set.
fn fen_after(engine: &mut Client, position: &str) -> String {
    let lines = engine.ask(format!("position fen {position}\nd"));
    let fen = lines.iter().find_map(|line| line.strip_prefix("Fen: "));
    fen.unwrap_or_else(|| panic!("{lines:#?}")).to_owned()
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    for (position, score) in [(MATED, "mate 0"), ("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", "cp 0")] {
        let answer = search(position);
        assert_eq!((&*answer.last().score, &answer.best), (score, &None));
    }
}

#[test]
fn mate_on_the_hundredth_half_move_wins() {
    let answer = search("7k/8/6K1/8/8/8/8/R7 w - - 99 90");
    assert_eq!((answer.played(), &*answer.last().score, &answer.ponder), ("a1a8", "mate 1", &None));
}

#[test]
fn no_line_runs_past_the_fiftieth_move() {
    let answer = search("7k/8/8/8/8/8/8/KR6 w - - 97 90");
    assert_eq!(answer.last().score, "cp 0");
    assert!(answer.infos.iter().all(|info| info.pv.len() <= 3));
}

#[test]
fn a_draw_that_nobody_claimed_is_played_on_with_care() {
    let answer = search("3rk3/8/8/8/8/8/8/2R1K3 w - - 300 0");
    assert!(!["c1c8", "c1d1"].contains(&answer.played()), "{answer:#?}");
}

#[test]
fn an_impossible_en_passant_capture_does_not_hide_a_repetition() {
    let moves = "d7d5 a1b1 h8g8 b1a1 g8h8 a1b1 h8g8 b1a1";
    let answer = search(&format!("4r2k/3p4/8/4P3/8/Q7/8/R3K3 b - - 0 1 moves {moves}"));
    assert_eq!((answer.played(), &*answer.last().score), ("g8h8", "cp 0"));
}

#[test]
fn a_game_of_twenty_thousand_plies_is_searched() {
    search(&format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(5000))).played();
}

#[test]
fn a_blocked_position_overflows_no_thread() {
    let blocked = "k7/8/p1p1p1p1/P1P1P1P1/8/8/8/K7 w - - 0 1";
    let mut engine = Client::new();
    engine.set("Threads", 2);
    let answer = engine.search(blocked, "go depth 1000 nodes 500000");
    assert!(answer.best.is_some() && answer.messages.is_empty());
    engine.search(blocked, "go depth 1000\nstop").played();
}

#[test]
fn what_editors_leave_stale_is_accepted() {
    let mut engine = Client::new();
    let stale = "4k3/8/8/8/8/8/8/R3K3 w KQkq e6";
    assert_eq!(fen_after(&mut engine, stale), "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
    assert_eq!(engine.search(stale, "go depth 2 searchmoves e1c1").played(), "e1c1");
}

#[test]
fn thirty_six_pieces_are_searched() {
    let answer = search("rnbqkbnr/pppppppp/8/8/8/NNNN4/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    assert!(answer.best.is_some() && answer.messages.is_empty());
}

#[test]
fn after_a_refused_position_there_is_no_move() {
    let mut engine = Client::new();
    for (position, cause) in [
        (&*format!("fen {OPPONENT_IN_CHECK}"), "the side not to move is in check"),
        ("fen QQQQQQQK/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/BR5Q/kBQQQQQQ w - - 0 1", "too much material"),
        ("fen rnbqkbnr/pppppppp w", "malformed FEN"),
        ("startpos moves e2e4 e7e4", "move 2 of the list: 'e7e4' is illegal"),
        ("startpos moves é2e4", "'é2e4' is not a move"),
        ("startpos moves e2e4 f7f6 d1h5 0000", "a side in check cannot pass"),
        ("startpos e2e4", "expected 'startpos' or 'fen FEN'"),
        ("startpos foo e2e4 moves e7e5", "'moves' comes before any moves"),
        ("fen 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 a1a2", "'moves' comes before any moves"),
        ("foo", "expected 'startpos' or 'fen FEN'"),
        ("", "expected 'startpos' or 'fen FEN'"),
    ] {
        engine.search(START, "go depth 1").played();
        let message = engine.message(format!("position {position}"));
        assert!(message.contains(cause), "{message}");
        engine.send("ucinewgame\ngo depth 3");
        let answer = engine.answer(START);
        assert!(answer.best.is_none() && answer.messages[0].contains("refused"), "{answer:#?}");
        for command in ["d", "eval", "go perft 1"] {
            assert!(engine.message(command).contains("refused"));
        }
    }
}

#[test]
fn unknown_words_get_one_message_and_the_position_is_set() {
    let (after_e4, rook) =
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b", "4k3/8/8/8/8/8/8/R3K3");
    let mut engine = Client::new();
    for (position, skipped, fen) in [
        ("startpos foo moves e2e4", "foo", after_e4),
        ("foo startpos 7 bar moves e2e4", "foo 7 bar", after_e4),
        (&format!("fen {rook} w - - 3 9 foo"), "foo", &format!("{rook} w - - 3 9")),
        (&format!("fen {rook} b - - foo bar"), "foo bar", &format!("{rook} b - - 0 1")),
    ] {
        let message = engine.message(format!("position startpos\nposition {position}"));
        assert_eq!(message, format!("position: skipped '{skipped}'"));
        assert!(
            engine.ask("d").iter().any(|line| line.starts_with(&format!("Fen: {fen}"))),
            "{position}"
        );
    }
}

#[test]
fn a_null_move_passes_the_turn() {
    let fen = fen_after(&mut Client::new(), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 moves 0000 e8d8");
    assert!(fen.starts_with("3k4/8/8/8/8/8/8/R3K3 w"), "{fen}");
}

#[test]
fn castling_is_written_as_the_option_says() {
    let position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    let mut engine = Client::new();
    assert_eq!(engine.search(position, "go depth 1 searchmoves e1g1").played(), "e1g1");
    engine.set("UCI_Chess960", true);
    assert_eq!(engine.search(position, "go depth 1 searchmoves e1h1").played(), "e1h1");
}

#[test]
fn chess960_castles_by_taking_the_rook() {
    let mut engine = Client::new();
    engine.set("UCI_Chess960", true);
    for (position, first_rank) in [
        ("4k3/8/8/8/8/8/8/5K1R w K - 0 1 moves f1h1", "/5RK1 b"),
        ("4k3/8/8/8/8/8/8/5K1R w K - 0 1 moves f1g1", "/6KR b"),
        ("4k3/8/8/8/8/8/8/6KR w H - 0 1 moves g1h1", "/5RK1 b"),
        ("1rk5/8/8/8/8/8/8/5KR1 w Gb - 0 1 moves f1g1 c8b8", "2kr4/8/8/8/8/8/8/5RK1 w"),
    ] {
        assert!(fen_after(&mut engine, position).contains(first_rank), "{position}");
    }
    let into_check = "position fen 4k3/8/8/8/8/8/8/qRK5 w B - 0 1 moves c1b1";
    assert!(engine.message(into_check).contains("'c1b1' is illegal"));
}

#[test]
fn a_chess960_position_keeps_its_notation_when_the_option_goes_off() {
    let mut engine = Client::new();
    engine.set("UCI_Chess960", true);
    engine.tell("position fen 4k3/8/8/8/8/8/8/6KR w H - 0 1");
    engine.send("setoption name UCI_Chess960 value false\ngo depth 1 searchmoves g1h1");
    assert!(engine.read_through("bestmove").pop().unwrap().starts_with("bestmove g1h1"));
}
