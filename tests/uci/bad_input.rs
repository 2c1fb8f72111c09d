//! Bad input gets one message that names the cause, and the engine carries on.

use crate::START;
use crate::common::client::Client;
use crate::common::run;

#[test]
fn each_bad_line_gets_one_message() {
    let mut engine = Client::new();
    for (line, cause) in [
        ("xboard", "unknown command 'xboard'"),
        ("setoption name Hash value", "Hash is unchanged"),
        ("setoption name Hash", "Hash is unchanged"),
        ("setoption name Nope value 1", "no option named 'Nope'"),
        ("setoption name Ponder value maybe", "true or false, not 'maybe'"),
        ("setoption Hash 5", "expected 'setoption name"),
        ("setoption", "expected 'setoption name"),
        ("go perft", "needs a depth"),
        ("go perft -1", "needs a depth"),
        ("go perft 1000000", "needs a depth"),
        ("bench --fast", "'--fast'"),
    ] {
        let message = engine.message(line);
        assert!(message.contains(cause), "{line}: {message}");
    }
    engine.search(START, "go depth 2").played();
}

#[test]
fn a_go_that_cannot_be_read_gets_a_message_and_still_a_move() {
    let mut engine = Client::new();
    for (go, cause) in [
        ("go depth", "'depth' needs a number"),
        ("go movetime soon", "'movetime' needs a number"),
        ("go wtime NaN", "'wtime' needs a number"),
        ("go fast depth 2", "unknown word 'fast'"),
    ] {
        let answer = engine.search(START, go);
        assert_eq!(answer.messages, [format!("go: {cause}")]);
        answer.played();
    }
}

#[test]
fn a_value_out_of_range_is_clamped_and_an_unreadable_one_changes_nothing() {
    let mut engine = Client::new();
    engine.set("multipv", 3);
    engine.message("setoption name MultiPV value two");
    assert_eq!(engine.search(START, "go depth 1").last_lines().len(), 3);
    assert!(engine.message("setoption name MultiPV value -4").ends_with("set to 1"));
    assert_eq!(engine.search(START, "go depth 1").last_lines().len(), 1);
}

#[test]
fn harmless_noise_is_taken_silently() {
    let clean = run(&[], b"uci\nposition startpos moves e2e4\nd\nisready\n");
    let noisy = "\u{feff}uci\r\n\r\n \t\r\ndebug on\r\nregister later\r\n# go\r\n\
        \tPosition  StartPos\tmoves E2E4 \r\nd\r\njoho isready";
    assert_eq!(run(&[], noisy.as_bytes()).stdout, clean.stdout);
    assert!(clean.stdout.ends_with("readyok\n") && !clean.stdout.contains("info string"));
}

#[test]
fn echoed_input_is_short_and_free_of_control_characters() {
    let mut engine = Client::new();
    let junk = [&b"\x1b[2J\x07\0\x9b\xff".repeat(20_000)[..], b"end"].concat();
    for start in ["", "setoption name ", "setoption name EvalFile value ", "position "] {
        let message = engine.message([start.as_bytes(), &junk].concat());
        assert!(message.chars().count() <= 300 && !message.contains(char::is_control), "{message}");
    }
}

#[test]
fn an_overlong_line_is_refused_before_it_ends() {
    let mut engine = Client::new();
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000);
    engine.send_raw(format!("position startpos moves {moves}").as_bytes());
    assert!(engine.read_through("info string")[0].contains("longer than the limit"));
    engine.tell(format!("{moves} quit"));
    engine.send("go depth 1");
    assert_eq!(engine.answer(START).best, None);
    assert_eq!(engine.search(START, &format!("go searchmoves {moves}")).messages.len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn an_overlong_line_takes_no_memory() {
    let mut engine = Client::new();
    let status = format!("/proc/{}/status", engine.process_id());
    let peak_megabytes = || {
        let status = std::fs::read_to_string(&status).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
    };
    engine.tell("");
    let before = peak_megabytes();
    engine.message(vec![b'x'; 48 << 20]);
    assert!(peak_megabytes() < before + 24);
}

#[test]
fn a_table_that_cannot_be_allocated_leaves_the_old_one() {
    let mut engine = Client::new();
    let fresh = engine.search(START, "go depth 8").last().get("nodes");
    let message = engine.message("setoption name Hash value 33554432");
    assert!(message.starts_with("Hash stays at 16 MB"), "{message}");
    // What the first search stored is still there.
    assert!(engine.search(START, "go depth 8").last().get("nodes") < fresh);
}
