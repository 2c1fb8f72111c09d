//! `rookling datagen`, through the real binary.

mod common;

use std::fs;
use std::path::Path;

use bulletformat::{BulletFormat, ChessBoard};
use common::Finished;

const RECORD_BYTES: usize = size_of::<ChessBoard>();

fn datagen(file: &Path, positions: usize) -> Finished {
    let (file, positions) = (file.to_str().unwrap(), positions.to_string());
    let options = ["--nodes", "20", "--threads", "1", "--seed", "7"];
    common::run(&[&["datagen", "-o", file, "--positions", &positions], &options[..]].concat(), b"")
}

#[test]
fn it_writes_records_that_bulletformat_reads_and_a_seed_repeats_them() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.bin", "second.bin"].map(|name| folder.path().join(name));
    assert!(datagen(&first, 600).stdout.starts_with("600 positions in "));
    datagen(&second, 600);
    assert_eq!(fs::read(&first).unwrap(), fs::read(&second).unwrap());

    let mut records: Vec<ChessBoard> = Vec::new();
    let loader = bulletformat::DataLoader::<ChessBoard>::new(&first, 1).unwrap();
    loader.map_positions(|record| records.push(*record));
    assert_eq!(records.len(), 600);
    // A side that is far ahead usually wins, unless scores and results are seen from different sides.
    let lopsided = records.iter().filter(|record| record.score().abs() > 500);
    let agreement: f32 = lopsided.map(|r| f32::from(r.score().signum()) * (r.result() - 0.5)).sum();
    assert!(agreement > 0.0);
}

#[test]
fn a_killed_run_is_continued_with_new_games() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("data.bin");
    datagen(&file, 100);
    let before = fs::read(&file).unwrap();
    fs::write(&file, &before[..before.len() - 5]).unwrap();

    assert_eq!(datagen(&file, 200).code, 0);
    let after = fs::read(&file).unwrap();
    let kept = 99 * RECORD_BYTES;
    assert_eq!(after.len(), 200 * RECORD_BYTES);
    assert_eq!(after[..kept], before[..kept]);
    assert_ne!(after[kept..][..kept], before[..kept]);

    assert!(datagen(&file, 10).stdout.starts_with("200 positions in "));
}

#[test]
fn games_start_from_endings_when_asked_to() {
    let folder = tempfile::tempdir().unwrap();
    let most_pieces = |share: &str| {
        let file = folder.path().join(share);
        let options = ["--positions", "500", "--nodes", "5", "--threads", "1", "--endings", share];
        common::run(&[&["datagen", "-o", file.to_str().unwrap()], &options[..]].concat(), b"");
        let pieces = |record: &[u8]| record[..8].iter().map(|byte| byte.count_ones()).sum::<u32>();
        fs::read(file).unwrap().chunks(RECORD_BYTES).map(pieces).max().unwrap()
    };
    assert!(most_pieces("1") <= 22 && most_pieces("0") > 22);
}

#[test]
fn more_threads_than_any_machine_has_are_refused() {
    for command in [
        &["datagen", "-o", "unused"][..],
        &["learn", "unused"],
        &["train", "unused", "-o", "unused"],
        &["solve", "unused"],
        &["bench"],
    ] {
        let run = common::run(&[command, &["--threads", "100000000"]].concat(), b"");
        assert!(run.code == 2 && run.stderr.contains("1..=1024"), "{run:?}");
    }
}

#[test]
fn a_file_of_something_else_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    for text in ["1. e4", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 *"] {
        fs::write(&file, text).unwrap();
        let run = datagen(&file, 10);
        assert!(run.code == 1 && run.stderr.contains("it holds something else"), "{run:?}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}
