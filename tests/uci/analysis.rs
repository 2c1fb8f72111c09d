//! What an analyst asks for: MultiPV, searchmoves, mates and winning chances.

use std::collections::HashSet;

use crate::common::client::Client;
use crate::{MATE_IN_ONE, MATED, ONE_LEGAL_MOVE, START};

#[test]
fn multipv_gives_different_moves_best_first() {
    let mut engine = Client::new();
    engine.set("MultiPV", 4);
    let answer = engine.search(START, "go depth 6");
    let lines = answer.last_lines();
    assert_eq!(lines.iter().map(|line| line.get("multipv")).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert_eq!(lines.iter().map(|line| &line.pv[0]).collect::<HashSet<_>>().len(), 4);
    assert!(lines.is_sorted_by(|a, b| a.centipawns() >= b.centipawns()), "{lines:#?}");
}

#[test]
fn the_lines_of_one_depth_descend_wherever_a_search_is_cut_off() {
    let reported = "rnbqkb1r/pp1p1ppp/2p1pn2/8/8/3PPN2/PPP2PPP/RNBQKB1R w KQkq - 0 1";
    let mut engine = Client::new();
    for (position, lines) in [(reported, 4), (START, 3), ("startpos moves e2e4 c7c5", 8)] {
        engine.set("MultiPV", lines);
        for nodes in (200..6000).step_by(97).chain([25_345]) {
            engine.send("ucinewgame");
            let answer = engine.search(position, &format!("go nodes {nodes}"));
            let standings =
                answer.last_lines().iter().map(|line| (line.get("depth"), line.centipawns()));
            assert!(standings.rev().is_sorted(), "{position}, {nodes}: {:#?}", answer.last_lines());
        }
    }
}

#[test]
fn multipv_gives_no_more_lines_than_there_are_moves() {
    let mut engine = Client::new();
    engine.set("MultiPV", 5);
    let answer = engine.search(ONE_LEGAL_MOVE, "go depth 4");
    assert_eq!((answer.last_lines().len(), answer.played()), (1, "a1b2"));
    assert_eq!(engine.search(START, "go depth 4 searchmoves a2a3 h2h4").last_lines().len(), 2);
    engine.set("MultiPV", 500);
    assert_eq!(engine.search(START, "go depth 2").last_lines().len(), 20);
}

#[test]
fn searchmoves_leaves_out_even_a_mate() {
    let answer = Client::new().search(MATE_IN_ONE, "go searchmoves a1b1 a1a2 depth 3");
    assert!(answer.infos.iter().all(|info| ["a1b1", "a1a2"].contains(&&*info.pv[0])));
}

#[test]
fn searchmoves_with_no_legal_move_gives_none() {
    let mut engine = Client::new();
    let null = engine.search(START, "go depth 2 searchmoves 0000");
    assert_eq!((null.best, null.messages.len()), (None, 0));
    let illegal = engine.search(START, "go depth 2 searchmoves e2e5");
    assert_eq!((illegal.best, illegal.messages), (None, vec!["go: 'e2e5' is illegal".to_owned()]));
}

#[test]
fn go_mate_ends_with_the_mate() {
    let mut engine = Client::new();
    assert_eq!(engine.search("7k/8/5K2/8/8/8/8/R7 w - - 0 1", "go mate 2").last().score, "mate 2");
    assert_eq!(
        engine.search("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "go depth 6").last().score,
        "mate -1"
    );
}

#[test]
fn winning_chances_are_shown_on_request_and_from_the_movers_side() {
    let mut engine = Client::new();
    assert_eq!(engine.search(START, "go depth 2").last().wdl, None);
    engine.set("UCI_ShowWDL", true);
    let answer = engine.search(START, "go depth 4");
    assert!(answer.infos.iter().all(|info| info.wdl.unwrap().iter().sum::<u32>() == 1000));
    assert_eq!(engine.search(MATE_IN_ONE, "go depth 2").last().wdl, Some([1000, 0, 0]));
    assert_eq!(engine.search(MATED, "go depth 2").last().wdl, Some([0, 0, 1000]));
}

#[test]
fn a_new_game_or_a_cleared_table_repeats_the_search_exactly() {
    let mut engine = Client::new();
    let mut nodes_after = |command: &str| {
        engine.tell(command);
        engine.search(START, "go depth 10").last().get("nodes")
    };
    let fresh = nodes_after("ucinewgame");
    assert_ne!(nodes_after(""), fresh);
    assert_eq!(nodes_after("ucinewgame"), fresh);
    assert_eq!(nodes_after("setoption name Clear Hash"), fresh);
}

#[test]
fn hashfull_shows_the_size_of_the_table() {
    let mut engine = Client::new();
    let [small, large] = [1, 32].map(|megabytes| {
        engine.set("Hash", megabytes);
        engine.search(START, "go nodes 60000").last().get("hashfull")
    });
    assert!(large * 4 < small && small <= 1000, "{small} and {large}");
}
