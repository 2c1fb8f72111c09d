//! Sessions as real clients hold them.

use crate::common::client::{Client, position_command};
use crate::common::referee::Referee;
use crate::{START, count};

/// Plays the engine against itself, sending the given lines after each `position`.
fn play(engine: &mut Client, start: &str, chess960: bool, plies: usize, go: &str) {
    let mut game = Referee::new(start, chess960);
    let mut position = start.to_owned();
    for ply in 0..plies {
        if game.is_over() {
            break;
        }
        engine.send(format!("{}\n{go}", position_command(&position)));
        if go.starts_with("isready") {
            assert_eq!(engine.read_through("readyok").len(), 1);
        }
        let answer = engine.answer(&position);
        assert_eq!(answer.messages, [""; 0]);
        game.play(answer.played());
        position += &format!("{} {}", if ply == 0 { " moves" } else { "" }, answer.played());
    }
}

#[test]
fn the_handshake_names_the_engine_and_its_defaults_are_all_accepted() {
    let mut engine = Client::new();
    let lines = engine.ask("uci");
    assert!(lines[0].starts_with("id name Rookling ") && lines[1].starts_with("id author "));
    assert_eq!(lines.last().unwrap(), "uciok");
    for line in &lines[2..lines.len() - 1] {
        let (name, kind) = line.strip_prefix("option name ").unwrap().split_once(" type ").unwrap();
        match kind.split(' ').collect::<Vec<_>>()[..] {
            ["button"] => engine.tell(format!("setoption name {name}")),
            ["spin", "default", default, "min", min, "max", max] => {
                // Cute Chess drops a spin that is out of order or over 32 bits.
                assert!([min, default, max].map(|n| n.parse::<i32>().unwrap()).is_sorted());
                engine.set(name, default);
            }
            ["check" | "string" | "combo", "default", default, ..] => engine.set(name, default),
            _ => panic!("malformed: {line}"),
        }
    }
}

#[test]
fn cute_chess_pings_before_each_move_and_adds_limits_to_its_clocks() {
    let mut engine = Client::new();
    engine.ask("uci\nsetoption name Ponder value true\nucinewgame");
    play(&mut engine, START, false, 300, "isready\ngo wtime 60000 btime -12 movestogo 40 depth 3");
    assert_eq!(engine.quit(), [""; 0]);
}

#[test]
fn fastchess_sends_the_options_before_every_game_and_ends_with_stop() {
    let double_random = "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/RKRBBNNQ w CAgb - 0 1";
    let mut engine = Client::new();
    for (start, chess960) in [(START, false), (double_random, true)] {
        engine.set("Threads", 2);
        engine.set("Hash", 8);
        engine.set("UCI_Chess960", chess960);
        engine.tell("ucinewgame");
        play(&mut engine, start, chess960, 60, "go nodes 1500");
    }
    engine.send("stop");
    assert_eq!(engine.quit(), [""; 0]);
}

#[test]
fn lichess_bot_ponders_with_its_stock_settings() {
    let mut engine = Client::new();
    // Its Hash is 512, which would only make the test slow.
    for (name, value) in [("Move Overhead", 100), ("Threads", 4), ("Hash", 32)] {
        engine.set(name, value);
    }
    engine.set("Ponder", true);
    engine.set("UCI_ShowWDL", true);
    assert!(engine.message("setoption name SyzygyPath value ./syzygy/").contains("./syzygy/"));
    let after_double_push = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";
    play(&mut engine, after_double_push, false, 4, "go movetime 150");
    play(&mut engine, START, false, 10, "go ponder wtime 1 btime 1 winc 0 binc 0\nponderhit");
    play(&mut engine, START, false, 10, "go ponder wtime 60000 btime 60000\nstop");
}

#[test]
fn arena_tries_xboard_first() {
    let lines = Client::new().ask("xboard\nuci");
    assert_eq!((count(&lines, "info string"), count(&lines, "uciok")), (1, 1));
}

#[test]
fn fritz_sets_options_that_are_not_there_and_analyses_without_ceremony() {
    let mut engine = Client::new();
    engine.send("uci\nsetoption name NalimovPath value C:\\TB\nposition startpos\ngo infinite");
    assert_eq!(count(engine.read_through("info depth 3 "), "info string"), 1);
    engine.send("stop");
    engine.answer(START).played();
}
