//! How long each `go` thinks, by a stopwatch that gains a millisecond each time that it is read.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::input::Input;
use super::server::{OnBadInput, Server};
use crate::search::Stopwatch;

fn ticking(_: Instant) -> Stopwatch {
    let reads = AtomicU64::new(0);
    Box::new(move || Duration::from_millis(reads.fetch_add(1, Ordering::Relaxed)))
}

/// The time in the last `info` line that a script gets, whose commands semicolons separate.
fn time_spent(script: &str) -> u64 {
    let (sender, inputs) = crossbeam_channel::unbounded();
    script.split(';').for_each(|line| sender.send(Input::new(line.to_owned())).unwrap());
    drop(sender);
    let mut output = Vec::new();
    Server::new(&mut output, OnBadInput::Fail, ticking).unwrap().run(&inputs).unwrap();
    let output = String::from_utf8(output).unwrap();
    output.rsplit_once(" time ").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[track_caller]
fn assert_spends(script: &str, expected: RangeInclusive<u64>) {
    let spent = time_spent(script);
    assert!(expected.contains(&spent), "{script}: {spent} ms");
}

#[test]
fn a_fixed_time_is_spent_less_an_overhead_of_at_most_half() {
    assert_spends("go movetime 200", 190..=193);
    assert_spends("setoption name Move Overhead value 1000; go movetime 1000", 500..=503);
    assert_spends("setoption name Move Overhead value 5000; go movetime 60", 30..=33);
    assert_spends("setoption name Move Overhead value 0; go movetime 60", 60..=63);
}

#[test]
fn each_side_spends_a_share_of_its_own_clock() {
    assert_spends("go wtime 3000 btime -70", 20..=600);
    assert_spends("go wtime -70 btime 3000", 0..=3);
    assert_spends("position startpos moves e2e4; go wtime -70 btime 3000", 20..=600);
    assert_spends("position startpos moves e2e4; go wtime 3000 btime -70", 0..=3);
}

#[test]
fn an_increment_or_a_near_control_buys_time_that_is_on_the_clock() {
    let plain = time_spent("go wtime 500");
    for extra in ["winc 999999999", "movestogo 1", "winc 5000 movestogo 1"] {
        assert_spends(&format!("go wtime 500 {extra}"), 2 * plain..=400);
        assert_spends(&format!("go wtime 60 {extra}"), 0..=3);
    }
    assert_spends("go wtime 500 binc 5000", plain..=plain);
}

#[test]
fn the_overhead_comes_off_the_clock() {
    assert_spends("setoption name Move Overhead value 1000; go wtime 1000", 0..=3);
}

#[test]
fn a_lone_clock_of_the_other_side_counts_as_two_seconds_at_most() {
    let own = time_spent("go wtime 2000");
    assert_spends("go btime 999999999 binc 999999999", own..=own);
}

#[test]
fn a_fixed_time_cuts_a_long_clock_short() {
    assert_spends("go wtime 999999999 movetime 50", 40..=43);
}
