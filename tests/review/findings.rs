//! What a review says about a game.

use serde_json::{Value, json};

use crate::{SCHOLARS_MATE, assert_in_order, parsed, review};

fn reviewed_moves(fen: &str, moves: &str, flags: &[&str]) -> Vec<Value> {
    let finished = review(format!("[FEN \"{fen}\"]\n\n{moves} *"), &[&["--json"], flags].concat());
    assert_eq!(finished.code, 0, "{finished:?}");
    parsed(&finished)[0]["moves"].as_array().unwrap().clone()
}

/// The review of a game's last move.
fn last_move(fen: &str, moves: &str) -> Value {
    reviewed_moves(fen, moves, &[]).pop().unwrap()
}

#[test]
fn the_report_has_every_part() {
    let finished = review(SCHOLARS_MATE, &[]);
    assert_eq!((finished.code, finished.stderr.as_str()), (0, ""));
    assert!(finished.stdout.is_ascii() && !finished.stdout.contains('\x1b'));
    let parts = [
        "Game 1: Ann Lee - Bob, 1-0\n",
        "Winning chances\n  White |",
        "###\n",
        "accuracy  inaccuracies  mistakes  blunders\n",
        "3... Nf6?? blunder: Black's chances fall from ",
        "% to 2%\n  Black allowed mate in 1.\n  Punished by 4. Qxf7#\n  Better was  3...",
        "Turning point: the position after 3... Nf6??\n",
        "Black allowed mate in 1.",
    ];
    assert_in_order(&finished.stdout, &parts);
    let files = |line: &str| line.split_whitespace().collect::<String>().starts_with("hgfedcba");
    assert!(finished.stdout.lines().any(files), "no board from Black's side");
}

#[test]
fn json_says_the_same() {
    let [game] = &parsed(&review(SCHOLARS_MATE, &["--json"]))[..] else { panic!() };
    assert_eq!((&game["game"], &game["result"]), (&json!(1), &json!("1-0")));
    assert_eq!((&game["black"]["name"], &game["black"]["blunders"]), (&json!("Bob"), &json!(1)));
    assert!(game["white"]["accuracy"].as_f64() > game["black"]["accuracy"].as_f64());
    assert_eq!(game["turning_point"], 6);
    let (blunder, mate) = (&game["moves"][5], &game["moves"][6]);
    assert_eq!((&blunder["uci"], &blunder["judgement"]), (&json!("g8f6"), &json!("blunder")));
    let lost =
        json!({ "cp": 1000, "units": null, "mate": 1, "win_percent": 97.5, "line": ["Qxf7#"] });
    assert_eq!(blunder["after"], lost);
    assert_eq!((&mate["judgement"], &mate["after"]["mate"]), (&Value::Null, &json!(0)));
}

#[test]
fn reasons_are_given_where_the_position_proves_them() {
    for (fen, moves, kind, text) in [
        (
            "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 2 3",
            "3. Qh5",
            "hanging_piece",
            "left the queen on h5 hanging",
        ),
        (
            "r5k1/pp3ppp/8/8/3n4/2N5/PP3PPP/R2K4 w - - 0 1",
            "1. Ke1",
            "allowed_fork",
            "let Black win a rook with a knight fork of the king and the rook on a1",
        ),
        ("6k1/5ppp/8/8/8/7P/r4PP1/4R1K1 w - - 0 1", "1. Kh2", "missed_mate", "missed mate in 1"),
        ("7k/8/8/8/8/8/5Q2/K7 w - - 0 1", "1. Qf7", "stalemate", "stalemated the opponent"),
    ] {
        let played = last_move(fen, moves);
        let reason = &played["reasons"][0];
        assert_eq!(played["judgement"], "blunder", "{played:#}");
        assert_eq!(reason["kind"], kind, "{played:#}");
        assert!(reason["text"].as_str().unwrap().starts_with(text), "{played:#}");
    }
}

#[test]
fn a_move_can_miss_a_mate_and_hang_a_piece() {
    let stdout = review("[FEN \"6k1/5ppp/8/8/8/7P/r4PP1/4R1K1 w - - 0 1\"]\n\n1. Re2", &[]).stdout;
    assert_in_order(&stdout, &["White missed mate in 1", "and left the rook on e2 hanging."]);
}

#[test]
fn sound_and_forced_moves_are_no_errors() {
    for (fen, moves) in [
        // A queen sacrifice that mates.
        ("r6k/6pp/7N/8/8/1Q6/8/6K1 w - - 0 1", "1. Qg8+"),
        // The only move, which is mated.
        ("r5Qk/6pp/7N/8/8/8/8/6K1 b - - 0 1", "1... Rxg8"),
    ] {
        let played = last_move(fen, moves);
        assert_eq!((&played["judgement"], &played["reasons"]), (&Value::Null, &json!([])), "{fen}");
    }
}

#[test]
fn a_repetition_is_a_draw_only_if_the_game_ends_there() {
    let (fen, shuffle) = ("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", "Qa2 Kd8 Qa1 Ke8 Qa2 Kd8 Qa1 Ke8");
    assert_eq!(last_move(fen, shuffle)["after"]["cp"], 0);
    assert!(last_move(fen, &format!("{shuffle} Qa7"))["before"]["cp"].as_i64() > Some(300));
}

#[test]
fn the_review_is_the_same_on_any_number_of_threads() {
    let game = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Kxd1 dxe5 Bb3 Nf6 d3 Nxe4 *";
    let [one, three] = ["--threads=1", "--threads=3"].map(|flag| review(game, &["--json", flag]));
    assert_eq!(parsed(&one)[0]["moves"].as_array().unwrap().len(), 18);
    assert_eq!(one.stdout, three.stdout);
}

