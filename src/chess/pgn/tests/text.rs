//! Encodings, look-alikes and tags.

use shakmaty::{CastlingMode, Position};

use super::*;

const CLEAN: &str = "[Event \"Café\"]\n[White \"Réti\"]\n\n1. e4 {très bien} e5\n2. Nf3 Nc6 1-0\n\n\
                     [Event \"Second\"]\n\n1. d4 d5 *\n";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let expected = games(CLEAN.as_bytes());
    assert_eq!(expected[0].tag("white"), Some("Réti"));
    assert_eq!(read(CLEAN), ["1. e4 {très bien} 1... e5 2. Nf3 Nc6 1-0", "1. d4 d5 *"]);
    for text in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace("[Event", "\u{feff}[Event"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n"),
        CLEAN.replace('\n', " \n\t"),
        CLEAN.replace('\n', " "),
        CLEAN.replace(". ", "."),
        CLEAN.replace(". ", ".\u{a0}"),
        CLEAN.replace(". ", ") "),
        CLEAN.replace("{très bien}", "; très  bien\n"),
        CLEAN.replace("\n2.", "\n%escaped 1-0\n2."),
        format!("My games of 2024\n\n{CLEAN}\nThe end\n\x1a"),
    ] {
        assert_eq!(games(text.as_bytes()), expected, "{text:?}");
    }
    let latin1: Vec<u8> = CLEAN.chars().map(|c| c as u8).collect();
    assert_eq!(games(&latin1), expected);
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(games(&utf16), expected);
}

#[test]
fn tags_set_the_start_and_the_rules() {
    let mode = |tags: &str| game(tags).start.castles().mode();
    assert_eq!(
        read("[FEN \"4k3/8/8/8/8/8/8/R3K3 b Q - 0 30\"] Kf7 0-0-0"),
        ["30... Kf7 31. O-O-O *"]
    );
    let frc = "[Variant \"Fischer Random\"] [FEN \"4k3/8/8/8/8/8/8/5K1R w K -\"]";
    assert_eq!(read(&format!("{frc} f1h1")), ["1. O-O *"]);
    assert_eq!(read(&format!("{frc} f1g1")), ["1. Kg1 *"]);
    assert_eq!(mode("[FEN \"4k3/8/8/8/8/8/8/5K1R w H -\"]"), CastlingMode::Chess960);
    assert_eq!(mode("[FEN \"4k3/8/8/8/8/8/8/5K1R w K -\"]"), CastlingMode::Standard);
    let shuffled = "[FEN \"rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/RKRBBNNQ w KQkq -\"]";
    assert_eq!(mode(shuffled), CastlingMode::Chess960);
    assert_eq!(
        read("[Variant \"Antichess\"] e3"),
        ["game 1: the variant Antichess is not supported"]
    );
    assert!(read("[FEN \"8/8/8/8/8/8/8/K7 w - -\"]")[0].ends_with("a king is missing"));
}

#[test]
fn careless_tags_are_understood() {
    for (tag, value) in [
        (r#"[Site "a \"b\" \\ [c]"]"#, r#"a "b" \ [c]"#),
        (r#"[Site "the "big" hall"]"#, r#"the "big" hall"#),
        (r#"[Site "C:\games\"]"#, r"C:\games\"),
        ("[ Site  \"x\" ]", "x"),
        ("[Site “x”]", "x"),
        ("[Site x]", "x"),
        ("[Site \"x", "x"),
        ("[Site \"a long \r\n  name\"]", "a long name"),
        ("[Site\n\"x\"]", "x"),
        ("[Site \"\x1b]0;x\x07\"]", "]0;x"),
    ] {
        assert_eq!(game(&format!("{tag}\ne4")).tag("Site"), Some(value), "{tag}");
    }
}

#[test]
fn text_is_right_in_the_encoding_that_is_given_and_flagged_without_it() {
    for (label, name) in
        [("windows-1251", "Таль"), ("windows-1250", "Dvořák"), ("shift_jis", "表本")]
    {
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes());
        let text = format!("[White \"{name}\"]\n1. e4 {{{name}}} *");
        let marked = format!("\u{feff}{text}");
        let bytes = encoding.unwrap().encode(&text).0;
        for bytes in [&bytes, marked.as_bytes()] {
            let mut reader = Reader::in_dialect(bytes, &Dialect { encoding, pieces: None });
            assert_eq!(reader.next().unwrap().unwrap(), game(&text), "{label}");
            assert!(!reader.has_guessed_text());
        }
        for encoding in [None, Some(encoding_rs::UTF_8)] {
            let mut reader = Reader::in_dialect(&*bytes, &Dialect { encoding, pieces: None });
            assert!(reader.next().is_some() && reader.has_guessed_text(), "{label}");
        }
    }
}

#[test]
fn utf16_without_its_mark_is_flagged() {
    let bytes: Vec<u8> = "[White \"Таль\"] *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut reader = Reader::new(&bytes[..]);
    assert!(reader.next().is_some() && reader.has_guessed_text());
}

#[test]
fn a_tag_is_read_through_look_alikes_and_its_value_is_left_alone() {
    let clean = game("[FEN \"4k3/8/8/8/8/8/8/R3K3 b Q - 0 30\"] [Site \"a–b\"] Kf7");
    for text in [
        "[FEN\u{a0}\"4k3/8/8/8/8/8/8/R3K3 b Q - 0 30\"]\n[Site\u{202f}\"a–b\"]",
        "[\u{200b}FEN\u{200b} „4k3/8/8/8/8/8/8/R3K3\u{a0}b Q – 0 30“]\n[Site\t«a–b»]",
        "\u{a0}［FEN\u{3000}＂4k3/8/8/8/8/8/8/R3K3 b Q - 0 30＂］\n[Site: ‘a–b’]\u{200e}",
    ] {
        let read = game(&format!("{text}\nKf7"));
        assert_eq!((&read.start, read.tag("Site")), (&clean.start, Some("a–b")), "{text}");
    }
    assert_eq!(game("[Site \"„a“ [b] »\"] [Round \"1\"]").tags[0].1, "„a“ [b] »");
}

#[test]
fn moves_are_read_through_look_alikes() {
    for text in [
        "1. e4 e5 2. ♘\u{fe0e}f3 ♞\u{fe0f}f6 3. Bc4 Nxe4 4. O\u{2011}O +–",
        "1.\u{200b} e\u{200b}4 e5\u{2060} 2. Nf3 Nf6 3. B\u{ad}c4 N×e4 4. 0−0+−",
        "１. ｅ４ \u{435}5 2. Nf3 Nf6 3. B\u{441}4 N\u{445}\u{435}4 4. \u{41e} – \u{41e} +—",
    ] {
        assert_eq!(read(text), ["1. e4 e5 2. Nf3 Nf6 3. Bc4 Nxe4 4. O-O $18 *"], "{text}");
    }
}

#[test]
fn other_names_for_the_usual_rules_are_known() {
    let start = |variant: &str| game(&format!("[Variant \"{variant}\"] e4")).start;
    for name in [
        "Odds Chess",
        "Thematic",
        "Standard Chess",
        "Classical chess",
        "HANDICAP",
        "Chess",
        "Knight odds",
        "Thematic tournament",
    ] {
        assert_eq!(start(name), shakmaty::Chess::new(), "{name}");
    }
    assert!(start("Fischer Random Chess").castles().mode().is_chess960());
}
