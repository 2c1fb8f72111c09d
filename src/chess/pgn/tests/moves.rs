//! Moves, annotations and other languages.

use super::*;

#[test]
fn moves_are_read_in_every_common_notation() {
    let strict =
        "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=Q Qd7 6. Nf3 O-O-O 7. Bb5 a6 8. O-O *";
    for loose in [
        "e2e4 d7d5 e4e5 f7f5 e5f6 b8c6 f6g7 c8e6 g7h8q d8d7 g1f3 e8c8 f1b5 a7a6 e1h1",
        "e2-e4 d7-d5 e4-e5 f7-f5 e5xf6e.p. Nb8-c6 f6xg7 Bc8-e6 g7xh8Q Qd8-d7 Ng1-f3 0-0-0 Bf1-b5 a6 0-0",
        "1.e4 d5, 2.e5 f5, 3.exf6 e.p. ♞c6 4.fg7 ♝e6 5.gxh8=♕ ♛d7 6.♘f3 6…O–O–O 7.♗b5 a6 8.0–0",
        &strict.to_lowercase(),
        &strict.to_uppercase(),
    ] {
        assert_eq!(read(loose), [strict], "{loose}");
    }
}

#[test]
fn a_bad_move_is_named_and_the_other_games_are_read() {
    let text = "1. e4 Nf9 2. d4 1-0\n1. e4 e5 2. Ke3 0-1\n1. d4 *\n1. Nf3 a6 2. d4 a5 3. Nd2 *\n\
                1. e2e5 *\n1. Sf3 *\n1. e4 \x1bc *";
    let expected = [
        "game 1: unreadable move 1...Nf9",
        "game 2: illegal move 2.Ke3",
        "1. d4 *",
        "game 4: ambiguous move 3.Nd2",
        "game 5: illegal move 1.e2e5",
        "game 6: unreadable move 1.Sf3",
        "game 7: unreadable move 1...c",
    ];
    assert_eq!(read(text).len(), expected.len());
    for (read, expected) in read(text).iter().zip(expected) {
        assert!(read.starts_with(expected), "{read}");
    }
}

#[test]
fn a_bishop_is_never_taken_for_the_b_pawn() {
    let with =
        |fen: &str, mv: &str| read(&format!("[FEN \"4k3/8/8/8/8/2p5/{fen}/4K3 w - -\"] {mv}"));
    assert_eq!(with("3B4", "bxc3"), ["game 1: illegal move 1.bxc3. Did you mean Bxc3?"]);
    assert_eq!(with("3B4", "b2c3"), ["game 1: illegal move 1.b2c3. There is no piece on b2."]);
    assert_eq!(with("1P6", "Bxc3"), ["game 1: illegal move 1.Bxc3. You have no bishop."]);
    assert_eq!(with("1P1B4", "BXC3"), ["game 1: ambiguous move 1.BXC3. It could be Bxc3 or bxc3."]);
    assert_eq!(with("1B6", "b2c3"), ["1. Bxc3 *"]);
}

#[test]
fn annotations_are_kept() {
    let text = "{Before} 1. e4!? $13 {a} {b} (1. d4 d5 (1... Nf6+-) 2. c4) ($142 1. c4 -- 2. Nc3) \
                1... e5?? [%clk 0:01:00] ; why}\n2. Nf3 N 1-0";
    let expected = "{Before} 1. e4 $5 $13 {a} {b} (1. d4 d5 (1... Nf6 $18) 2. c4) \
                    (1. c4 $142 1... -- 2. Nc3) 1... e5 $4 {[%clk 0:01:00]} {why)} 2. Nf3 $146 1-0";
    assert_eq!(read(text), [expected]);
    let long = "é".repeat(20_000);
    assert_eq!(game(&format!("e4 {{{long}}}")).line.nodes[0].comments, [long]);
}

#[test]
fn what_cannot_be_played_in_a_variation_becomes_a_comment() {
    let bad = game("1. e4 (1. d4 Ke3 (1... d5) {hm} 2. c4) (1. Zz9) e5");
    assert_eq!(movetext(&bad), "1. e4 {1. Zz9} (1. d4 {1... Ke3 ( d5 ) hm c4}) 1... e5 *");
    assert!(
        bad.warnings[0]
            .starts_with("a variation is kept as a comment from its illegal move 1...Ke3")
    );
    assert_eq!(read("(d4) e4"), ["{d4} 1. e4 *"]);
    let deep = game(&format!("e4 {}{} e5", "(d4 ".repeat(50_000), ")".repeat(50_000)));
    assert_eq!(deep.moves().count(), 2);
    assert_eq!(deep.to_string().matches("d4").count(), 50_000);
}

#[test]
fn a_bracket_among_the_moves_hides_none_of_them() {
    assert_eq!(
        game("1. d4 [Nf3 is good too] d5 *").to_string(),
        game("1. d4 {[Nf3 is good too]} d5 *").to_string()
    );
    for (text, word) in [("1. d4 [31m d5 2. c4 *", "31m"), ("1. d4 [oops d5 2. c4 *", "oops")] {
        let error = Reader::new(text.as_bytes()).next().unwrap().err().unwrap().to_string();
        assert!(error.contains(word), "{error}");
    }
}

