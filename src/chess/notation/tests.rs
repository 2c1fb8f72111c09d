//! Each way to type a move, and each reason to refuse one.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use shakmaty::{CastlingMode, Square};

use super::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const CASTLING: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ -";
const PROMOTION: &str = "2r4k/1P2P3/8/8/8/8/8/K7 w - -";
const PAWN_AND_BISHOP: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - -";

/// The move in notation, or the refusal.
fn read(fen: &str, text: &str) -> String {
    let game = Game::from_moves(fen, "");
    read_move(text, &game).map_or_else(|why| why.to_string(), |mv| san(game.position(), mv))
}

#[test]
fn every_spelling_gives_the_move() {
    for (fen, mv, spellings) in [
        (
            START,
            "Nf3",
            "nf3|NF3|g1f3|G1-F3|g1 f3|Ng1-f3|ngf3|♘f3|move my knight to f3|Move g1 to f3|1. Nf3!?|knight to f3|Nf3+",
        ),
        (START, "b4", "B4|b2b4|B2B4|pb4|pawn to b4|b2 to b4|1.b4"),
        (START, "Nc3", "b1c3|B1c3|nbc3"),
        (CASTLING, "O-O", "0-0|o-o|OO|00|e1g1|e1h1|Kg1|castle kingside|castle short|5. 0-0"),
        (CASTLING, "O-O-O", "0-0-0|ooo|e1c1|e1-a1|castle long|castle queen side"),
        (PROMOTION, "e8=Q+", "e8=Q|e8q|E8Q|e7e8q|e8(Q)|e8/q|e8 queen|e8=Q#"),
        (PROMOTION, "bxc8=B", "bxc8b|bc8=b|b7c8b|bxc8 bishop"),
        (PROMOTION, "b8=B", "b8b|B8B|b8=b"),
        (
            "4k3/8/8/3pP3/8/8/8/4K3 w - d6",
            "exd6",
            "exd6 e.p.|exd6ep|ed6|e5d6|exd6 en passant|En passant|pawn takes pawn",
        ),
        (PAWN_AND_BISHOP, "bxc3", "bxc3|b2c3|pxc3|pawn takes c3|2. bxc3"),
        (
            PAWN_AND_BISHOP,
            "Bxc3",
            "Bxc3|Bc3|d2c3|bdc3|bishop takes c3|Bishop takes knight|take the knight with my bishop|♗c3",
        ),
        ("4k3/8/8/8/8/2n5/3B4/4K3 w - -", "Bxc3", "bxc3|bc3|BXC3"),
        ("4k3/8/8/8/8/8/1P1B4/4K3 w - -", "Bb4", "bb4|BB4"),
        ("4k3/8/8/8/8/8/1P1B4/4K3 w - -", "Bc3", "bc3"),
    ] {
        for text in spellings.split('|') {
            assert_eq!(read(fen, text), mv, "{text}");
        }
    }
}

#[test]
fn a_doubtful_move_is_never_guessed() {
    let pinned_pawn = "4k3/8/8/8/1B6/2n5/KP5r/8 w - -";
    for (fen, text, answer) in [
        (PAWN_AND_BISHOP, "bc3", "Type bxc3 (pawn from b2 takes the knight on c3) or Bxc3 (bishop"),
        (PAWN_AND_BISHOP, "BXC3", "more than one move"),
        (CASTLING, "castle", "O-O (castles kingside) or O-O-O (castles queenside)"),
        (PROMOTION, "e8", "Say what the pawn becomes"),
        (PROMOTION, "e8=K", "must become a queen"),
        (PAWN_AND_BISHOP, "take the knight", "more than one move"),
        (START, "queen takes pawn", "No queen of yours can take a pawn now."),
        (START, "en passant", "only on the very next move"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd5", "en passant, but your pawn then lands"),
        (START, "e4=Q", "reaches the last rank"),
        (pinned_pawn, "bxc3", "pawn on b2 is pinned"),
        ("4k3/8/8/8/8/2n5/1P6/4K3 w - -", "Bxc3", "You have no bishop."),
        (PAWN_AND_BISHOP, "e3", "You have no pawn on the e-file. Did you mean Be3?"),
    ] {
        assert!(read(fen, text).contains(answer), "{text}: {}", read(fen, text));
    }
}

#[test]
fn other_text_is_not_a_move() {
    for text in ["", "e9", "i4", "hello", "N", "2e4", "e2e4e5", "♞", "x", "O", "é4", "\x1b[A"] {
        assert_eq!(read_move(text, &Game::default()), Err(Refusal::NotAMove), "{text}");
    }
}

/// `Obstacle::Promotion` is what remains when no reason is found, so it must never come up here.
#[test]
fn in_random_games_legal_moves_are_read_and_the_rest_have_a_reason() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..3 {
        let mut game = Game::default();
        while game.ending().is_none() && game.position().fullmoves().get() < 60 {
            let position: Chess = Chess::clone(game.position());
            let legal = position.legal_moves();
            let mv = *legal.choose(&mut rng).unwrap();
            for text in [san(&position, mv), mv.to_uci(CastlingMode::Standard).to_string()] {
                assert_eq!(read_move(&text, &game), Ok(mv), "{text}");
            }
            let from = mv.from().unwrap();
            for to in Square::ALL {
                let exists = |mv: &Move| {
                    mv.from() == Some(from) && (mv.to() == to || destination(*mv) == to)
                };
                match read_move(&format!("{from}{to}"), &game) {
                    Err(Refusal::Illegal(why)) => {
                        assert!(!legal.iter().any(exists), "{from}{to}: {why}");
                        assert!(!why.contains("last rank") && !why.contains("must become"));
                        assert_ne!(why, "You can't castle here.");
                    }
                    _ => assert!(legal.iter().any(exists), "{from}{to}"),
                }
            }
            game.play(mv);
        }
    }
}
