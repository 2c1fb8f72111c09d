//! Holds docs/reference.md to what the binary reports.

use crate::common::client::Client;
use crate::common::run;

const REFERENCE: &str = include_str!("../../docs/reference.md");

/// The rows of the first table under a heading, without its head and without backticks.
fn table(heading: &str) -> Vec<Vec<String>> {
    let cells =
        |row: &str| row.trim_matches('|').split('|').map(|c| c.trim().replace('`', "")).collect();
    let rows: Vec<_> = (REFERENCE.lines())
        .skip_while(|line| line.trim_start_matches('#').trim() != heading)
        .skip_while(|line| !line.starts_with('|'))
        .take_while(|line| line.starts_with('|'))
        .skip(2)
        .map(cells)
        .collect();
    assert!(!rows.is_empty(), "no table under '{heading}'");
    rows
}

fn sorted_first_words(items: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    let first = |item: &str| item.split_whitespace().next().unwrap().to_owned();
    let mut words: Vec<String> = items.into_iter().map(|item| first(item.as_ref())).collect();
    words.sort();
    words
}

fn documented(heading: &str) -> Vec<String> {
    sorted_first_words(table(heading).iter().map(|row| &row[0]))
}

/// The first word of each entry in one section of `--help`.
fn in_help(section: &str) -> Vec<String> {
    let help = run(&["--help"], b"").stdout;
    let lines = help.lines().skip_while(|line| *line != section).skip(1);
    sorted_first_words(lines.take_while(|line| !line.is_empty()))
}

#[test]
fn the_subcommands_and_flags_are_those_of_help() {
    assert_eq!(documented("Subcommands"), in_help("Commands:"));
    assert_eq!(documented("Flags"), in_help("Options:"));
}

#[test]
fn the_uci_commands_are_those_of_help_at_the_prompt() {
    assert_eq!(documented("UCI commands"), sorted_first_words(Client::new().ask("help")));
}

#[test]
fn every_word_of_go_is_understood() {
    let mut engine = Client::new();
    for row in table("The words of go") {
        let words = row[0].replace("MOVE ...", "e2e4").replace("MS", "1").replace('N', "1");
        for words in words.split(", ") {
            let lines = engine.ask(format!("go {words}\nstop"));
            let complains = |line: &String| line.starts_with("info string go:");
            assert!(!lines.iter().any(complains), "{words}: {lines:#?}");
        }
    }
}

/// The line that `uci` should print for a row of the table of options.
fn option_line(row: &[String]) -> String {
    let [name, kind, default, values, _meaning] = row else { panic!("{row:?}") };
    let details = match kind.as_str() {
        "button" => String::new(),
        "spin" => format!(" default {default} min {}", values.replace(" to ", " max ")),
        "combo" => format!(" default {default} var {}", values.replace(", ", " var ")),
        _ => format!(" default {default}"),
    };
    format!("option name {name} type {kind}{details}")
}

#[test]
fn the_options_are_those_of_uci() {
    let documented: Vec<String> = table("Options").iter().map(|row| option_line(row)).collect();
    let mut reported = Client::new().ask("uci");
    reported.retain(|line| line.starts_with("option "));
    if cfg!(feature = "tune") {
        reported.truncate(documented.len());
    }
    assert_eq!(documented, reported);
}

#[test]
fn the_limits_are_those_that_the_engine_names() {
    let mut engine = Client::new();
    for row in table("Limits") {
        let limit = &row[1];
        let (too_much, wording) = match row[0].as_str() {
            "Bytes in a UCI line" => ("x".repeat(2 << 20), format!("limit of {limit} bytes")),
            "Pieces on one side" => (
                "position fen k7/8/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/K7 w".to_owned(),
                format!("limit is {limit} a side"),
            ),
            "Depth of go perft" => ("go perft 9999".to_owned(), format!("from 0 to {limit}")),
            "Depth of a search" => {
                let answer = engine.search("k7/8/8/8/8/8/8/K7 w - - 0 1", "go depth 9999");
                assert_eq!(answer.last().get("depth").to_string(), *limit);
                continue;
            }
            other => panic!("the limit '{other}' has no check"),
        };
        let message = engine.message(too_much);
        assert!(message.ends_with(&wording), "{message}");
    }
}
