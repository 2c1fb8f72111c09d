//! What holds for any game, tried on seeded random ones.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::{CastlingMode, Chess, Color, KnownOutcome, Move, Outcome, Position, Role};

use super::super::languages::LANGUAGES;
use super::*;
use crate::chess::notation::{move_number, san};
use crate::chess::{after, random_positions, to_fen};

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
        assert_eq!((copy.to_string(), copy.warnings), (text.clone(), Vec::new()));

        let mut bytes = text.into_bytes();
        for _ in 0..20 {
            let index = rng.random_range(0..bytes.len());
            bytes[index] = *b"{}()[]\"\\;%$*\n\x01\xe9.,0-x!".choose(&mut rng).unwrap();
            for salvaged in Reader::new(&bytes[..]).flatten() {
                assert!(game(&salvaged.to_string()).line == salvaged.line, "{salvaged}");
            }
        }
    }
}

/// Random moves, each with the position that it is played in.
fn random_moves(start: &Chess, plies: usize, rng: &mut impl Rng) -> Vec<(Chess, Move)> {
    let mut position = start.clone();
    let play = |_| {
        let mv = *position.legal_moves().choose(rng)?;
        let next = after(&position, mv);
        Some((std::mem::replace(&mut position, next), mv))
    };
    (0..plies).map_while(play).collect()
}

/// Any one of the choices that `|` separates.
fn any<'a>(choices: &'a str, rng: &mut impl Rng) -> &'a str {
    choices.split('|').collect::<Vec<_>>().choose(rng).unwrap()
}

/// The text with other letters for king, queen, rook, bishop and knight.
fn with_letters(text: &str, letters: &[String]) -> String {
    text.chars().map(|c| "KQRBN".find(c).map_or(c.to_string(), |it| letters[it].clone())).collect()
}

fn spell_move(position: &Chess, mv: Move, rng: &mut impl Rng) -> String {
    let (san, uci) = (san(position, mv), mv.to_uci(CastlingMode::Standard).to_string());
    let piece = if mv.role() == Role::Pawn { String::new() } else { mv.role().upper_char().into() };
    let text = match rng.random_range(0..7) {
        0 => uci,
        1 if !mv.is_castle() => format!("{piece}{}-{}", &uci[..2], &uci[2..]),
        2 => with_letters(&san, &["♔\u{fe0e}", "♛", "♖", "♗", "♞\u{fe0f}"].map(String::from)),
        3 => san.replace('O', any("0|o|\u{41e}", rng)).replace(['=', '+'], ""),
        4 => san.replace('x', any("×|:|\u{445}", rng)).replace('e', "\u{435}"),
        5 if mv.is_en_passant() => san + any(" e.p.|ep", rng),
        5 => format!("{}{}{}", &san[..1], any("\u{200b}|\u{ad}|\u{feff}", rng), &san[1..]),
        _ => san,
    };
    text.replace('-', any("-|–|\u{2011}|−", rng))
}

fn spell_game(moves: &[(Chess, Move)], name: &str, rng: &mut impl Rng) -> String {
    let (open, close) = any("\" \"|„ “|“ ”|« »", rng).split_once(' ').unwrap();
    let mut text = any("|Game 2: more on Nf3\n|\n== Round 1 ==\n\n|\u{feff}", rng).to_owned();
    text += &format!("[White{}{open}{name}{close}]\n", any(" |\u{a0}|\t", rng));
    for (position, mv) in moves {
        if position.turn() == Color::White || rng.random_ratio(1, 8) {
            text += &move_number(position).replace("...", any("...|…|. ...", rng));
            text += any("| |\u{a0}", rng);
        }
        text += &spell_move(position, *mv, rng);
        text += any(" | |  |\u{a0}|\u{2009}|, |\n|\n\n", rng);
    }
    text + any("1-0|1 - 0|1–0.|1:0", rng) + "\n"
}

#[test]
fn a_game_in_any_spelling_reads_as_the_clean_one() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..100 {
        let (mut text, mut clean) = (String::new(), Vec::new());
        for name in ["Réti", "Таль"] {
            let moves = random_moves(&Chess::new(), rng.random_range(0..200), &mut rng);
            text += &spell_game(&moves, name, &mut rng);
            clean.push(PgnGame {
                tags: vec![("White".to_owned(), name.to_owned())],
                line: Line::from_moves(moves.iter().map(|(_, mv)| *mv)),
                outcome: Outcome::Known(KnownOutcome::Decisive { winner: Color::White }),
                ..PgnGame::new(Chess::new())
            });
        }
        let text = text.replace('\n', any("\n|\r\n|\r", &mut rng));
        let read: Result<Vec<_>, _> = Reader::new(text.as_bytes()).collect();
        assert!(read.as_ref().is_ok_and(|read| *read == clean), "{:?} in {text}", read.err());
    }
}

/// Short games from the middle of others give a language the fewest chances to show itself.
#[test]
fn a_game_in_another_language_is_read_rightly_or_refused_by_name() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut refused = 0;
    for start in random_positions(60).iter() {
        for (_, pieces) in LANGUAGES {
            let moves = random_moves(start, *[1, 2, 4, 60].choose(&mut rng).unwrap(), &mut rng);
            let letters = pieces
                .replace("Кр", "k")
                .chars()
                .map(|c| c.to_string().replace('k', "Кр"))
                .collect::<Vec<_>>();
            let english: Vec<_> = moves.iter().map(|(position, mv)| san(position, *mv)).collect();
            let tag = format!("[FEN \"{}\"]", to_fen(start));
            let words = with_letters(&english.join(" "), &letters);
            let (text, clean) =
                (format!("{tag} {words}"), read(&format!("{tag} {}", english.join(" "))));
            assert_eq!(read_with(pieces, &text), clean, "{text}");

            let unaided = describe(Reader::new(text.as_bytes()).keeping_slips());
            refused += usize::from(unaided != clean);
            // Nothing can tell a French king's move from a rook's that is legal too.
            let is_english = words.split(' ').try_fold(start.clone(), |position, word| {
                let san: shakmaty::san::SanPlus =
                    word.parse().ok().filter(|_| !word.starts_with('P'))?;
                Some(after(&position, san.san.to_move(&position).ok()?))
            });
            assert!(
                unaided == clean || unaided[0].contains("--pieces") || is_english.is_some(),
                "{text}"
            );
        }
    }
    assert!(refused > 100, "{refused}");
}
