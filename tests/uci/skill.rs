//! Play below full strength, as a client sees it.

use crate::common::client::Client;
use crate::{MATE_IN_ONE, MATED, ONE_LEGAL_MOVE, START};

const MIDDLE_GAME: &str = "startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d4";

fn at_level(level: u32, seed: u32) -> Client {
    let mut engine = Client::new();
    engine.set("Skill Level", level);
    engine.set("Seed", seed);
    engine
}

/// What a search says of its strength.
fn notice(engine: &mut Client) -> String {
    engine.search(START, "go depth 1").messages.concat()
}

/// The engine's first moves against itself.
fn game(engine: &mut Client) -> String {
    (0..16).fold("startpos moves".to_owned(), |game, ply| {
        let answer = engine.search(if ply == 0 { START } else { &game }, "go");
        format!("{game} {}", answer.played())
    })
}

#[test]
fn the_first_of_several_lines_starts_with_the_move_played() {
    let mut engine = at_level(3, 1);
    engine.set("MultiPV", 4);
    let mut slips = 0;
    for seed in 1..=30 {
        engine.set("Seed", seed);
        // The referee holds the move and the ponder move to the last `multipv 1` line.
        let answer = engine.search(MIDDLE_GAME, "go wtime 60000 btime 60000");
        let [played, others @ ..] = answer.last_lines() else { panic!("no lines") };
        assert_eq!(others.len(), 3);
        assert!(others.iter().all(|line| line.pv[0] != answer.played()));
        slips += usize::from(others[0].centipawns() > played.centipawns());
    }
    assert!(slips > 0, "a slip shows its own score, below that of the best move");
}

#[test]
fn a_rating_overrides_a_name_which_overrides_a_level() {
    let mut engine = Client::new();
    engine.set("UCI_Elo", 1600);
    assert_eq!(notice(&mut engine), "");
    for (option, value, said) in [
        ("Skill Level", "3", "to level 3 "),
        ("Difficulty", "nORMAL", "to Normal "),
        ("UCI_LimitStrength", "true", "to Elo 1600,"),
        ("UCI_LimitStrength", "false", "to Normal "),
        ("Difficulty", "Full", "to level 3 "),
    ] {
        engine.set(option, value);
        assert!(notice(&mut engine).contains(said), "{option} {value}");
    }
}

#[test]
fn a_level_says_which_people_it_plays_like() {
    assert!(notice(&mut at_level(6, 1)).contains("like a Lichess rating of about 1"));
    assert!(notice(&mut at_level(19, 1)).contains("like a Lichess rating of over 2500"));
}

#[test]
fn a_bad_value_is_clamped_or_refused() {
    let mut engine = Client::new();
    assert!(engine.message("setoption name Skill Level value -4").ends_with("set to 0"));
    assert!(engine.message("setoption name UCI_Elo value 9000").contains("set to"));
    assert!(engine.message("setoption name Skill Level value easy").contains("unchanged"));
    let refusal = engine.message("setoption name Difficulty value Brutal");
    assert!(refusal.contains("unchanged") && refusal.contains("Easy, Normal, Hard"));
    assert!(notice(&mut engine).contains("to level 0 "));
}

#[test]
fn the_seed_and_the_moves_alone_decide_the_game() {
    let first = game(&mut at_level(12, 7));
    let mut other = Client::new();
    other.set("Threads", 2);
    other.set("Hash", 3);
    other.search(START, "go depth 7");
    other.set("Skill Level", 12);
    other.set("Seed", 8);
    assert_ne!(game(&mut other), first);
    other.set("Seed", 7);
    assert_eq!(game(&mut other), first);
}

#[test]
fn each_game_gets_a_fresh_seed_that_replays_it() {
    let mut engine = at_level(1, 0);
    let (said, first) = (notice(&mut engine), game(&mut engine));
    engine.tell("ucinewgame");
    assert_ne!(notice(&mut engine), said);
    engine.set("Seed", said.rsplit(' ').next().unwrap());
    assert_eq!(game(&mut engine), first);
}

#[test]
fn the_words_of_go_keep_their_meaning() {
    let mut engine = at_level(0, 1);
    assert_eq!(engine.search(START, "go searchmoves a2a4").played(), "a2a4");
    assert_eq!(engine.search(MATE_IN_ONE, "go").last().score, "mate 1");
    assert_eq!(engine.search(ONE_LEGAL_MOVE, "go nodes 1").played(), "a1b2");
    assert_eq!(engine.search(MATED, "go").best, None);
    for (go, release) in [("go infinite", "stop"), ("go ponder", "ponderhit")] {
        engine.send(format!("position startpos\n{go}"));
        engine.expect_no_move_yet();
        engine.send(release);
        assert!(engine.answer(START).best.is_some());
    }
}
