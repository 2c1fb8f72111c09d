//! `rookling perft`, through the real binary.

mod common;

use common::Finished;

const SUITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/bench/perft.epd");

fn perft(args: &[&str]) -> Finished {
    common::run(&[&["perft"], args].concat(), b"")
}

fn stdout(args: &[&str]) -> String {
    let output = perft(args);
    assert_eq!(output.code, 0, "{output:?}");
    output.stdout
}

#[test]
fn the_last_line_has_the_count() {
    assert!(stdout(&["3"]).ends_with("\nNodes searched: 8902\n"));
    assert!(stdout(&["0"]).ends_with("\nNodes searched: 1\n"));
    let divided = stdout(&["2", "--divide", "--threads", "3"]);
    assert!(divided.starts_with("a2a3: 20\n") && divided.ends_with("\nNodes searched: 400\n"));
}

#[test]
fn castling_is_written_as_the_position_needs() {
    for (fen, castling) in
        [("4k3/8/8/8/8/8/8/4K2R w K -", "e1g1"), ("4k3/8/8/8/8/8/8/5K1R w H -", "f1h1")]
    {
        let json = stdout(&["1", "--fen", fen, "--divide", "--json"]);
        let report: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_eq!(report["moves"][castling], 1, "{json}");
        assert_eq!(report["nodes"], report["moves"].as_object().unwrap().len());
    }
}

#[test]
fn the_shipped_suite_matches() {
    assert!(stdout(&["--suite", SUITE]).starts_with("77 of 77 counts match, in 15 positions"));
    assert!(stdout(&["--suite", SUITE, "--max-depth", "2"]).starts_with("30 of 30 counts match"));
}

#[test]
fn a_mismatch_is_named_and_fails() {
    let suite = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&suite, "\u{feff}k7/8/8/8/8/8/8/K7 w - - ;D1 3 ;D2 10\r\n").unwrap();
    let output = perft(&["--suite", suite.path().to_str().unwrap()]);
    assert_eq!(output.code, 1);
    assert!(output.stdout.starts_with("line 1, depth 2: expected 10, counted 9"), "{output:?}");
}

#[test]
fn bad_input_fails_with_its_cause() {
    for (args, code, cause) in [
        (&["1", "--fen", "8/8 w"][..], 1, "malformed FEN"),
        (&["--suite", "no-such.epd"], 1, "no-such.epd"),
        (&["--suite", SUITE, "--max-depth", "0"], 1, "no count of depth 0 or less"),
        (&[], 2, "DEPTH"),
        (&["65"], 2, "64"),
        (&["1", "--threads", "0"], 2, "--threads"),
        (&["1", "--suite", SUITE], 2, "--suite"),
    ] {
        let output = perft(args);
        assert_eq!(output.code, code, "{args:?}");
        assert!(output.stderr.contains(cause), "{output:?}");
    }
}
