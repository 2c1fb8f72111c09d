//! `rookling datagen --import`, through the real binary.

mod common;

use std::fs;
use std::io::Read;

/// Two games as OpenBench returns them, with five quiet positions that have scores.
const GAMES: &[u8] = br#"[Result "1-0"]
[FEN "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"]

e5 {-0.31/12} Nf3 {+0.35/11} Nc6 {-4.30/12} Nxe5 {+4.10/9} 1-0

[Result "1/2-1/2"]

d4 {book} d5 {-0.20/10 0.051s, n=5000, sd=17} c4 {0.00/10} e6 {unknown} 1/2-1/2
"#;
const GAMES_BYTES: usize = 5 * 32;

struct Import {
    succeeded: bool,
    messages: String,
    data: Vec<u8>,
}

fn import(files: &[&[u8]]) -> Import {
    let folder = tempfile::tempdir().unwrap();
    let mut command = common::rookling();
    command.current_dir(&folder).args(["datagen", "--output", "out.bin", "--import"]);
    for (index, bytes) in files.iter().enumerate() {
        let name = format!("input{index}");
        fs::write(folder.path().join(&name), bytes).unwrap();
        command.arg(name);
    }
    let output = common::finish(command.spawn().unwrap(), b"");
    Import {
        succeeded: output.code == 0,
        messages: output.stdout + &output.stderr,
        data: fs::read(folder.path().join("out.bin")).unwrap(),
    }
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    bzip2::read::BzEncoder::new(bytes, bzip2::Compression::fast())
        .read_to_end(&mut packed)
        .unwrap();
    packed
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for &(name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

#[test]
fn every_packing_gives_the_same_records() {
    let plain = import(&[GAMES, GAMES]);
    assert!(plain.messages.starts_with("added 10 positions from 4 games"), "{}", plain.messages);
    assert_eq!(plain.data.len(), 2 * GAMES_BYTES);
    let packed = bzip2(GAMES);
    let archive = tar(&[("a.pgn.bz2", &packed), ("._a.pgn.bz2", b"?"), ("b.pgn", GAMES)]);
    let mixed = tar(&[("a.pgn.gz", &common::gzip(GAMES)), ("b.pgn", GAMES)]);
    for file in [packed.repeat(2), bzip2(&archive), archive, common::gzip(&mixed)] {
        let other = import(&[&file]);
        assert!(other.succeeded, "{}", other.messages);
        assert_eq!(other.data, plain.data);
    }
}

#[test]
fn a_bad_game_is_named_and_skipped() {
    let result = import(&[&[b"e4 {+0.1/1} Ke7 1-0\n", GAMES].concat()]);
    assert!(result.succeeded && result.data.len() == GAMES_BYTES);
    assert!(
        result.messages.contains("input0: game 1: illegal move 1...Ke7"),
        "{}",
        result.messages
    );
}

#[test]
fn a_damaged_member_fails_the_run_but_the_others_are_kept() {
    let packed = bzip2(GAMES);
    let result = import(&[&tar(&[("cut.pgn.bz2", &packed[..40]), ("whole.pgn.bz2", &packed)])]);
    assert!(!result.succeeded && result.data.len() == GAMES_BYTES);
    assert!(result.messages.contains("warning: input0: cut.pgn.bz2: "), "{}", result.messages);
}

#[test]
fn a_file_with_nothing_to_learn_from_fails_with_the_cause() {
    for (file, cause) in [
        (b"hello".to_vec(), "it holds no games"),
        (b"\x1f\x8b\x08".to_vec(), "its gzip data cannot be unpacked"),
        (b"PK\x03\x04".to_vec(), "it is a zip archive"),
        (b"1. e4 e5 1-0".to_vec(), "no finished game has scores"),
        ((0..5).fold(GAMES.to_vec(), |bytes, _| bzip2(&bytes)), "packed too many times"),
    ] {
        let result = import(&[&file]);
        assert!(!result.succeeded && result.messages.contains(cause), "{}", result.messages);
    }
}
