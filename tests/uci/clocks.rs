//! Clocks and other limits, at their edges.

use crate::START;
use crate::common::client::Client;

const BLACK_TO_MOVE: &str = "startpos moves e2e4";

#[test]
fn the_smallest_limits_still_give_a_scored_line_and_a_move() {
    let mut engine = Client::new();
    for go in ["wtime 0 btime 0", "movetime 0", "depth 0", "nodes 1", "nodes 0", "depth -1"] {
        let answer = engine.search(START, &format!("go {go}"));
        assert!(answer.best.is_some() && answer.messages.is_empty(), "{go}: {answer:#?}");
    }
}

#[test]
fn only_our_own_negative_clock_hurries_us() {
    let mut engine = Client::new();
    engine.search(START, "go wtime 5000 btime -70").played();
    engine.search(START, "go wtime -70 btime 5000").played();
    assert_eq!(engine.search(START, "go wtime 999999999 btime -70 depth 6").last().get("depth"), 6);
    engine.search(START, "go wtime -70 btime 999999999").played();
    engine.search(BLACK_TO_MOVE, "go wtime 999999999 btime -70").played();
}

#[test]
fn the_increment_is_not_spent_before_it_comes() {
    let mut engine = Client::new();
    for increment in [5000, 999_999_999] {
        for moves_to_go in ["", "movestogo 1"] {
            let go =
                format!("go wtime 60 btime 60 winc {increment} binc {increment} {moves_to_go}");
            engine.search(START, &go).played();
        }
    }
}

#[test]
fn a_lone_clock_of_either_side_is_enough() {
    let mut engine = Client::new();
    for position in [START, BLACK_TO_MOVE] {
        engine.search(position, "go wtime 100").played();
        engine.search(position, "go btime 100").played();
    }
    engine.search(START, "go btime 999999999 binc 999999999").played();
}

#[test]
fn the_first_limit_that_is_met_ends_the_search() {
    let mut engine = Client::new();
    let clocks = "go wtime 999999999 btime 999999999";
    assert_eq!(engine.search(START, &format!("{clocks} depth 4")).last().get("depth"), 4);
    let nodes = engine.search(START, &format!("{clocks} nodes 5000")).last().get("nodes");
    assert!((4000..=7000).contains(&nodes), "{nodes}");
    engine.search(START, &format!("{clocks} depth 100 movetime 200")).played();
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
    engine.search(queens, "go movetime 100").played();
    assert!(engine.search(queens, "go nodes 100").last().get("nodes") < 3000);
}
