//! Options, commands, flags and JSON fields may be added, and none may go or shrink.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::run;
use crate::{output, released, released_text};

const SCHOLARS_MATE: &str =
    "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";

fn assert_keeps(old: BTreeSet<String>, new: BTreeSet<String>, place: &str) {
    assert!(!old.is_empty(), "nothing was read from {place}");
    let lost: Vec<_> = old.difference(&new).collect();
    assert!(lost.is_empty(), "{place} has lost {lost:#?}");
}

/// Each option with its type and default, and again with each of its choices.
fn options(uci: &str) -> BTreeSet<String> {
    let mut offers = BTreeSet::new();
    for line in uci.lines().filter(|line| line.starts_with("option ")) {
        let mut parts = line.split(" min ").next().unwrap().split(" var ");
        let option = parts.next().unwrap();
        offers.extend(parts.map(|choice| format!("{option} var {choice}")));
        offers.insert(option.to_owned());
    }
    offers
}

/// Each spin, with its least and its greatest value.
fn ranges(uci: &str) -> Vec<(&str, i64, i64)> {
    let spins = uci.lines().filter_map(|line| {
        let (option, range) = line.split_once(" min ")?;
        let (min, max) = range.split_once(" max ")?;
        Some((option, min.parse().unwrap(), max.parse().unwrap()))
    });
    spins.collect()
}

#[test]
fn every_option_keeps_its_type_default_and_values() {
    let (old, new) = (released_text("uci.txt"), output(&["uci"], ""));
    assert_keeps(options(&old), options(&new), "uci");
    let (old, new) = (ranges(&old), ranges(&new));
    assert_eq!(old.len(), 9);
    for (option, min, max) in old {
        let now = new.iter().find(|(name, ..)| *name == option).unwrap();
        assert!(now.1 <= min && max <= now.2, "{min} to {max} has shrunk: {now:?}");
    }
}

#[test]
fn every_uci_command_is_kept() {
    let commands = |help: String| {
        help.lines().filter_map(|line| line.split_whitespace().next()).map(String::from).collect()
    };
    assert_keeps(commands(released_text("uci-help.txt")), commands(output(&[], "help")), "help");
}

/// The flags in a subcommand's help, each with a mark if it takes a value.
fn flags(help: &str) -> BTreeSet<String> {
    let entries = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
    let flags = entries.flat_map(|entry| {
        let usage = entry.split("  ").next().unwrap();
        let value = if usage.contains('<') { " VALUE" } else { "" };
        let names = usage.split([' ', ',']).filter(|word| word.starts_with('-'));
        names.map(move |name| format!("{name}{value}"))
    });
    flags.collect()
}

#[test]
fn every_subcommand_keeps_its_flags() {
    let pages: Vec<_> = released("help").read_dir().unwrap().map(Result::unwrap).collect();
    assert_eq!(pages.len(), 8);
    for page in pages.iter().map(|entry| entry.path()) {
        let subcommand = page.file_stem().unwrap().to_str().unwrap();
        let old = std::fs::read_to_string(&page).unwrap();
        assert_keeps(flags(&old), flags(&output(&[subcommand, "-h"], "")), subcommand);
    }
}

/// The path of every field, and again with its type unless it is null.
fn fields(path: &str, value: &Value) -> BTreeSet<String> {
    let mut found: BTreeSet<String> = match value {
        Value::Null => BTreeSet::new(),
        Value::Bool(_) => [format!("{path}: boolean")].into(),
        Value::Number(_) => [format!("{path}: number")].into(),
        Value::String(_) => [format!("{path}: string")].into(),
        Value::Array(items) => {
            items.iter().flat_map(|item| fields(&format!("{path}[]"), item)).collect()
        }
        Value::Object(map) => {
            map.iter().flat_map(|(key, item)| fields(&format!("{path}.{key}"), item)).collect()
        }
    };
    found.insert(path.to_owned());
    found
}

#[test]
fn every_json_field_keeps_its_name_and_type() {
    let suite = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&suite, "k7/8/8/8/8/8/8/K7 w - - ;D1 99").unwrap();
    for (file, args, stdin, code) in [
        ("bench", &["bench", "--depth", "1"][..], "", 0),
        ("perft", &["perft", "1", "--divide"], "", 0),
        ("suite", &["perft", "--suite", suite.path().to_str().unwrap()], "", 1),
        ("review", &["review", "-", "--nodes", "2000", "--threads", "1"], SCHOLARS_MATE, 0),
    ] {
        let finished = run(&[args, &["--json"]].concat(), stdin.as_bytes());
        assert_eq!(finished.code, code, "{finished:#?}");
        let [old, new] = [released_text(&format!("json/{file}.json")), finished.stdout]
            .map(|json| fields("", &serde_json::from_str(&json).unwrap()));
        assert_keeps(old, new, file);
    }
}

#[test]
fn perft_ends_with_the_line_that_scripts_read() {
    for args in [&["perft", "2"][..], &["go perft 2"]] {
        assert_eq!(output(args, "").lines().last(), Some("Nodes searched: 400"));
    }
}
