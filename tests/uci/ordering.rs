//! Commands in awkward orders: each `go` gets exactly one `bestmove`.

use crate::common::client::{Client, position_command};
use crate::common::{finish, rookling, run};
use crate::{MATE_IN_ONE, MATED, START, count};

const OTHER_GAME: &str = "startpos moves d2d4";

#[test]
fn stop_and_ponderhit_while_idle_do_not_reach_the_next_search() {
    let mut engine = Client::new();
    engine.tell("stop\nponderhit");
    engine.send("stop\ngo infinite");
    engine.read_through("info depth 5 ");
    engine.expect_no_move_yet();
    engine.send("stop");
    engine.answer(START).played();
}

#[test]
fn go_and_stop_in_one_write_give_one_move() {
    let mut engine = Client::new();
    for _ in 0..20 {
        engine.search(START, "go infinite\nstop").played();
    }
    assert_eq!(engine.quit(), [""; 0]);
}

#[test]
fn a_finished_search_holds_its_move_until_told() {
    let mut engine = Client::new();
    for (go, release) in [
        ("go infinite", "stop"),
        ("go infinite depth 2 movetime 1", "stop"),
        ("go ponder", "stop"),
        ("go ponder wtime 10 btime 10", "ponderhit"),
        ("go ponder depth 2", "ponderhit"),
        ("go ponder infinite depth 2\nponderhit", "stop"),
    ] {
        for (position, best) in [(MATE_IN_ONE, Some("a1a8")), (MATED, None)] {
            engine.send(format!("{}\n{go}", position_command(position)));
            engine.read_through("info depth");
            engine.expect_no_move_yet();
            engine.send(release);
            assert_eq!(engine.answer(position).best.as_deref(), best, "{go}");
        }
    }
}

#[test]
fn pondering_ignores_the_clock_until_ponderhit() {
    let mut engine = Client::new();
    engine.send("go ponder wtime 1 btime 1");
    engine.read_through("info depth 7 ");
    engine.expect_no_move_yet();
    engine.send("ponderhit");
    assert!(engine.answer(START).ponder.is_some());
}

#[test]
fn a_ponder_miss_in_one_write_gives_each_position_its_move() {
    let mut engine = Client::new();
    engine.send(format!("go ponder wtime 900 btime 900\nstop\nposition {OTHER_GAME}\ngo depth 3"));
    engine.answer(START).played();
    assert_eq!(engine.answer(OTHER_GAME).last().get("depth"), 3);
}

#[test]
fn ponderhit_reaches_a_search_that_has_not_started_yet() {
    let mut engine = Client::new();
    engine.send("go depth 8\ngo ponder depth 3\nponderhit");
    assert_eq!(engine.answer(START).last().get("depth"), 8);
    assert_eq!(engine.answer(START).last().get("depth"), 3);
}

#[test]
fn commands_during_a_search_apply_to_the_next() {
    let mut engine = Client::new();
    engine.send(format!(
        "go depth 7\nposition {OTHER_GAME}\nsetoption name MultiPV value 2\ngo depth 5\ngo depth 5"
    ));
    assert_eq!(engine.answer(START).last_lines().len(), 1);
    for _ in 0..2 {
        let answer = engine.answer(OTHER_GAME);
        assert_eq!((answer.last().get("depth"), answer.last_lines().len()), (5, 2));
    }
}

#[test]
fn go_ends_a_search_that_would_never_end() {
    let mut engine = Client::new();
    engine.send(format!("go infinite\nposition {OTHER_GAME}\ngo depth 4"));
    engine.answer(START).played();
    assert_eq!(engine.answer(OTHER_GAME).last().get("depth"), 4);
}

#[test]
fn isready_stop_and_quit_overtake_waiting_commands() {
    let backlog = "go depth 99\nsetoption name Hash value 2\nucinewgame\ngo movetime 999999999";
    let mut engine = Client::new();
    assert_eq!(count(engine.ask(backlog), "bestmove"), 0);
    assert_eq!(count(engine.ask("stop"), "bestmove"), 2);
    engine.send(backlog);
    assert_eq!(count(engine.quit(), "bestmove"), 2);
}

#[test]
fn options_sent_during_analysis_do_not_end_it() {
    let mut engine = Client::new();
    engine.send("go infinite\nsetoption name Threads value 2\nsetoption name Clear Hash");
    engine.expect_no_move_yet();
    assert_eq!(count(engine.ask("stop"), "bestmove"), 1);
}

#[test]
fn the_end_of_input_lets_a_bounded_search_finish() {
    let script = run(&[], b"position startpos\ngo depth 9\ngo depth 8");
    assert_eq!((script.code, &*script.stderr), (0, ""));
    let searches: Vec<&str> = script.stdout.split("bestmove").collect();
    assert!(searches.len() == 3 && searches[0].contains("info depth 9 "), "{}", script.stdout);
    assert!(searches[1].contains("info depth 8 "), "{}", script.stdout);
}

#[test]
fn the_end_of_input_stops_an_unbounded_search() {
    for go in ["go", "go infinite", "go ponder wtime 999999999", "go searchmoves e2e4 d2d4"] {
        let script = run(&[], go.as_bytes());
        assert_eq!((script.code, count(script.stdout.lines(), "bestmove")), (0, 1), "{go}");
    }
}

#[test]
fn a_long_script_is_carried_out_in_full() {
    let script =
        format!("go infinite\n{}go depth 1", "setoption name MultiPV value 1\n".repeat(9000));
    assert_eq!(count(run(&[], script.as_bytes()).stdout.lines(), "bestmove"), 2);
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    for script in ["uci", "go depth 99", "go perft 2", "bench", "genfens 9999999 seed 1 book None"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let child = rookling().stdout(writer).spawn().unwrap();
        let finished = finish(child, script.as_bytes());
        assert_eq!((finished.code, &*finished.stderr), (0, ""), "{script}");
    }
}
