//! The export format.

use super::*;

#[test]
fn written_text_is_escaped_and_wrapped() {
    let mut written = game("[Annotator \"me\"] e4 1-0");
    written.set_tag("White", "a\"]\n[b \\");
    written.line.nodes[0].comments = vec![" ".into(), "} 1-0 [Event \"x\"] %".repeat(20)];
    let text = written.to_string();
    let tags = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
                [White \"a\\\"] [b \\\\\"]\n[Black \"?\"]\n[Result \"1-0\"]\n[Annotator \"me\"]\n\n";
    let moves = text.strip_prefix(tags).unwrap();
    assert!(moves.starts_with("1. e4 {) 1-0") && moves.ends_with("%} 1-0\n\n"), "{moves}");
    assert!(moves.lines().all(|line| line.len() < 80 && !line.starts_with(['%', '['])));
    assert_eq!(game(&text).tag("White"), Some("a\"] [b \\"));
}

#[test]
fn a_mate_on_the_board_decides_the_written_result() {
    let text = game("f3 e5 g4 Qh4 *").to_string();
    assert!(text.contains("[Result \"0-1\"]") && text.ends_with("Qh4# 0-1\n\n"), "{text}");
}

#[test]
fn other_tags_are_sorted_and_a_glyph_brings_back_the_move_number() {
    let text =
        "[Zone \"z\"] [ECO \"e\"] [Opening \"o\"] [FEN \"4k3/8/8/8/8/8/8/R3K3 w - -\"] Ra2! Kf7";
    let written = game(text).to_string();
    let names: Vec<_> = written.lines().skip(7).filter_map(|it| it.split(' ').next()).collect();
    assert_eq!(names[..5], ["[ECO", "[FEN", "[Opening", "[SetUp", "[Zone"]);
    assert_eq!(read(text), ["1. Ra2 $1 1... Kf7 *"]);
}

#[test]
fn a_stray_byte_order_mark_is_no_part_of_a_comment() {
    assert_eq!(read("e4 {a \u{feff}b \u{feff} c} {\u{feff}} *"), ["1. e4 {a b c} *"]);
}
