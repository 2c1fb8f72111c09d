//! Where games end: results, headings and limits.

use std::io::{self, Read};

use super::super::fault::MAX_GAME_BYTES;
use super::*;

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
    assert_eq!(read("1. e4 {oops\n[White \"b\"]\n1. d4 {fine} *")[1], "1. d4 {fine} *");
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
fn a_game_without_an_end_is_refused_as_soon_as_it_passes_the_limit() {
    for (start, filling) in
        [("e4 {", b'x'), ("e4 ;", b'x'), ("[Event \"", b'x'), ("e4 ", b'x'), ("e4 ", b'(')]
    {
        let error = Reader::new(start.as_bytes().chain(io::repeat(filling))).next().unwrap();
        assert_eq!(error.unwrap_err().to_string(), "game 1: it is over the limit of 2 MB a game");
    }
}

#[test]
fn a_file_on_one_line_may_be_longer_than_a_game() {
    let text = format!("[Site \"é\"] 1. e4 {{{}}} 1 - 0 ", "é".repeat(50_000)).repeat(50);
    let mut reader = Reader::new(text.as_bytes());
    let games: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
    assert!(games.len() == 50 && games.iter().all(|game| *game == games[0]));
    assert!(!reader.has_guessed_text());
}

#[test]
fn a_game_of_tags_alone_is_parted_from_the_next() {
    for text in [
        "[Event \"a\"]\n[White \"A\"]\n\n[White \"B\"]\n[Site \"s\"]\n\n1. d4 *",
        "[White \"A\"]\r\n\r\n[Site \"s\"]\r\n[White \"B\"]\r\n\r\n1. d4 *",
        "[White \"A\"] [white \"B\"] [Site \"s\"] 1. d4 *",
        "[White \"A\"]\n{postponed}\n[Site \"s\"]\n[White \"B\"]\n1. d4 *",
    ] {
        let games = games(text.as_bytes());
        let read: Vec<_> =
            games.iter().map(|it| (it.tag("White"), it.tag("Site"), it.moves().count())).collect();
        assert_eq!(read, [(Some("A"), None, 0), (Some("B"), Some("s"), 1)], "{text}");
    }
    assert_eq!(
        read("[White \"A\"]\n[White \"A\"]\n\n[Note \"1\"]\n\n[Note \"2\"]\ne4"),
        ["1. e4 *"]
    );
}

#[test]
fn a_game_keeps_the_tags_that_it_shares_with_one_of_tags_alone() {
    let games = games(b"[Round 1]\n[White A]\n[Black B]\n[Round 1]\n[White A]\n[Black C]\nd4");
    let tags = games.iter().map(|game| ["Round", "White", "Black"].map(|it| game.tag(it).unwrap()));
    assert_eq!(tags.collect::<Vec<_>>(), [["1", "A", "B"], ["1", "A", "C"]]);
}

/// The tags are not gathered first, to be parted one game at a time from all the rest.
#[test]
fn a_tag_that_comes_for_ever_ends_game_after_game() {
    let text = "[White \"A\"]\n".repeat(MAX_GAME_BYTES);
    let mut games = Reader::new(text.as_bytes()).take(3);
    assert!(games.all(|game| game.unwrap().tag("White") == Some("A")));
}

#[test]
fn a_first_move_starts_a_game_after_one_without_a_result() {
    for (text, first) in [
        ("[Event \"a\"]\n\n1. e4 e5 {end}\n\n1. d4 d5", "1. e4 e5 {end} *"),
        ("[Event \"a\"]\n\n1. e4 e5 {end} 1.d4 d5", "1. e4 e5 {end} *"),
        ("[Event \"a\"]\n\n1. e4 ; end\n1. d4 d5", "1. e4 {end} *"),
        ("1) e4 e5\n1) d4 d5", "1. e4 e5 *"),
        ("01. e4 e5\n01. d4 d5", "1. e4 e5 *"),
        ("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - -\"]\n1. Ra2 {end}\n\n1. d4 d5", "1. Ra2 {end} *"),
    ] {
        assert_eq!(read(text), [first, "1. d4 d5 *"]);
    }
    assert_eq!(read_with("KDTLS", "1. e4 {end} 1. Sf3"), ["1. e4 {end} *", "1. Nf3 *"]);
    for text in ["1. e4\n1. e5\n2. d4", "1. e4\n1. ... e5 2. d4", "1. e4\n1… e5 2. d4"] {
        assert_eq!(read(text), ["1. e4 e5 2. d4 *"]);
    }
}

#[test]
fn a_heading_is_no_game() {
    for heading in [
        "Game 2: more on Nf3",
        "1. Ruy Lopez",
        "Sicilian: 1. e4 c5",
        "Chapter 1. The d4 openings (part one",
        "e4 openings",
        "=== Round 1 ===\n-----",
        "Партия 2",
        "B90 Najdorf 6. Be3",
    ] {
        for (before, after) in
            [("*", "[Event \"b\"]\n"), ("*", ""), ("", "[Event \"b\"]\n"), ("", "")]
        {
            // After a game that has no result, a line that starts with a move goes on with it.
            if before.is_empty() && heading.starts_with("e4") {
                continue;
            }
            let text = format!("[Event \"a\"]\n1. e4 e5 {before}\n\n{heading}\n\n{after}1. d4 *");
            assert_eq!(read(&text), ["1. e4 e5 *", "1. d4 *"], "{text}");
        }
    }
}

