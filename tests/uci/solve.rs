//! `rookling solve`.

use serde_json::Value;

use crate::common::{Finished, run};

const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - -";
const MATE_IN_TWO: &str = "7k/8/5K2/8/8/8/8/R7 w - -";

fn solve(suite: impl AsRef<[u8]>, flags: &[&str]) -> Finished {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, suite).unwrap();
    run(&[&["solve", file.path().to_str().unwrap()], flags].concat(), b"")
}

#[test]
fn a_problem_is_solved_only_if_every_demand_is_met() {
    let problems = [
        (format!("{MATE_IN_ONE} bm Ra8#; id \"one; am Ra8\";"), true),
        (format!("{MATE_IN_ONE} 3 40 bm Rb1, a1a8"), true),
        (format!("{MATE_IN_ONE}; BM Ra8+!"), true),
        (format!("{MATE_IN_ONE} bm Rb1;"), false),
        (format!("{MATE_IN_ONE} am Rb1;"), true),
        (format!("{MATE_IN_ONE} c0 \"x\"; am Rb1 Ra8;"), false),
        (format!("{MATE_IN_TWO} dm 2;"), true),
        (format!("{MATE_IN_TWO} bm #3;"), true),
        (format!("{MATE_IN_TWO} dm 1;"), false),
        (format!("{MATE_IN_TWO} dm 2; bm Rb1;"), false),
        (format!("{MATE_IN_TWO} dm -2;"), false),
        ("7k/8/6K1/8/8/8/8/R7 b - - bm #-1;".to_owned(), true),
    ];
    let suite: String = problems.iter().map(|(line, _)| format!("{line}\r\n")).collect();
    let text = solve(format!("\u{feff}# Mates\n{suite}"), &["--nodes", "3000"]);
    assert_eq!((text.code, text.stdout.lines().last()), (0, Some("7 of 12 solved")), "{text:#?}");

    let json: Value =
        serde_json::from_str(&solve(suite, &["--nodes", "3000", "--json"]).stdout).unwrap();
    assert_eq!((&json["solved"], &json["total"]), (&7.into(), &12.into()));
    for (attempt, (line, solved)) in json["positions"].as_array().unwrap().iter().zip(problems) {
        assert_eq!(attempt["solved"], solved, "{line}");
    }
    let first = &json["positions"][0];
    assert!(first["id"] == "one; am Ra8" && first["best_move"] == "a1a8" && first["mate"] == 1);
}

#[test]
fn a_time_limit_takes_the_place_of_the_nodes() {
    let suite = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - am f3;";
    let timed = solve(suite, &["--movetime", "30", "--threads", "2", "--json"]).stdout;
    let attempt = &serde_json::from_str::<Value>(&timed).unwrap()["positions"][0];
    assert!(attempt["time_ms"].as_u64() >= Some(30) && attempt["nodes"].as_u64() < Some(900_000));
    assert_eq!(solve(suite, &["--movetime", "30", "--nodes", "5"]).code, 2);
}

#[test]
fn a_bad_line_is_named_before_anything_is_searched() {
    for (operations, cause) in [
        ("bm Rh2;", "line 2: in 'bm Rh2': 'Rh2' is not one legal move"),
        ("bm;", "there is no move"),
        ("dm soon;", "a mate needs its number of moves"),
        ("id \"x\";", "line 2: there is no bm, am or dm"),
    ] {
        let finished = solve(format!("{MATE_IN_ONE} dm 1;\n{MATE_IN_ONE} {operations}"), &[]);
        assert_eq!((finished.code, &*finished.stdout), (1, ""), "{operations}");
        assert!(finished.stderr.contains(cause), "{}", finished.stderr);
    }
    let german = solve("6k1/5ppp/8/4r3/3P4/8/4QPPP/6K1 w - - bm Dxe5;", &[]);
    assert!(german.stderr.contains("'Dxe5' is not one legal move, in English letters"));
    assert!(solve("# Nothing\n", &[]).stderr.contains("holds no position"));
}
