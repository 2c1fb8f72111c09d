//! Each idea, on lines that are written out here, so that no test depends on the network.

use shakmaty::Position;

use super::{Evidence, Hints, Plan, Verdict, sentence, would};
use crate::chess::notation::{read_move, written};
use crate::chess::{Game, after_pass};
use crate::coach::analyst::Assessment;
use crate::eval::Score;
use crate::eval::chances::pawns;

fn game(fen: &str) -> Game {
    Game::from_moves(fen, "")
}

/// A line as the engine might give it. One that ends in mate is scored so, and any other as `lead`.
fn assessed(game: &Game, line: &str, lead: f64) -> Assessment {
    let mut end = game.clone();
    let mut play = |text| {
        let mv = read_move(text, &end).unwrap_or_else(|why| panic!("{text} in {line}: {why}"));
        end.play(mv);
        mv
    };
    let line = Vec::from_iter(line.split_whitespace().map(&mut play));
    let score = match (end.position().is_checkmate(), line.len()) {
        (false, _) => pawns(lead),
        (true, plies) if plies % 2 == 1 => Score::mate_at(plies),
        (true, plies) => Score::mated_at(plies),
    };
    Assessment { score, line }
}

/// The kind and the aim of what the side to move achieves by a line.
fn plan(fen: &str, line: &str) -> Option<String> {
    let game = game(fen);
    let plan = Plan::of(game.position(), &assessed(&game, line, 3.0))?;
    Some(format!("{}: {}", plan.idea.name(), plan.spelled_out()))
}

/// The verdict on the first move of `played`. Each line comes with the mover's lead in pawns.
fn verdict(fen: &str, best: (&str, f64), played: (&str, f64), threat: &str) -> Verdict {
    let game = game(fen);
    let (first, rest) = played.0.split_once(' ').unwrap_or((played.0, ""));
    let mv = read_move(first, &game).unwrap();
    let (before, after) =
        (assessed(&game, best.0, best.1), assessed(&game.after(mv), rest, -played.1));
    let threat = after_pass(game.position()).map(|it| assessed(&Game::new(it), threat, 3.0));
    Verdict::on(Evidence { threat: threat.as_ref(), ..Evidence::new(&game, mv, &before, &after) })
}

/// The reasons or the praise, each after its kind.
fn told(fen: &str, best: (&str, f64), played: (&str, f64)) -> String {
    let verdict = verdict(fen, best, played, "");
    let all = verdict.reasons.iter().chain(&verdict.praise);
    Vec::from_iter(all.map(|it| format!("{}: {it}", it.kind))).join("; ")
}