#[test]
fn marks_are_read_as_glyphs() {
    assert_eq!(
        read("1. e4 D e5 ~ 2. f4~= (!?) d5‼ ⇆"),
        ["1. e4 $201 1... e5 $13 2. f4 $44 $5 2... d5 $3 $132 *"]
    );
}

#[test]
fn a_piece_letter_that_has_come_loose_is_no_glyph() {
    assert_eq!(read("1. e4 e5 2. N f3"), ["game 1: unreadable move 2.N"]);
}

#[test]
fn a_move_number_that_is_out_of_step_gets_a_warning() {
    for (text, warning) in [
        ("1. e4 e5 3. Bc4 Bc5 4. d3", "Bc4 is numbered 3 but read as move 2"),
        ("1. e4 d5 2. Nc3 3. d4", "d4 is numbered 3 but read as move 2"),
        ("23. Nf3", "Nf3 is numbered 23 but read as move 1"),
    ] {
        let [only] = &game(text).warnings[..] else { panic!("{text}") };
        assert!(only.starts_with(warning), "{only}");
    }
    for text in [
        "1. e4 (1. d4 d5 2. c4) ... e5 Nf3 2... -- 3 d4",
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 1\"] 40... Kf7 41. Ra2 Kf6 42. Ra3",
    ] {
        assert_eq!(game(text).warnings, [""; 0], "{text}");
    }
}

#[test]
fn the_main_line_goes_on_after_a_null_move() {
    for null in ["--", "Z0", "0000", "@@@@", "––"] {
        let game = game(&format!("1. e4 e5 2. Nf3 Nc6 3. Bc4 {null} 4. d3 Nf6"));
        assert_eq!(movetext(&game), "1. e4 e5 2. Nf3 Nc6 3. Bc4 -- 4. d3 Nf6 *");
        assert!(game.warnings.is_empty());
    }
    assert_eq!(read("1. -- e5 2. f3 -- 3. g4 Qh4"), ["1. -- e5 2. f3 -- 3. g4 Qh4# 0-1"]);
    assert!(read("1. e4 f5 2. Qh5 --")[0].ends_with("2...--. Nobody can pass when in check."));
}

#[test]
fn a_scoresheet_can_be_read_up_to_its_slip() {
    for (rest, reason, unread_moves) in [
        ("3. Nc4 1-0", "illegal move 3.Nc4. No knight of yours can reach c4.", 0),
        ("3. O-O", "illegal move 3.O-O. You can't castle yet: the bishop on f1", 0),
        ("3. Nd2 (3. c4) a4 4. e4", "ambiguous move 3.Nd2. It could be Nbd2 or Nfd2.", 2),
    ] {
        let text = format!("1. Nf3 a6 2. d4 a5 {rest}");
        assert!(read(&text)[0].starts_with(&format!("game 1: {reason}")), "{:?}", read(&text));
        let game = Reader::new(text.as_bytes()).keeping_slips().next().unwrap().unwrap();
        assert_eq!((game.moves().count(), game.unread_moves), (4, unread_moves));
        assert!(game.warnings[0].starts_with(reason) && movetext(&game).contains(&rest[..6]));
    }
}

#[test]
fn other_letters_are_read_when_given_and_named_when_not() {
    let queen = "[FEN \"6k1/5ppp/8/4r3/3P4/8/4QPPP/6K1 w - - 0 1\"]";
    let rook = "[FEN \"6k1/1P6/8/8/8/8/8/R3K3 w - - 0 1\"]";
    for (pieces, text, english, refused) in [
        ("KDTLS", format!("{queen} 1. Dxe5"), "1. Qxe5 *", "1.Dxe5"),
        ("KDTLS", "1. e4 e5 2. Sf3".into(), "1. e4 e5 2. Nf3 *", "2.Sf3"),
        ("KDTLS", format!("{rook} 1. b8=D+"), "1. b8=Q+ *", "1.b8=D+"),
        ("KDTLP", "1. Pf3 d5".into(), "1. Nf3 d5 *", "1.Pf3"),
        ("RDTAC", format!("{rook} 1. Rd1 Rg7"), "1. Kd1 Kg7 *", "1.Rd1"),
        ("КрФЛСК", "1. е4 Кf6 2. Кре2".into(), "1. e4 Nf6 2. Ke2 *", "1...Кf6"),
    ] {
        assert_eq!(read_with(pieces, &text), [english]);
        let error = &describe(Reader::new(text.as_bytes()).keeping_slips())[0];
        assert!(
            error.contains(refused) && error.contains(&format!("--pieces {pieces}")),
            "{error}"
        );
    }
    assert_eq!(read_with("kdtls", &format!("{queen} 1. dxe5")), ["1. dxe5 *"]);
    assert!(read_with("KDTLS", &format!("{queen} 1. DXE5"))[0].contains("Qxe5 or dxe5"));
    assert!(read_with("KDTLS", "1. Nf3")[0].ends_with("is not one of --pieces."));
    assert!(read("1. Mf3")[0].contains("--pieces"));
}

#[test]
fn a_capital_that_can_only_be_a_pawns_file_is_one() {
    assert_eq!(read("1. D4 E5 2. Dxe5 Pd6"), ["1. d4 e5 2. dxe5 d6 *"]);
}

#[test]
fn piece_letters_are_five_and_differ() {
    for text in ["", "KDTL", "KDTLSB", "KDTLK", "KDTL5"] {
        assert!(text.parse::<PieceLetters>().is_err(), "{text}");
    }
}