#[test]
fn a_player_sees_only_their_own_errors() {
    for (name, sees_it) in [("BOB", true), ("black", true), ("lee", false), ("White", false)] {
        let stdout = review(SCHOLARS_MATE, &["--player", name]).stdout;
        let (errors, _) = stdout.split_once("Turning point").unwrap();
        assert_eq!(errors.contains("3... Nf6??"), sees_it, "{name}");
    }
}

#[test]
fn a_missed_mate_and_a_gift_are_named_in_a_game_that_stays_won() {
    let slower = last_move("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "1. Rf1");
    let reason = json!({
        "kind": "missed_mate", "text": "missed mate in 1", "squares": ["a8", "h8"], "line": ["Ra8#"],
    });
    assert_eq!((&slower["judgement"], &slower["reasons"]), (&Value::Null, &json!([reason])));
    let gift = last_move("6k1/5ppp/8/8/8/8/5Q2/RR4K1 w - - 0 1", "1. Qf6");
    let kinds = [0, 1].map(|index| &gift["reasons"][index]["kind"]);
    assert_eq!(kinds, ["missed_mate", "hanging_piece"], "{gift:#}");
}

#[test]
fn a_tactic_is_praised() {
    let fork = last_move("r3k3/7p/8/3N4/8/8/6PP/4K3 w - - 0 1", "1. Nc7+");
    assert_eq!(fork["praise"][0]["kind"], "found_fork", "{fork:#}");
}

/// From games in the Lichess open database (CC0).
#[test]
fn all_that_a_move_misses_and_allows_is_named() {
    for (fen, mv, kinds) in [
        (
            "rnbq1rk1/pppp1p1p/3b4/4p1N1/4n1p1/1BN3Q1/PPPP1PPP/R1B1K2R w KQ - 0 9",
            "Qh4",
            &["missed_capture", "lost_exchange"][..],
        ),
        (
            "rnbq1rk1/pppp1p1p/3b4/4p1n1/6pQ/1BN5/PPPP1PPP/R1B1K2R w KQ - 0 10",
            "h3",
            &["allowed_discovered_attack"],
        ),
        (
            "r5k1/ppp3p1/2npp2p/1Nn1p3/4P1r1/3P2Rq/PPP2P2/R2Q2K1 b - - 1 19",
            "Rf8",
            &["lost_exchange"],
        ),
        (
            "rn2k1nr/p1bp1ppp/1p6/4P3/8/3BPq2/PPPP4/R1BbK3 b kq - 2 16",
            "Qe2+",
            &["missed_mate", "lost_exchange"],
        ),
    ] {
        let played = &reviewed_moves(fen, mv, &["--nodes=20000"])[0];
        let reasons = played["reasons"].as_array().unwrap().iter();
        assert_eq!(Vec::from_iter(reasons.map(|it| it["kind"].as_str().unwrap())), kinds, "{fen}");
    }
}

#[test]
fn a_mate_is_praised_only_if_the_player_goes_on_with_it() {
    let praise = |moves: &str| {
        let game = format!("[FEN \"1r4k1/p4ppp/8/3Q4/8/1PP5/q4PPP/3R3K w - - 0 1\"]\n\n{moves} *");
        parsed(&review(game, &["--json"]))[0]["moves"][0]["praise"][0]["kind"].clone()
    };
    assert_eq!(praise("Qd8+ Rxd8 Rxd8#"), "found_mate");
    assert_eq!(praise("Qd8+ Rxd8 Rg1"), Value::Null);
}

/// The judgements of the moves of an ending.
fn marks(fen: &str, moves: &str, flags: &[&str]) -> Vec<Value> {
    let judgements =
        reviewed_moves(fen, moves, flags).into_iter().map(|it| it["judgement"].clone());
    judgements.filter(|it| !it.is_null()).collect()
}

const DRAWN_QUEEN_ENDING: [&str; 2] =
    ["Q7/8/8/5K2/8/8/2p5/3k4 w - - 0 1", "Qa1+ Kd2 Qd4+ Ke2 Qc4+ Kd2 Qd5+ Kc3 Qf3+"];

#[test]
fn an_ending_is_marked_only_where_its_result_changes() {
    let [fen, moves] = DRAWN_QUEEN_ENDING;
    assert_eq!(marks(fen, moves, &["--nodes=200000"]), [""; 0]);
    assert_eq!(marks("8/8/4k3/8/4K3/8/4P3/8 w - - 0 1", "Ke3 Ke5", &[]), ["blunder"]);
    assert_eq!(marks("3R4/k2K4/8/8/8/8/8/n7 w - - 0 1", "Rf8", &["--nodes=200000"]), ["blunder"]);
}

#[test]
#[ignore = "needs ROOKLING_SYZYGY"]
fn tables_judge_an_ending_at_any_effort() {
    let folder = std::env::var("ROOKLING_SYZYGY").unwrap();
    let ([fen, moves], flags) = (DRAWN_QUEEN_ENDING, ["--syzygy", &folder]);
    assert_eq!(marks(fen, moves, &flags), [""; 0]);
    assert_eq!(marks("3R4/k2K4/8/8/8/8/8/n7 w - - 0 1", "Rf8", &flags), ["blunder"]);
}

#[test]
fn a_folder_without_tables_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let finished = review(SCHOLARS_MATE, &["--syzygy", folder.path().to_str().unwrap()]);
    assert!(finished.code == 1 && finished.stderr.contains("cannot use --syzygy"), "{finished:?}");
}
