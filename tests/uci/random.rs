//! Seeded random commands, with random pauses between them.

use std::thread;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::client::{Client, position_command};
use crate::common::referee::Referee;
use crate::{MATE_IN_ONE, MATED, ONE_LEGAL_MOVE, OPPONENT_IN_CHECK, START, count};

const SESSIONS: u64 = 24;
const COMMANDS_PER_SESSION: usize = 60;

const POSITIONS: [&str; 7] = [
    START,
    "startpos moves e2e4",
    "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 1",
    MATE_IN_ONE,
    MATED,
    ONE_LEGAL_MOVE,
    OPPONENT_IN_CHECK,
];

/// Each is either quick or open-ended, so the end of input ends them all.
const SEARCHES: [&str; 12] = [
    "go",
    "go infinite",
    "go infinite depth 1",
    "go ponder wtime 30 btime 30",
    "go ponder depth 2",
    "go depth 1",
    "go depth 4",
    "go nodes 300",
    "go movetime 12",
    "go wtime -5 btime 0",
    "go btime 40",
    "go depth",
];

const OTHERS: [&str; 15] = [
    "stop",
    "stop",
    "ponderhit",
    "ponderhit",
    "isready",
    "isready",
    "ucinewgame",
    "setoption name Hash value 1",
    "setoption name Hash value 2",
    "setoption name Threads value 1",
    "setoption name Threads value 3",
    "setoption name MultiPV value 3",
    "setoption name Clear Hash",
    "setoption name Nope",
    "xboard",
];

/// Runs one session, and checks that each `go` is answered, in order, for its own position.
fn run_session(seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut engine = Client::new();
    let mut position = START;
    let mut searched = Vec::new();
    let mut pings = 0;
    for _ in 0..rng.random_range(1..=COMMANDS_PER_SESSION) {
        match rng.random_range(0..6) {
            0 => {
                position = POSITIONS.choose(&mut rng).unwrap();
                engine.send(position_command(position));
            }
            1 | 2 => {
                searched.push(position);
                engine.send(SEARCHES.choose(&mut rng).unwrap());
            }
            _ => {
                let command = *OTHERS.choose(&mut rng).unwrap();
                pings += usize::from(command == "isready");
                engine.send(command);
            }
        }
        if rng.random_bool(0.4) {
            thread::sleep(Duration::from_micros(rng.random_range(0..4000)));
        }
    }
    let mut lines = if rng.random() { engine.quit() } else { engine.close() };

    assert_eq!(count(&lines, "readyok"), pings);
    assert_eq!(count(&lines, "bestmove"), searched.len());
    lines.retain(|line| line != "readyok" && !line.starts_with("info string"));
    let answers = lines.split_inclusive(|line| line.starts_with("bestmove"));
    assert_eq!(answers.clone().count(), searched.len(), "lines came after the last bestmove");
    for (lines, position) in answers.zip(searched) {
        let judged_from = if position == OPPONENT_IN_CHECK { START } else { position };
        let answer = Referee::new(judged_from, false).judge(lines);
        assert_eq!(answer.best.is_none(), [MATED, OPPONENT_IN_CHECK].contains(&position));
    }
}

#[test]
fn every_go_gets_one_bestmove_for_its_own_position() {
    let sessions = std::env::var("ROOKLING_SESSIONS").map_or(SESSIONS, |n| n.parse().unwrap());
    for seed in 0..sessions {
        // The test harness shows this only on failure.
        println!("seed {seed}");
        run_session(seed);
    }
}
