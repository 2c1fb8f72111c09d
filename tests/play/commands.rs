//! The board, the flags and the commands.

use crate::{Home, MATE_IN_ONE, assert_lacks, assert_shows, play, play_after, play_from};

#[test]
fn the_board_shows_the_last_move_a_check_and_the_captures() {
    let text = play_after("1. e4 d5 2. exd5 Qxd5 3. Qf3 Qxf3 4. a3 Qe4+", "");
    let board = "
 8  r  n  b  .  k  b  n  r    Black: Rookling (Easy), 9 ahead
 7  p  p  p  .  p  p  p  p    Captured: Q P (10)
 6  .  .  .  .  .  .  .  .
 5  .  .  .  .  .  .  .  .
 4  .  .  .  . [q] .  .  .
 3  P  .  .  .  . [.] .  .
 2  .  P  P  P  .  P  P  P    Captured: p (1)
 1  R  N  B  . !K! B  N  R    White: You
    a  b  c  d  e  f  g  h
";
    assert_shows(&text, &[board, "Check! Your king is attacked by the queen on e4."]);
    assert!(text.is_ascii() && !text.contains('\x1b'));
}

#[test]
fn black_sits_at_the_bottom_until_the_board_is_flipped() {
    let text = play(&["--color", "Black"], "undo;flip");
    let [turned, usual] = ["h  g  f  e  d  c  b  a", "a  b  c  d  e  f  g  h"];
    assert_shows(&text, &["You are Black", "Rookling plays 1. ", turned, "no move to take", usual]);
}

#[test]
fn moves_lists_all_of_them_or_one_pieces() {
    let text = play(&[], "moves;moves G1;moves a1;moves e5;moves e7;moves z9");
    assert_shows(&text, &["pawn: a3 a4 b3", "knight: Na3 Nc3 Nf3 Nh3", " .  *  .  *\n"]);
    let answers =
        ["can play: Nf3 Nh3", "no legal move", "no piece on e5", "Rookling's", "a1 to h8"];
    assert_shows(&text, &answers);
}

