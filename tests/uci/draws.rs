//! What a draw is worth, and how it is shown.

use crate::START;
use crate::common::client::Client;

/// White can repeat the position for the third time with f3g1, and is level if it does not.
const MAY_REPEAT: &str = "rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1 \
    moves f6g8 g1f3 g8f6 f3g1 f6g8 g1f3 g8f6";

#[test]
fn a_certain_draw_shows_as_certain() {
    let mut engine = Client::new();
    engine.set("UCI_ShowWDL", true);
    for position in [
        "7k/5Q2/8/8/8/8/8/K7 b - - 0 1",
        "k7/8/8/8/8/8/8/K7 w - - 0 1",
        "k7/8/8/8/8/8/8/KB6 b - - 0 1",
        "8/8/4k3/8/8/8/8/KNN5 w - - 0 1",
        "7k/8/8/8/8/8/8/KR6 w - - 97 90",
        "7k/7p/8/8/8/6R1/5q2/7K w - - 0 1",
    ] {
        let answer = engine.search(position, "go depth 6");
        assert_eq!(
            (&*answer.last().score, answer.last().wdl),
            ("cp 0", Some([0, 1000, 0])),
            "{position}"
        );
    }
    for go in ["go depth 6", "go depth 1 searchmoves 0000"] {
        assert!(engine.search(START, go).last().wdl.unwrap()[1] < 1000, "{go}");
    }
}

#[test]
fn a_side_that_cannot_force_mate_scores_barely_above_a_draw() {
    let mut engine = Client::new();
    for (position, sign) in [
        ("8/8/4k3/7p/8/2B1B3/4K3/8 w - - 0 1", 1),
        ("8/8/4k3/7p/8/2B1B3/4K3/8 b - - 0 1", -1),
        ("8/4k3/1b1b1b2/8/P7/8/4K3/8 b - - 0 1", 1),
        ("8/8/4k3/7p/8/2N5/4K3/8 w - - 0 1", 1),
    ] {
        for go in ["go nodes 1", "go depth 10"] {
            let score = engine.search(position, go).last().centipawns().unwrap();
            assert!(sign * score <= 20, "{position}: {score}");
        }
    }
}

#[test]
fn contempt_avoids_or_seeks_a_draw_except_in_analysis() {
    let mut engine = Client::new();
    let draw_scores = |engine: &mut Client| {
        engine.search(MAY_REPEAT, "go depth 3 searchmoves f3g1").last().centipawns().unwrap()
    };
    for contempt in [-200, 0, 200] {
        engine.set("Contempt", contempt);
        assert_eq!(draw_scores(&mut engine), -contempt);
        let repeats = engine.search(MAY_REPEAT, "go depth 6").played() == "f3g1";
        assert!(contempt == 0 || repeats == (contempt < 0), "{contempt}");
    }
    engine.set("UCI_AnalyseMode", true);
    assert_eq!(draw_scores(&mut engine), 0);
}

#[test]
fn contempt_counts_a_draw_against_the_engine_whoever_brings_it_about() {
    let mut engine = Client::new();
    engine.set("Contempt", 50);
    for (position, go, score) in [
        ("8/8/8/8/3k4/8/2P5/KB6 w - - 0 1", "go depth 5 searchmoves c2c3", -50),
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "go depth 5 searchmoves g1g6", -50),
        ("7k/8/8/8/8/8/8/KR6 b - - 98 90", "go depth 5", -50),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1", "go depth 5", 0),
    ] {
        engine.tell("ucinewgame");
        assert_eq!(engine.search(position, go).last().centipawns(), Some(score), "{position}");
    }
}

#[test]
fn contempt_counts_against_an_emptier_board() {
    let mut engine = Client::new();
    let mut cost_in = |position| {
        let [without, with] = [0, 100].map(|contempt| {
            engine.set("Contempt", contempt);
            engine.search(position, "go depth 1").last().centipawns().unwrap()
        });
        without - with
    };
    assert_eq!(cost_in("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"), 0);
    assert!((70..=80).contains(&cost_in("3rk3/5pp1/8/8/8/8/5PP1/2R1K3 w - - 0 1")));
}

#[test]
fn analysis_after_a_game_with_contempt_is_that_of_a_fresh_engine() {
    let analyse = |engine: &mut Client| {
        engine.set("UCI_AnalyseMode", true);
        let answer = engine.search(MAY_REPEAT, "go depth 7");
        (answer.last().get("nodes"), answer.last().pv.clone())
    };
    let mut engine = Client::new();
    engine.set("Contempt", 100);
    engine.search(MAY_REPEAT, "go depth 7");
    assert_eq!(analyse(&mut engine), analyse(&mut Client::new()));
}
