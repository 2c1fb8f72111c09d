//! Writes a game in PGN's export format.

use std::fmt::{self, Display, Formatter};

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Outcome, Position};

use super::game::Place;
use super::{Line, PgnGame};
use crate::chess::{text, to_fen};

const LINE_WIDTH: usize = 79;

/// The tags that every game has before Result, with the values that mean "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];
/// The tags that are written from the game itself, so that they cannot contradict it.
const DERIVED: [&str; 3] = ["Result", "SetUp", "FEN"];

/// The game, followed by the blank line that parts it from the next.
impl Display for PgnGame {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let result = self.result();
        self.write_tags(result, f)?;
        let mut words = Words::default();
        words.line(&self.line, Place::new(self.start.clone()));
        words.push(result.to_string());
        write!(f, "\n{}\n\n", wrap(&words.words))
    }
}

impl PgnGame {
    /// Other programs complain of a result that contradicts a mate or a stalemate on the board.
    fn result(&self) -> Outcome {
        let mut end = self.start.clone();
        self.moves().for_each(|mv| end.play_unchecked(mv));
        if end.legal_moves().is_empty() { end.outcome() } else { self.outcome }
    }

    fn write_tags(&self, result: Outcome, f: &mut Formatter) -> fmt::Result {
        for (name, unknown) in ROSTER {
            write_tag(f, name, self.tag(name).unwrap_or(unknown))?;
        }
        write_tag(f, "Result", result.as_str())?;
        let chess960 = self.start.castles().mode().is_chess960();
        let fen = to_fen(&self.start);
        if chess960 {
            write_tag(f, "Variant", "Chess960")?;
        }
        if chess960 || fen != to_fen(&Chess::new()) {
            write_tag(f, "SetUp", "1")?;
            write_tag(f, "FEN", &fen)?;
        }
        for (name, value) in &self.tags {
            let is = |other: &str| other.eq_ignore_ascii_case(name);
            let written = ROSTER.iter().any(|(other, _)| is(other)) || DERIVED.into_iter().any(is);
            // Other programs refuse a game whose variant is "" or "?".
            let no_variant = is("Variant") && (chess960 || !value.contains(char::is_alphabetic));
            if !written && !no_variant {
                write_tag(f, name, value)?;
            }
        }
        Ok(())
    }
}

fn write_tag(f: &mut Formatter, name: &str, value: &str) -> fmt::Result {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let value = text::printable(value).replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(f, "[{name} \"{value}\"]")
}

/// The moves as pieces of text between which a line may break.
#[derive(Default)]
struct Words {
    words: Vec<String>,
    /// Brackets that open before the next word.
    opening: String,
}

impl Words {
    fn line(&mut self, line: &Line, mut place: Place) {
        self.comments(&line.comments);
        let mut interrupted = true;
        for node in &line.nodes {
            let Some(next) = place.after(node.mv) else { break };
            let san = node.mv.map_or("--".to_owned(), |mv| {
                SanPlus::from_move(place.position.clone(), mv).to_string()
            });
            let numbered = interrupted || place.position.turn() == Color::White;
            self.push(if numbered { format!("{} {san}", place.label()) } else { san });
            for nag in &node.nags {
                self.push(format!("${nag}"));
            }
            self.comments(&node.comments);
            for variation in node.variations.iter().filter(|line| !line.nodes.is_empty()) {
                self.bracketed('(', ')', |words| words.line(variation, place.clone()));
            }
            interrupted = !node.comments.is_empty() || !node.variations.is_empty();
            place = next;
        }
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            // PGN has no way to escape the brace that ends a comment.
            let comment = text::printable(comment).replace('}', ")");
            self.bracketed('{', '}', |words| {
                let mut pieces = comment.split_whitespace();
                while let Some(piece) = pieces.next() {
                    // A command such as [%clk 0:05:00] stays on one line.
                    let argument = piece.starts_with("[%").then(|| pieces.next()).flatten();
                    words.push(argument.map_or(piece.to_owned(), |it| format!("{piece} {it}")));
                }
            });
        }
    }

    /// Puts brackets round the words that `content` adds, if it adds any.
    fn bracketed(&mut self, open: char, close: char, content: impl FnOnce(&mut Self)) {
        self.opening.push(open);
        content(self);
        let nothing_added = self.opening.pop().is_some();
        if let Some(last) = self.words.last_mut().filter(|_| !nothing_added) {
            last.push(close);
        }
    }

    fn push(&mut self, word: String) {
        self.words.push(std::mem::take(&mut self.opening) + &word);
    }
}

fn wrap(words: &[String]) -> String {
    let mut text = String::new();
    let mut line_start = 0;
    for word in words {
        if text.len() > line_start && text.len() - line_start + 1 + word.len() > LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
        }
        // In the first column, these would start an escaped line or the next game's tags.
        if text.len() > line_start || word.starts_with(['%', '[']) {
            text.push(' ');
        }
        text.push_str(word);
    }
    text
}
