//! `rookling train` when memory is short.

#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::io::{BufRead, BufReader};

/// 200 records.
const RECORDS: &[u8] = include_bytes!("release/1f51121/records.bin");

/// The first line that it prints for a file of 64 MB and then a small one, and its errors.
fn load_within(megabytes: usize) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("large.bin"), RECORDS.repeat(10_000)).unwrap();
    fs::write(folder.path().join("small.bin"), RECORDS).unwrap();
    let mut command = common::rookling_within(&format!("-d {}", megabytes << 10));
    command.args(["train", "large.bin", "small.bin", "--output=network", "--threads=1"]);
    let mut child = command.current_dir(&folder).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    child.kill().unwrap();
    (line, String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap())
}

#[test]
fn files_load_in_less_than_twice_their_size() {
    let (line, errors) = load_within(120);
    assert_eq!(line, "1951048 positions to train on, 49152 held out\n", "{errors}");
}

#[test]
fn a_file_that_does_not_fit_is_named() {
    let (_, errors) = load_within(50);
    assert!(errors.contains("large.bin: it does not fit in memory"), "{errors}");
}