/// Compares all rows, so that one run shows every difference.
#[track_caller]
fn assert_rows(rows: impl IntoIterator<Item = (String, &'static str)>) {
    let wrong = Vec::from_iter(rows.into_iter().filter(|(found, wanted)| found != wanted));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_way_to_win_something_is_named() {
    assert_rows([
        ("4k3/7p/8/3n4/8/8/7P/3RK3 w - -", "Rxd5 Ke7", "capture: take the knight on d5"),
        ("4k3/8/4p3/3r4/8/2N5/7P/4K3 w - -", "Nxd5 exd5 Kd2", "capture: take the rook on d5 with a mere knight"),
        ("3rk3/7p/8/3n4/8/8/3R3P/3RK3 w - -", "Rxd5 Rxd5 Rxd5 Ke7", "capture: win the knight on d5, which has too few defenders"),
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w - -", "Nc7+ Kd7 Nxa8 Kc6", "fork: win a rook with a knight fork of the king and the rook on a8"),
        ("8/7p/8/4q1k1/8/8/5PPP/5RK1 w - -", "f4+ Qxf4 Rxf4 Kxf4 Kf2", "fork: win the queen for a rook and a pawn with a pawn fork of the king and the queen on e5"),
        ("r3k3/7p/8/8/8/2N5/7P/4K3 w - -", "Nd5 h6 Nc7+ Kd7 Nxa8 Kc6", "fork: win a rook with a knight fork of the king and the rook on a8, starting with Nd5"),
        ("3r1q1k/6pp/8/6N1/8/1Q6/6PP/7K w - -", "Nf7+ Qxf7 Qxf7 h6", "fork: win the queen for a knight with a knight fork of the king and the rook on d8"),
        ("6k1/5ppp/8/5nq1/8/5QP1/5PK1/8 b - -", "Nh4+ Kf1 Nxf3 Ke2", "pin: win the queen with a pin of the pawn on g3 to the king, which allows a knight fork of the king and the queen on f3"),
        ("3r4/3r2k1/8/3p4/3RP3/5K2/3R4/8 b - -", "dxe4+ Rxe4 Rxd2 Ke3", "discovered_attack: win a rook with a discovered attack by the rook on d7 on the rook on d4"),
        ("4k3/8/3p4/4n3/8/8/5P2/4R1K1 w - -", "f4 Kd7 fxe5 dxe5 Rxe5 Kd6", "pin: win a knight with a pin of the knight on e5 to the king"),
        ("4k2r/7p/6p1/4N2Q/8/8/8/6K1 w - -", "Nxg6 hxg6 Qxh8+ Kf7 Kg2", "pin: win a rook and a pawn for a knight with a pin of the pawn on h7 to the rook on h8"),
        ("8/2k4r/8/8/8/8/7P/R5K1 w - -", "Ra7+ Kb6 Rxh7 Kc6", "skewer: win a rook with a skewer of the king and the rook on h7"),
        ("3q2k1/5ppp/8/8/8/3B4/5PPP/3R2K1 w - -", "Bxh7+ Kxh7 Rxd8 Kg6", "discovered_attack: win the queen and a pawn for a bishop with a discovered attack by the rook on d1 on the queen on d8"),
        ("4k3/1q5p/8/8/4N3/8/7P/4R1K1 w - -", "Nc5+ Kf8 Nxb7 Kf7", "discovered_attack: win the queen with a discovered check from the rook on e1"),
        ("4k3/7p/8/8/8/1P6/b1P4P/2K5 w - -", "Kb2 Kd7 Kxa2 Kc6", "trapped_piece: win a bishop by trapping the bishop on a2"),
        ("6k1/6pp/5n2/3b2B1/8/8/7P/3R2K1 w - -", "Bxf6 gxf6 Rxd5 Kf7", "removed_defender: win a knight by taking the knight on f6, which guards the bishop on d5"),
        ("7k/7p/8/P7/8/8/8/K7 w - -", "a6 Kg7 a7 Kf7 a8=Q Ke6", "promotion: make a queen of the pawn on a5"),
        ("8/2pk4/p7/8/2P4R/8/1PK4p/r7 b - -", "h1=Q Rd4+ Ke6 b4", "promotion: make a queen of the pawn on h2"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "Ra8#", "mate: mate in 1 on the back rank"),
        ("r6k/6pp/7N/8/8/1Q6/8/6K1 w - -", "Qg8+ Rxg8 Nf7#", "mate: mate in 2 by smothering the king"),
        ("4k3/p7/8/8/8/8/8/R3K3 w - -", "Rxa7 Kd8", "material: win the pawn on a7"),
        ("4k3/8/8/7p/8/8/8/R3K3 w - -", "Ra5 Kf7 Rxh5 Kg6", "material: win a pawn, starting with Ra5"),
        // An even trade, a pawn that is won back, and one that is thrown away unasked.
        ("3qk3/7p/8/8/8/8/7P/3QK3 w - -", "Qxd8+ Kxd8 Kd2", "nothing"),
        ("1r2k3/p7/8/8/8/8/1P6/R3K3 w - -", "Rxa7 Rxb2 Kd1", "nothing"),
        ("4k3/8/7p/8/8/8/8/R3K3 w - -", "Ra5 h5 Rxh5 Kf7", "nothing"),
    ].map(|(fen, line, wanted)| (plan(fen, line).unwrap_or("nothing".to_owned()), wanted)));
}

#[test]
fn an_error_is_told_by_what_it_allowed_and_what_it_missed() {
    let pieces = "r1b1k3/pp3ppp/4p3/3n4/8/2N5/PP3PPP/2BQK3 w - -";
    assert_rows([
        (
            told(pieces, ("a3 a6", 3.0), ("Qa4+ Bd7 Qxa7 Rxa7 a3", -5.0)),
            "allowed_material: let Black win the queen for a pawn, starting with Bd7",
        ),
        (
            told(pieces, ("a3 a6", 3.0), ("Bf4 Nxf4 g3", 0.5)),
            "hanging_piece: left the bishop on f4 hanging",
        ),
        (
            told(pieces, ("a3 a6", 3.0), ("Qxd5 exd5 a3", -3.0)),
            "lost_exchange: gave up the queen on d5 for only a knight",
        ),
        (
            told(pieces, ("Nxd5 exd5 Qxd5 Be6", 4.0), ("a3 Nxc3 bxc3 a6", 2.0)),
            "missed_material: missed the chance to win a pawn, starting with Nxd5",
        ),
        (
            told("6k1/5ppp/8/8/8/7P/r4PP1/4R1K1 w - -", ("Re8#", 0.0), ("Re2 Rxe2 Kf1", -7.0)),
            "missed_mate: missed mate in 1 on the back rank; hanging_piece: left the rook on e2 hanging",
        ),
        (
            told("7k/8/8/8/8/8/5Q2/K7 w - -", ("Kb2", 12.0), ("Qf7", 0.0)),
            "stalemate: stalemated the opponent, which is a draw",
        ),
        (
            told("8/8/4k3/8/4K3/8/4P3/8 w - -", ("e3", 9.0), ("Kd3 Kd5", 0.0)),
            "spoiled_ending: turned a won ending into a draw",
        ),
        (
            told(
                "8/RR4pk/7p/8/7q/8/6P1/6K1 w - -",
                ("Rb1", 3.0),
                ("Rb2 Qe1+ Kh2 Qh4+ Kg1 Qe1+", 0.0),
            ),
            "allowed_perpetual_check: let Black draw by checking again and again",
        ),
    ]);
}

#[test]
fn where_no_material_changes_hands_something_else_is_counted() {
    let italian = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R w KQkq -";
    let castled = "r1bq1rk1/ppp2ppp/2np1n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQ1RK1 w - -";
    let rooks = "3r2k1/pp3ppp/8/8/8/8/PP3PPP/2R3K1 w - -";
    let rows = [
        (italian, "a3 a6", "Kf1 a6", "gave_up_castling: gave up the right to castle"),
        (
            italian,
            "O-O a6",
            "a3 a6",
            "missed_castling: missed the chance to bring the king to safety by castling",
        ),
        (
            castled,
            "a3 a6",
            "g3 a6",
            "weakened_king: weakened the king by moving a pawn that covers it",
        ),
        (
            castled,
            "h3 a6",
            "a3 Bg4 b3",
            "allowed_pin_threat: let Black pin the knight on f3 to the queen on d1",
        ),
        (
            castled,
            "a4 a6",
            "Bg5 h6 Bh4",
            "allowed_tempo: let Black gain time by attacking the bishop on g5",
        ),
        (
            castled,
            "a3 a6",
            "Be3 Bxe3 fxe3 a6",
            "allowed_open_king: let Black strip the king of its pawn cover",
        ),
        (
            rooks,
            "Rc2 a6",
            "h3 Rd2 Rb1",
            "allowed_seventh_rank: let Black get a rook in among the pawns, on d2",
        ),
        (
            "r1q3k1/pp4pp/8/8/8/8/PP1Q2PP/R5K1 b - -",
            "Qe8 a3",
            "a6 Rf1 b6",
            "allowed_open_file: let White bring a rook to the open f-file, near the king",
        ),
        (
            "6k1/6pp/8/p7/8/8/6PP/3B2K1 w - -",
            "Ba4 Kf7",
            "Be2 a4 Kf2 a3",
            "allowed_passed_pawn: let Black get a passed pawn to a4",
        ),
        (
            "6k1/pp3ppp/8/4b3/8/2N5/PPP2PPP/6K1 b - -",
            "Bxc3 bxc3 a6",
            "a6 a3",
            "missed_doubled_pawns: missed the chance to double the pawns on the c-file",
        ),
        (
            "3q1rk1/pp3ppp/8/8/8/5N2/PP3PPP/3Q1RK1 w - -",
            "Qxd8 Rxd8 a3",
            "a3 a6",
            "missed_queen_trade: missed the chance to trade queens while ahead in material",
        ),
        (
            "5rk1/pp3ppp/8/8/8/3B4/PP3PPP/3Q2K1 b - -",
            "g6 a3",
            "a6 Qh5 g6",
            "allowed_mate_threat: let White attack the king, with a threat of mate on h7",
        ),
        (
            "r5k1/1p4pp/8/n7/8/8/PP3PPP/3Q2K1 b - -",
            "h6 a3",
            "b6 Qd5+ Kf8 g3",
            "allowed_double_attack: let White attack the rook on a8 and the king at once",
        ),
    ];
    assert_rows(
        rows.map(|(fen, best, played, wanted)| (told(fen, (best, 1.0), (played, -1.0)), wanted)),
    );
}

#[test]
fn no_reason_is_better_than_a_wrong_one() {
    let fen = "4k3/pp3ppp/8/3b4/8/8/PP3PPP/R3K3 w - -";
    // The pawn falls after either move.
    assert_eq!(told(fen, ("a3 Bxg2 Kd2", 1.0), ("a4 Bxg2 Kd2", -1.0)), "");
}

#[test]
fn a_beginner_hears_of_mates_and_gifts_in_a_decided_game() {
    let fen = "6k1/5ppp/8/8/2b5/8/1Q6/RR4K1 w - -";
    let slower = verdict(fen, ("Ra8#", 0.0), ("Kh2 Bf1 Ra8#", 0.0), "");
    assert_eq!((slower.judgement, slower.reasons[0].kind.as_str()), (None, "missed_mate"));
    let gift =
        verdict("8/5pk1/6p1/8/2b5/8/7Q/RR4K1 w - -", ("Ra7", 16.0), ("Qe2 Bxe2 Kf2", 11.0), "");
    assert_eq!((gift.judgement, gift.reasons[0].kind.as_str()), (None, "hanging_piece"));
    assert_eq!(would("Qe2", &gift.reasons).unwrap(), "Qe2 would leave the queen on e2 hanging.");
}

#[test]
fn praise_is_for_a_tactic_or_a_parry_and_not_for_taking_what_hangs() {
    let (fork, line) = ("r3k3/7p/8/3N4/8/8/7P/4K3 w - -", ("Nc7+ Kd7 Nxa8 Kc6", 3.0));
    assert!(told(fork, line, line).starts_with("found_fork: found a way to win a rook with"));
    let (hanging, line) = ("4k3/7p/8/3n4/8/8/7P/3RK3 w - -", ("Rxd5 Ke7", 5.0));
    assert_eq!(told(hanging, line, line), "");
    let (forked, line) = ("r3k3/7p/8/3N4/8/8/7P/4K3 b - -", ("Kd7 Ke2", 2.0));
    let parry = verdict(forked, line, line, "Nc7+ Kd7 Nxa8 Kc6");
    assert!(
        sentence("You", &parry.praise).unwrap().starts_with("You stopped the threat to win a rook")
    );
}

#[test]
fn hints_give_the_idea_then_the_piece_then_the_move() {
    let game = game("r3k3/7p/8/3N4/8/8/7P/4K3 w - -");
    let best = assessed(&game, "Nc7+ Kd7 Nxa8 Kc6", 3.0);
    let mut hints = Hints::new(game.position(), &best, None).unwrap();
    let [idea, piece, mv, again] = [(); 4].map(|()| hints.give());
    assert!(idea.0.text.starts_with("Look for a fork") && idea.0.squares.is_empty() && idea.1);
    assert_eq!((piece.0.text.as_str(), piece.0.line.len()), ("Look at your knight on d5.", 0));
    assert!(mv.0.text.starts_with("Try Nc7+") && mv.0.text.contains("win a rook") && !mv.1);
    assert_eq!(mv, again);
    let plan = Plan::of(game.position(), &best).unwrap();
    assert_eq!(written(game.position(), &plan.line), "1. Nc7+ Kd7 2. Nxa8");
}
