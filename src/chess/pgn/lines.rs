//! Plays a game's tokens, and builds its tree of lines.

use shakmaty::{Chess, Move};

use super::fault::Fault;
use super::game::{Line, Node};
use super::letters::PieceLetters;
use super::moves;
use super::token::Token;
use crate::chess::notation::move_number;

/// Variations nested deeper than this are kept as comments, which bounds all recursion over them.
const MAX_NESTING: usize = 64;

/// A game's moves. In each line, all from the first word that cannot be played is a comment.
pub struct Lines {
    pub main: Line,
    /// Why the main line stops early.
    pub fault: Option<Fault>,
    /// Why variations do.
    pub warnings: Vec<String>,
}

pub fn read(
    start: &Chess,
    tokens: &[Token],
    letters: Option<&PieceLetters>,
) -> Result<Lines, Fault> {
    let mut builder = Builder {
        letters,
        current: OpenLine::new(start.clone()),
        parents: Vec::new(),
        unplayed_variations: 0,
        fault: None,
        warnings: Vec::new(),
    };
    tokens.iter().for_each(|token| builder.push(token));
    if !builder.parents.is_empty() || builder.unplayed_variations > 0 {
        return Err(Fault::UnclosedVariation);
    }
    Ok(Lines { main: builder.current.finish(), fault: builder.fault, warnings: builder.warnings })
}

/// A line that is being read.
struct OpenLine {
    line: Line,
    /// Where the last move was played from, which is where its variations start.
    before: Option<Chess>,
    position: Chess,
    /// Glyphs that came before the first move, and belong to it.
    early_nags: Vec<u8>,
    /// The words from the first that could not be played.
    unplayed: Option<Vec<String>>,
}

impl OpenLine {
    fn new(position: Chess) -> Self {
        Self {
            line: Line::default(),
            before: None,
            position,
            early_nags: Vec::new(),
            unplayed: None,
        }
    }

    fn push(&mut self, mv: Option<Move>, next: Chess) {
        let nags = std::mem::take(&mut self.early_nags);
        self.line.nodes.push(Node { mv, nags, ..Node::default() });
        self.before = Some(std::mem::replace(&mut self.position, next));
    }

    fn push_nag(&mut self, nag: u8) {
        self.line.nodes.last_mut().map_or(&mut self.early_nags, |node| &mut node.nags).push(nag);
    }

    fn finish(mut self) -> Line {
        self.line.push_comment(&self.unplayed.unwrap_or_default().join(" "));
        self.line
    }
}

struct Builder<'a> {
    letters: Option<&'a PieceLetters>,
    current: OpenLine,
    /// The lines that the current one branches from, the main line first.
    parents: Vec<OpenLine>,
    /// How many variations are open among the current line's unplayed words.
    unplayed_variations: usize,
    fault: Option<Fault>,
    warnings: Vec<String>,
}

impl Builder<'_> {
    fn push(&mut self, token: &Token) {
        match token {
            Token::OpenVariation => self.open_variation(),
            Token::CloseVariation => self.close_variation(),
            Token::Nag(nag) if !self.keeps_as_text(format_args!("${nag}")) => {
                self.current.push_nag(*nag);
            }
            Token::Comment(comment) => self.push_comment(comment),
            // Only a variation's result is among the tokens.
            Token::Result(result) => self.push_comment(result.as_str()),
            _ => token.as_move().into_iter().for_each(|word| self.play(word)),
        }
    }

    /// Adds a word to the unplayed rest of the line, if it has come to that.
    fn keeps_as_text(&mut self, word: impl ToString) -> bool {
        self.current.unplayed.as_mut().map(|words| words.push(word.to_string())).is_some()
    }

    fn push_comment(&mut self, comment: &str) {
        if !comment.is_empty() && !self.keeps_as_text(comment) {
            self.current.line.push_comment(comment);
        }
    }

    fn play(&mut self, word: &str) {
        if self.keeps_as_text(word) {
            return;
        }
        let fault = match moves::play(word, &self.current.position, self.letters) {
            Ok((mv, next)) => return self.current.push(mv, next),
            Err(fault) => fault,
        };
        let number = move_number(&self.current.position);
        let fault = Fault::Move { quoted: format!("{number}{word:.20}"), fault };
        if self.parents.is_empty() {
            self.fault = Some(fault);
        } else {
            self.warnings.push(format!("a variation is kept as a comment from its {fault}"));
        }
        self.current.unplayed = Some(vec![number, word.to_owned()]);
    }

    fn open_variation(&mut self) {
        if self.keeps_as_text("(") {
            self.unplayed_variations += 1;
            return;
        }
        let start = self.current.before.clone().filter(|_| self.parents.len() < MAX_NESTING);
        let variation = start.map(OpenLine::new).unwrap_or_else(|| OpenLine {
            unplayed: Some(Vec::new()),
            ..OpenLine::new(self.current.position.clone())
        });
        self.parents.push(std::mem::replace(&mut self.current, variation));
    }

    fn close_variation(&mut self) {
        if self.unplayed_variations > 0 {
            self.unplayed_variations -= 1;
            self.keeps_as_text(")");
        } else if let Some(parent) = self.parents.pop() {
            let mut variation = std::mem::replace(&mut self.current, parent);
            // Brackets without a move only annotate the last one, as `(!)` does.
            variation.early_nags.drain(..).for_each(|nag| self.current.push_nag(nag));
            let (variation, line) = (variation.finish(), &mut self.current.line);
            match line.nodes.last_mut() {
                Some(node) if !variation.nodes.is_empty() => node.variations.push(variation),
                _ => variation.comments.iter().for_each(|text| line.push_comment(text)),
            }
        }
    }
}
