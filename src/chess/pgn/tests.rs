//! Reads games as people save them, and reads back what is written.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::{CastlingMode, Chess, Position};

use super::*;

const CLEAN: &str = "[Event \"Café\"]\n[White \"Réti\"]\n\n1. e4 {très bien} e5\n2. Nf3 Nc6 1-0\n\n\
                     [Event \"Second\"]\n\n1. d4 d5 *\n";

fn games(bytes: &[u8]) -> Vec<PgnGame> {
    Reader::new(bytes).map(Result::unwrap).collect()
}

fn game(text: &str) -> PgnGame {
    let [game] = games(text.as_bytes()).try_into().unwrap();
    game
}

/// The written moves on one line.
fn movetext(game: &PgnGame) -> String {
    game.to_string().split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each game's moves, or its error.
fn read(text: &str) -> Vec<String> {
    Reader::new(text.as_bytes())
        .map(|game| game.map_or_else(|error| error.to_string(), |game| movetext(&game)))
        .collect()
}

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
    assert_eq!(read(text), expected);
}

#[test]
fn a_bishop_is_never_taken_for_the_b_pawn() {
    let with =
        |fen: &str, mv: &str| read(&format!("[FEN \"4k3/8/8/8/8/2p5/{fen}/4K3 w - -\"] {mv}"));
    assert_eq!(with("3B4", "bxc3"), ["game 1: illegal move 1.bxc3"]);
    assert_eq!(with("3B4", "b2c3"), ["game 1: illegal move 1.b2c3"]);
    assert_eq!(with("1P6", "Bxc3"), ["game 1: illegal move 1.Bxc3"]);
    assert_eq!(with("1P1B4", "BXC3"), ["game 1: ambiguous move 1.BXC3"]);
    assert_eq!(with("1B6", "b2c3"), ["1. Bxc3 *"]);
}

#[test]
fn games_end_at_a_result_at_new_tags_or_at_a_new_first_move() {
    assert_eq!(read("e4 1-0 {won} d4 ½–½\nc4"), ["1. e4 {won} 1-0", "1. d4 1/2-1/2", "1. c4 *"]);
    assert_eq!(read("[Result \"0-1\"]\ne4\n[Site \"b\"]\nd4"), ["1. e4 0-1", "1. d4 *"]);
    assert_eq!(read("[Event \"a\"]\n\n[Event \"b\"]\nd4"), ["*", "1. d4 *"]);
    assert_eq!(read("1. e4 e5\n1. d4 d5"), ["1. e4 e5 *", "1. d4 d5 *"]);
    assert_eq!(read("e4 (d4 1-0) e5"), ["1. e4 (1. d4 {1-0}) 1... e5 *"]);
}

#[test]
fn text_without_games_has_none() {
    for text in ["", "\n\n", "Dear Bob,\n\nno games * today (sorry).", "{a note}", "\0\0\0\x7fELF"]
    {
        assert_eq!(read(text), [""; 0], "{text:?}");
    }
}

#[test]
fn an_unclosed_bracket_costs_one_game() {
    let next = "\n\n[Event \"b\"]\n1. d4 {fine} *";
    let after = |text: &str| read(&format!("{text}{next}"));
    assert_eq!(after("1. e4 {oops e5 *"), ["game 1: a comment is never closed", "1. d4 {fine} *"]);
    assert_eq!(
        after("1. e4 (1. d4 e5 *"),
        ["game 1: a variation is never closed", "1. d4 {fine} *"]
    );
}

#[test]
fn a_game_over_the_limit_is_refused_and_the_next_is_read() {
    let text = format!("1. e4 {{{}}} 1-0 1. d4 *", "x".repeat(MAX_GAME_BYTES + 9));
    assert_eq!(read(&text), ["game 1: it is over the limit of 2 MB a game", "1. d4 *"]);
}

#[test]
fn games_come_before_the_stream_ends_and_an_error_ends_it() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    let items: Vec<_> = Reader::new(b"e4 1-0\nd4".chain(Broken)).collect();
    assert!(matches!(items[..], [Ok(_), Err(PgnError::Io(_))]), "{items:?}");
}

