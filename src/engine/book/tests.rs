//! Tests on books that they build themselves.

use std::collections::BTreeMap;
use std::io::Write;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use shakmaty::CastlingMode::{self, Chess960, Standard};
use tempfile::NamedTempFile;

use super::*;
use crate::chess::parse_fen;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn position(fen: &str, mode: CastlingMode) -> KeyedPosition {
    KeyedPosition::new(parse_fen(fen, mode).unwrap())
}

fn pack(uci: &str) -> u16 {
    let Ok(UciMove::Normal { from, to, promotion }) = uci.parse() else { panic!("{uci}") };
    promotion.map_or(0, |role| u16::from(role) - 1) << 12 | u16::from(from) << 6 | u16::from(to)
}

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

fn bytes_of(entries: &[(u64, u16, u16)]) -> Vec<u8> {
    let bytes = |&(key, mv, weight): &(u64, u16, u16)| {
        [&key.to_be_bytes()[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    entries.iter().flat_map(bytes).collect()
}

/// A book with these moves for one position, between entries for the neighbouring keys.
fn book_file(position: &Chess, moves: &[(&str, u16)]) -> NamedTempFile {
    let key = polyglot_key(position);
    let mut entries = vec![(key - 1, pack("a2a3"), 999)];
    entries.extend(moves.iter().map(|&(uci, weight)| (key, pack(uci), weight)));
    entries.push((key + 1, pack("h2h3"), 999));
    file_of(&bytes_of(&entries))
}

/// How often each move is chosen in 400 tries, by its SAN.
fn choices(position: &KeyedPosition, moves: &[(&str, u16)]) -> BTreeMap<String, u32> {
    let file = book_file(position, moves);
    let book = Book::open(file.path()).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut counts = BTreeMap::new();
    for mv in (0..400).filter_map(|_| book.choose(position, None, &mut rng)) {
        *counts.entry(shakmaty::san::San::from_move(&**position, mv).to_string()).or_default() += 1;
    }
    counts
}

fn only_choice(fen: &str, mode: CastlingMode, uci: &str) -> Option<String> {
    choices(&position(fen, mode), &[(uci, 1)]).into_keys().next()
}

#[test]
fn keys_are_those_of_the_polyglot_specification() {
    assert_eq!(polyglot_key(&Chess::new()), 0x463b_9618_1691_fc9c);
    let en_passant = "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6";
    assert_eq!(polyglot_key(&position(en_passant, Standard)), 0x22a4_8b5a_8e47_ff78);
    let pinned = position("4r2k/8/8/3pP3/8/8/8/4K3 w - d6", Standard);
    assert_ne!(polyglot_key(&pinned), pinned.key());
}

#[test]
fn moves_are_chosen_by_weight() {
    let counts = choices(&position(START, Standard), &[("e2e4", 60_000), ("d2d4", 20_000)]);
    assert_eq!(counts["e4"] + counts["d4"], 400);
    assert!((270..330).contains(&counts["e4"]), "{counts:?}");
}

#[test]
fn struck_out_and_illegal_moves_are_never_chosen() {
    let start = position(START, Standard);
    let counts = choices(&start, &[("e2e5", 500), ("f2f3", 0), ("a1a1", 9), ("c2c4", 1)]);
    assert_eq!(counts, BTreeMap::from([("c4".to_owned(), 400)]));
    assert!(choices(&start, &[("f2f3", 0)]).is_empty());
    assert!(choices(&start, &[]).is_empty());
}

#[test]
fn only_allowed_moves_are_chosen() {
    let start = position(START, Standard);
    let file = book_file(&start, &[("e2e4", 1000), ("d2d4", 1)]);
    let book = Book::open(file.path()).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let [d4, c4] =
        ["d2d4", "c2c4"].map(|m| m.parse::<UciMove>().unwrap().to_move(&*start).unwrap());
    assert_eq!(book.choose(&start, Some(&[c4, d4]), &mut rng), Some(d4));
    assert_eq!(book.choose(&start, Some(&[c4]), &mut rng), None);
}

#[test]
fn castling_and_promotion_are_read_properly() {
    for (fen, mode, entry, expected) in [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ -", Standard, "e1h1", Some("O-O")),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ -", Standard, "e1g1", Some("O-O")),
        ("r3k2r/8/8/8/8/8/8/4K3 b kq -", Standard, "e8a8", Some("O-O-O")),
        ("4k3/8/8/8/8/8/8/R3K2R w Q -", Standard, "e1h1", None),
        ("6k1/8/8/8/8/8/8/K3R3 w - -", Standard, "e1h1", Some("Rh1")),
        ("4k3/8/8/8/8/8/8/5K1R w H -", Chess960, "f1h1", Some("O-O")),
        ("4k3/8/8/8/8/8/8/5K1R w H -", Chess960, "f1g1", Some("Kg1")),
        ("4k3/8/8/8/8/8/8/6KR w H -", Chess960, "g1h1", Some("O-O")),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", Standard, "a7a8n", Some("a8=N")),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", Standard, "a7a8q", Some("a8=Q")),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", Standard, "a7a8", None),
    ] {
        assert_eq!(only_choice(fen, mode, entry).as_deref(), expected, "{fen} {entry}");
    }
}

#[test]
fn every_packed_move_is_legal_or_skipped() {
    let position = position("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6", Standard);
    let legal = position.legal_moves();
    let read: Vec<Move> = (0..=u16::MAX)
        .filter_map(|packed_move| Entry { key: 0, packed_move, weight: 1 }.to_move(&position))
        .collect();
    assert!(read.iter().all(|mv| legal.contains(mv)));
    assert!(legal.iter().all(|mv| read.contains(mv)));
}

#[test]
fn a_file_that_is_no_book_is_refused_by_name() {
    for (bytes, cause) in [
        (Vec::new(), "it is empty"),
        (vec![0; 33], "33 bytes is no multiple of 16"),
        (bytes_of(&[(2, 0, 0), (1, 0, 0)]), "out of order"),
    ] {
        let file = file_of(&bytes);
        let message = Book::open(file.path()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert!(message.contains(file.path().to_str().unwrap()), "{message}");
    }
    let folder = tempfile::tempdir().unwrap();
    assert!(Book::open(folder.path()).unwrap_err().to_string().contains("not a file"));
    let missing = Book::open(&folder.path().join("gone.bin")).unwrap_err();
    assert!(missing.to_string().contains("gone.bin"));
}

#[test]
fn a_book_cut_short_while_open_has_no_moves() {
    let start = position(START, Standard);
    let file = book_file(&start, &[("e2e4", 1)]);
    let book = Book::open(file.path()).unwrap();
    file.as_file().set_len(0).unwrap();
    assert_eq!(book.choose(&start, None, &mut ChaCha8Rng::seed_from_u64(1)), None);
}
