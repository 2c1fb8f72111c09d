//! Writes a game in PGN's export format.

use std::fmt::{self, Display, Formatter};

use shakmaty::{Chess, Color, Outcome, Position};

use super::game::{Line, Node, PgnGame};
use super::tags::ROSTER;
use super::token::NULL_MOVE;
use crate::chess::notation::{move_number, san};
use crate::chess::{after, after_pass, text, to_fen};

const LINE_WIDTH: usize = 79;

/// The tags that are written from the game itself, so that they cannot contradict it.
const DERIVED: [&str; 2] = ["SetUp", "FEN"];

/// The game, followed by the blank line that parts it from the next.
impl Display for PgnGame {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let result = self.result();
        self.write_tags(result, f)?;
        let mut words = Words::default();
        words.line(&self.line, self.start.clone());
        words.push(result.to_string());
        write!(f, "\n{}\n\n", wrap(&words.words))
    }
}

impl PgnGame {
    /// Other programs complain of a result that contradicts a mate or a stalemate on the board.
    fn result(&self) -> Outcome {
        let end = self.line.nodes.iter().try_fold(self.start.clone(), |it, node| next(&it, node));
        end.filter(|end| end.legal_moves().is_empty()).map_or(self.outcome, |end| end.outcome())
    }

    /// The seven usual tags in their order, and then the others in that of their names.
    fn write_tags(&self, result: Outcome, f: &mut Formatter) -> fmt::Result {
        for (name, unknown) in ROSTER {
            let value = if name == "Result" { Some(result.as_str()) } else { self.tag(name) };
            write_tag(f, name, value.unwrap_or(unknown))?;
        }
        let chess960 = self.start.castles().mode().is_chess960();
        let fen = to_fen(&self.start);
        let mut others = Vec::new();
        if chess960 {
            others.push(("Variant", "Chess960"));
        }
        if chess960 || fen != to_fen(&Chess::new()) {
            others.extend([("SetUp", "1"), ("FEN", &fen)]);
        }
        for (name, value) in &self.tags {
            let is = |other: &str| other.eq_ignore_ascii_case(name);
            let written = ROSTER.iter().any(|(other, _)| is(other)) || DERIVED.into_iter().any(is);
            // Other programs refuse a game whose variant is "" or "?".
            let no_variant = is("Variant") && (chess960 || !value.contains(char::is_alphabetic));
            if !written && !no_variant {
                others.push((name, value));
            }
        }
        others.sort_by_key(|(name, _)| *name);
        others.into_iter().try_for_each(|(name, value)| write_tag(f, name, value))
    }
}

/// The position after a node's move. Nobody can pass when in check.
fn next(position: &Chess, node: &Node) -> Option<Chess> {
    node.mv.map_or_else(|| after_pass(position), |mv| Some(after(position, mv)))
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
    fn line(&mut self, line: &Line, mut position: Chess) {
        self.comments(&line.comments);
        let mut interrupted = true;
        for node in &line.nodes {
            let Some(next) = next(&position, node) else { break };
            let san = node.mv.map_or(NULL_MOVE.to_owned(), |mv| san(&position, mv));
            let numbered = interrupted || position.turn() == Color::White;
            self.push(if numbered { format!("{} {san}", move_number(&position)) } else { san });
            for nag in &node.nags {
                self.push(format!("${nag}"));
            }
            self.comments(&node.comments);
            for variation in node.variations.iter().filter(|line| !line.nodes.is_empty()) {
                self.bracketed('(', ')', |words| words.line(variation, position.clone()));
            }
            interrupted =
                !(node.nags.is_empty() && node.comments.is_empty() && node.variations.is_empty());
            position = next;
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
