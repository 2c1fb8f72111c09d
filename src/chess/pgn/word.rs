//! Takes apart one word of the moves, such as `12...Nf6!?`.

use shakmaty::{Color, KnownOutcome, Outcome};

/// The symbols that stand for annotation glyphs. One that ends another comes after it.
const GLYPHS: [(&str, u8); 22] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
    ("∞", 13),
    ("+/=", 14),
    ("+=", 14),
    ("⩲", 14),
    ("=/+", 15),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+--", 20),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
];
const NOVELTY: u8 = 146;

/// The parts of a word. Any of them may be missing.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Word<'a> {
    /// The move number with its dots.
    pub number: &'a str,
    /// What should be a move.
    pub mv: &'a str,
    pub nags: Vec<u8>,
}

impl<'a> Word<'a> {
    pub fn parse(word: &'a str) -> Self {
        if let Some(nag) = word.strip_prefix('$').and_then(|digits| digits.parse().ok()) {
            return Self { nags: vec![nag], ..Self::default() };
        }
        let (number, mut mv) = word.trim_end_matches(',').split_at(number_length(word));
        let mut nags = Vec::new();
        while let Some((rest, nag)) =
            GLYPHS.iter().find_map(|&(symbol, nag)| Some((mv.strip_suffix(symbol)?, nag)))
        {
            mv = rest;
            nags.push(nag);
        }
        nags.reverse();
        match mv {
            "N" | "TN" => {
                nags.push(NOVELTY);
                mv = "";
            }
            // These only say again what the move before them did.
            "e.p." | "e.p" | "ep" | "e.p.+" | "e.p.#" | "+" | "++" | "#" => mv = "",
            _ => mv = mv.trim_end_matches('.'),
        }
        Self { number, mv, nags }
    }
}

/// The length of a leading move number. The zeros of `0-0` and `0000` are none.
fn number_length(word: &str) -> usize {
    if word.starts_with('0') && !word.contains('.') {
        return 0;
    }
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(['.', '…']);
    word.len() - rest.len()
}

/// The result that a word or a Result tag states, with any kind of dash.
pub fn parse_result(word: &str) -> Option<Outcome> {
    if word == "*" {
        return Some(Outcome::Unknown);
    }
    let known = match word.split_once(['-', '–', '—', ':']).unwrap_or((word, word)) {
        ("1", "0") => KnownOutcome::Decisive { winner: Color::White },
        ("0", "1") => KnownOutcome::Decisive { winner: Color::Black },
        ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => KnownOutcome::Draw,
        _ => return None,
    };
    Some(Outcome::Known(known))
}
