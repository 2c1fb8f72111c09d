//! Clocks and other limits, at their edges.
//!
//! A search with no time ends the first time that it looks at the clock, so its nodes show it.
//! `src/cli/uci/clock_tests.rs` checks the times themselves, by a stopwatch that it passes in.

use crate::START;
use crate::common::client::Client;

const BLACK_TO_MOVE: &str = "startpos moves e2e4";
/// The search looks at the clock after every 1,024 nodes, give or take the moves of one node.
const NODES_AT_FIRST_LOOK: u64 = 1100;

#[track_caller]
fn assert_moves_at_once(engine: &mut Client, position: &str, go: &str) {
    let answer = engine.search(position, go);
    assert!(answer.best.is_some() && answer.messages.is_empty(), "{go}: {answer:#?}");
    assert!(answer.last().get("nodes") <= NODES_AT_FIRST_LOOK, "{go}: {answer:#?}");
}

#[test]
fn the_smallest_limits_still_give_a_scored_line_and_a_move() {
    let mut engine = Client::new();
    for go in ["wtime 0 btime 0", "movetime 0", "depth 0", "nodes 1", "nodes 0", "depth -1"] {
        assert_moves_at_once(&mut engine, START, &format!("go {go}"));
    }
}

#[test]
fn only_our_own_negative_clock_hurries_us() {
    let mut engine = Client::new();
    let [white_has_time, black_has_time] =
        ["go wtime 999999999 btime -70 depth 9", "go wtime -70 btime 999999999 depth 9"];
    assert_moves_at_once(&mut engine, START, black_has_time);
    assert_moves_at_once(&mut engine, BLACK_TO_MOVE, white_has_time);
    assert_eq!(engine.search(START, white_has_time).last().get("depth"), 9);
    assert_eq!(engine.search(BLACK_TO_MOVE, black_has_time).last().get("depth"), 9);
}

#[test]
fn the_increment_is_not_spent_before_it_comes() {
    let mut engine = Client::new();
    for more in ["winc 5000", "winc 999999999", "winc 999999999 movestogo 1"] {
        assert_moves_at_once(&mut engine, START, &format!("go wtime 60 btime 60 {more}"));
    }
}

#[test]
fn a_lone_clock_of_either_side_is_enough() {
    let mut engine = Client::new();
    for position in [START, BLACK_TO_MOVE] {
        assert_moves_at_once(&mut engine, position, "go wtime 50");
        assert_moves_at_once(&mut engine, position, "go btime 50");
    }
}

#[test]
fn a_fixed_time_outlasts_a_larger_overhead() {
    let mut engine = Client::new();
    engine.set("Move Overhead", 5000);
    // A busy machine can only make the search last longer.
    assert!(engine.search(START, "go movetime 200").last().get("time") >= 100);
}

#[test]
fn the_first_limit_that_is_met_ends_the_search() {
    let mut engine = Client::new();
    let clocks = "go wtime 999999999 btime 999999999";
    assert_eq!(engine.search(START, &format!("{clocks} depth 4")).last().get("depth"), 4);
    let nodes = engine.search(START, &format!("{clocks} nodes 5000")).last().get("nodes");
    assert!((4000..=7000).contains(&nodes), "{nodes}");
    assert_moves_at_once(&mut engine, START, &format!("{clocks} depth 100 movetime 0"));
}

#[test]
fn numbers_too_large_to_hold_do_no_harm() {
    let huge = "9".repeat(30);
    let words = ["wtime", "btime", "winc", "binc", "movestogo", "movetime", "nodes", "mate"];
    let go = words.map(|word| format!("{word} {huge}")).join(" ");
    let answer = Client::new().search(START, &format!("go {go} depth 3"));
    assert_eq!((answer.last().get("depth"), answer.messages.len()), (3, 0));
}

#[test]
fn the_only_legal_move_does_not_use_up_the_clock() {
    let position = "k7/p7/8/8/8/8/1r6/K7 w - - 0 1";
    assert_eq!(Client::new().search(position, "go wtime 999999999 btime 1").played(), "a1b2");
}

#[test]
fn time_is_checked_inside_the_first_iteration() {
    let queens = "qqqqkqqq/3qq3/8/8/8/8/3QQ3/QQQQKQQQ w - - 0 1";
    let mut engine = Client::new();
    assert_moves_at_once(&mut engine, queens, "go movetime 0");
    assert!(engine.search(queens, "go nodes 100").last().get("nodes") < 3000);
}