#[test]
fn undo_goes_back_any_number_of_moves() {
    let text = play_after("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "undo;list;undo 99;list;undo;undo x");
    let list = "  1. e4      e5\n  2. Nf3     Nc6\nYour move";
    assert_shows(&text, &["Took back 3. Bb5 and 3... a6.", list, "back 2. Nf3", "back 1. e4"]);
    assert_shows(&text, &["No move has been played", "no move to take back", "as in `undo 3`"]);
}

#[test]
fn the_list_of_a_game_that_black_began_leaves_a_gap() {
    let text = play_after("[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 7\"]\n\n7... Kd7 8. Ra7+", "list");
    assert_shows(&text, &["  7. ...     Kd7\n  8. Ra7+\n"]);
}

#[test]
fn hints_grow_and_play_nothing() {
    let text = play_from(MATE_IN_ONE, "hint;hint;hint");
    assert_shows(&text, &["checkmate in one", "hint", "your rook on a1", "hint", "Ra8"]);
    assert_shows(&text, &["Try Ra8#: rook from a1 to a8. That is checkmate!"]);
    assert_lacks(&text, "You play");
}

#[test]
fn the_level_changes_at_once_or_for_the_next_game() {
    let home = Home::new();
    let text = home.play(&[], "level;level 21;level NORMAL;resign;level 2;new black;new x");
    assert_shows(&text, &["playing Rookling (Easy)", "unchanged", "now playing Rookling (Normal)"]);
    assert_shows(&text, &["You are Black against Rookling (level 2)", "takes a level and a side"]);
    let games = home.games().concat();
    assert_shows(&games, &["[Black \"Rookling (Normal)\"]"]);
    assert_shows(&games, &["[White \"Rookling (level 2)\"]"]);
}

#[test]
fn every_command_in_the_guide_is_in_help_and_is_understood() {
    let guide = include_str!("../../docs/playing.md");
    let table = guide.split("## Commands").nth(1).unwrap().split("\n## ").next().unwrap();
    let usages: Vec<&str> = table.lines().filter_map(|row| row.strip_prefix("| `")).collect();
    let usages: Vec<&str> = usages.iter().map(|row| row.split('`').next().unwrap()).collect();
    let help = play(&[], "help");
    let rows = help.lines().filter(|line| line.starts_with("  ") && !line.starts_with("   "));
    let in_help: Vec<&str> = rows.map(|row| row[2..].split("  ").next().unwrap()).collect();
    assert_eq!(in_help, usages);

    let names: Vec<&str> = usages.iter().map(|usage| usage.split(' ').next().unwrap()).collect();
    let text = play(&[], &(names.join(";") + ";e4"));
    assert_lacks(&text, "not a move");
    assert_lacks(&text, "You play 1.");
}

#[test]
fn a_seed_repeats_a_game_whatever_else_is_typed() {
    let game = |seed: &str, lines: &str| {
        let home = Home::new();
        home.play(&["--seed", seed], lines);
        home.games()[0].split("\n\n").nth(1).unwrap().to_owned()
    };
    let moves = "Nf3;g3;Bg2";
    let first = game("1", moves);
    assert_eq!(game("1", "e4;undo;Nf3;hint;g3;Bg2"), first);
    assert!(["2", "3", "4", "5"].iter().any(|seed| game(seed, moves) != first));
}

#[test]
fn a_random_colour_can_be_either() {
    let games = (1..=8).map(|seed| play(&["--color", "random", "--seed", &seed.to_string()], ""));
    let as_white = games.filter(|text| text.starts_with("You are White")).count();
    assert!((1..8).contains(&as_white));
}

#[test]
fn bad_flags_are_refused_by_name() {
    let home = Home::new();
    for args in [
        &["--level", "21"][..],
        &["--level", "grandmaster"],
        &["--elo", "99999"],
        &["--elo", "1500", "--level", "3"],
        &["--color", "green"],
        &["--fen", MATE_IN_ONE, "--resume"],
    ] {
        assert_shows(&home.refusal(args, 2), &[args[0]]);
    }
    assert_shows(&home.refusal(&["--fen", "8/8/8/8/8/8/8/K7 w"], 1), &["a king is missing"]);
}

#[test]
fn the_words_that_beginners_type_are_understood() {
    for (lines, answer) in [
        ("hard", "now playing Rookling (Hard)"),
        ("Nf3;Take back", "Took back 2. Nf3"),
        ("Nf3;undo last move", "Took back 2. Nf3"),
        ("harder", "now playing Rookling (level 2)"),
        ("easier;easier;level up", "now playing Rookling (Easy)"),
        ("horse to f3", "You play 2. Nf3"),
        ("hint, please", "Type `hint` again"),
        ("Nf3;restart", "The game is saved in"),
        ("move e4 to e5", "You play 2. e5"),
        ("pawn takes pawn", "You play 2. exd5"),
        ("queen takes pawn", "No queen of yours can take a pawn now."),
        ("moves knight", "Your knight on g1 can play: Ne2 Nf3 Nh3"),
        ("what should I do?", "Type `hint` again"),
        ("how do I castle?", "Castling moves the king two squares"),
        ("rules en passant", "only on your very next move"),
        ("rules offside", "There is no rule by that name."),
        ("retry", "A review comes after the game."),
    ] {
        assert_shows(&play_after("1. e4 d5", lines), &[answer]);
    }
}

#[test]
fn en_passant_and_a_pin_are_named() {
    let text = play_from("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "exd5;en passant");
    assert_shows(&text, &["exd5", "en passant", "Your move", "You play 2. exd6"]);
    assert_shows(&play_from("4r1k1/8/8/8/8/8/4N3/4K3 w - -", "moves e2"), &["pinned"]);
}

#[test]
fn a_name_is_saved_remembered_and_forgotten() {
    let home = Home::new();
    for (flags, file, name) in [
        (&["--name", "Zoë \"Z\" Lee"][..], "a.pgn", "Zoë \\\"Z\\\" Lee"),
        (&[], "b.pgn", "Zoë \\\"Z\\\" Lee"),
        (&["--name", ""], "c.pgn", "Player"),
        (&[], "d.pgn", "Player"),
    ] {
        home.play(&[flags, &["--pgn", file]].concat(), "e4");
        assert_shows(&home.read(file), &[&format!("[White \"{name}\"]")]);
    }
    assert_shows(&home.refusal(&["--name", &"x".repeat(61)], 2), &["60 characters"]);
}