#[test]
fn annotations_are_kept() {
    let text = "{Before} 1. e4!? $13 {a} {b} (1. d4 d5 (1... Nf6+-) 2. c4) ($142 1. c4 -- 2. Nc3) \
                1... e5?? [%clk 0:01:00] ; why}\n2. Nf3 N 1-0";
    let expected = "{Before} 1. e4 $5 $13 {a} {b} (1. d4 d5 (1... Nf6 $18) 2. c4) \
                    (1. c4 $142 -- 2. Nc3) 1... e5 $4 {[%clk 0:01:00]} {why)} 2. Nf3 $146 1-0";
    assert_eq!(read(text), [expected]);
    let long = "é".repeat(20_000);
    assert_eq!(game(&format!("e4 {{{long}}}")).line.nodes[0].comments, [long]);
}

#[test]
fn what_cannot_be_played_in_a_variation_becomes_a_comment() {
    let bad = game("1. e4 (1. d4 Ke3 (1... d5) {hm} 2. c4) (1. Zz9) e5");
    assert_eq!(movetext(&bad), "1. e4 {1. Zz9} (1. d4 {1... Ke3 ( d5 ) hm c4}) 1... e5 *");
    assert_eq!(bad.warnings[0], "a variation is kept as a comment from its illegal move 1...Ke3");
    assert_eq!(read("(d4) e4"), ["{d4} 1. e4 *"]);
    let deep = game(&format!("e4 {}{} e5", "(d4 ".repeat(50_000), ")".repeat(50_000)));
    assert_eq!(deep.moves().count(), 2);
    assert_eq!(deep.to_string().matches("d4").count(), 50_000);
}

#[test]
fn a_null_move_ends_the_main_line() {
    let game = game("1. e4 Z0 2. d4 1-0");
    assert_eq!(movetext(&game), "1. e4 {1... -- d4} 1-0");
    assert_eq!(game.warnings, ["the game is read up to its null move 1...--"]);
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
        ("[Site \"\x1b]0;x\x07\"]", "]0;x"),
    ] {
        assert_eq!(game(&format!("{tag}\ne4")).tag("Site"), Some(value), "{tag}");
    }
}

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

fn random_line(start: &Chess, plies: usize, rng: &mut impl Rng) -> Line {
    let mut position = start.clone();
    let mut line = Line::default();
    for _ in 0..plies {
        let Some(&mv) = position.legal_moves().choose(rng) else { break };
        let mut node = Node::new(mv);
        match rng.random_range(0..12) {
            0 => node.nags.push(rng.random()),
            1 => node.comments.push("[%eval 0.3] (a; 1-0 $1 é".to_owned()),
            2 if plies > 4 => node.variations.push(random_line(&position, plies / 4, rng)),
            _ => {}
        }
        line.nodes.push(node);
        position.play_unchecked(mv);
    }
    line
}

#[test]
fn written_games_read_back_the_same_and_damaged_ones_never_panic() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let chess960 = "[Variant \"Chess960\"] [FEN \"1r4kr/pp4pp/8/8/8/8/PP4PP/3RK2R b HDhb - 3 9\"]";
    for start in [Chess::new(), game(chess960).start].iter().cycle().take(40) {
        let line = random_line(start, 80, &mut rng);
        let text = PgnGame { line: line.clone(), ..PgnGame::new(start.clone()) }.to_string();
        let copy = game(&text);
        assert_eq!((&copy.start, &copy.line), (start, &line));
        assert_eq!(copy.to_string(), text);

        let mut bytes = text.into_bytes();
        for _ in 0..20 {
            let index = rng.random_range(0..bytes.len());
            bytes[index] = *b"{}()[]\"\\;%$*\n\x01\xe9.,0-x!".choose(&mut rng).unwrap();
            for salvaged in Reader::new(&bytes[..]).flatten() {
                assert_eq!(game(&salvaged.to_string()).line, salvaged.line);
            }
        }
    }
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