#[test]
fn moves_are_never_dropped_with_a_heading() {
    assert_eq!(read("Game 1: 1. e4 e5\nGame 2: 1. d4 d5"), ["1. e4 e5 *", "1. d4 d5 *"]);
    for text in
        ["1. e4 e5\nwhat now\n2. Nf3", "1. e4 e5\noops Nf3 Nc6", "1. e4 d5\nexd", "1. P-K4 P-K4"]
    {
        assert!(read(text)[0].contains("unreadable move"), "{text}");
    }
}

#[test]
fn a_result_is_read_in_every_spelling() {
    for (endings, expected) in [
        ("1 - 0|1-0.|1 -0|1:0|1 – 0|1-O|1--0|+:-|1F-0F|(1-0)", "1-0"),
        ("0 - 1|0−1,|0 : 1", "0-1"),
        ("½ - ½|1/2|½|0,5-0,5|1/2 - 1/2.|=-=", "1/2-1/2"),
        ("Black resigns", "{Black resigns} 1-0"),
        ("\nWhite lost on time.", "{White lost on time.} 0-1"),
        ("Draw agreed", "{Draw agreed} 1/2-1/2"),
        ("2. Resigns 0-1", "{Resigns} 0-1"),
        ("Game drawn by repetition", "{Game drawn by repetition} 1/2-1/2"),
        ("White wins a pawn", "{White wins a pawn} *"),
        ("White mates in 9", "{White mates in 9} *"),
        ("0:0|-:-|0F-0F", "*"),
        ("resigns", "{resigns} *"),
    ] {
        for ending in endings.split('|') {
            let games = games(format!("1. e4 e5 {ending}\n1. d4").as_bytes());
            let read: Vec<_> = games.iter().map(movetext).collect();
            assert_eq!(read, [&format!("1. e4 e5 {expected}"), "1. d4 *"], "{ending}");
            assert!(games[0].warnings.is_empty());
        }
    }
}

#[test]
fn a_doubtful_ending_gets_a_warning() {
    assert!(game("1. e4 e5 Schwarz gibt auf").warnings[0].ends_with("comment: Schwarz gibt auf"));
    assert!(game("[Result \"1-0\"] 1. e4 0-1").warnings[0].starts_with("its Result tag is 1-0"));
}

#[test]
fn words_before_the_first_move_are_a_comment_with_a_warning() {
    for text in [
        "[Event \"a\"]\n[White \"A\"]\n\nMate in 9\n\n1. e4 *",
        "[Event \"a\"]\nMate in 9\n[White \"A\"]\n\n1. e4 *",
    ] {
        let game = game(text);
        assert_eq!((game.tags.len(), movetext(&game).as_str()), (2, "{Mate in 9} 1. e4 *"));
        assert_eq!(game.warnings, ["the words before the moves are kept as a comment: Mate in 9"]);
    }
    assert_eq!(read("[Event \"a\"] 1. Knight f3"), ["game 1: unreadable move 1.Knight"]);
}

#[test]
fn a_note_in_square_brackets_is_no_tag() {
    for (before, note) in
        [("\n", "[White is better]"), ("\n\n", "[Nf3 is good too]"), (" ", "[an \"open\" game]")]
    {
        let read = read(&format!("[Event \"a\"]\n1. e4 e5{before}{note}\n2. Nf3"));
        assert_eq!(read, [format!("1. e4 e5 {{{note}}} 2. Nf3 *")]);
    }
    let unquoted = games(b"1. e4\n[Event b]\n[ECO A00]\n1. a3\n\n[White c]\n1. b3");
    assert_eq!(unquoted.iter().map(|game| game.tags.len()).collect::<Vec<_>>(), [0, 2, 1]);
}

#[test]
fn a_double_forfeit_is_not_castling() {
    let moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for (tag, ending, expected) in [
        ("0-0", "0-0", "{0-0} *"),
        ("0 – 0", "0 – 0 {both left}", "{0-0} {both left} *"),
        ("0-0", "0 - 0.", "{0-0} *"),
        ("0F-0F", "0-0", "{0-0} *"),
        ("-:-", "0-0", "{0-0} *"),
        ("0-0", "4. 0-0 0-0", "4. O-O {0-0} *"),
        ("0-0", "4. 0-0", "4. O-O *"),
        ("1/2-0", "1/2-0", "*"),
        ("*", "0-0", "4. O-O *"),
    ] {
        assert_eq!(
            read(&format!("[Result \"{tag}\"] {moves} {ending}")),
            [format!("{moves} {expected}")]
        );
    }
}
