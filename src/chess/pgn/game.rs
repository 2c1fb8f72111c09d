//! A game with everything that PGN can say about it.

use shakmaty::{Chess, Move, Outcome};

use super::tags;

/// A game. Its `Display` writes it as PGN.
#[derive(Clone, Debug, PartialEq)]
pub struct PgnGame {
    /// Names and values, in the file's order.
    pub tags: Vec<(String, String)>,
    /// Its castling mode says whether the game is Chess960.
    pub start: Chess,
    pub line: Line,
    pub outcome: Outcome,
    /// What was in doubt, or could not be read as moves and was kept as a comment instead.
    pub warnings: Vec<String>,
    /// How many moves came after the illegal one at which the main line stops, if it does.
    pub unread_moves: usize,
}

/// The main line, or a variation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// The comments before its first move.
    pub comments: Vec<String>,
    pub nodes: Vec<Node>,
}

/// A move with its annotations.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// `None` is a null move, which shows a threat or stands for a move that nobody wrote down.
    pub mv: Option<Move>,
    /// Numeric annotation glyphs, such as 2 for "?".
    pub nags: Vec<u8>,
    pub comments: Vec<String>,
    /// Lines that could have been played instead of this move.
    pub variations: Vec<Line>,
}

impl PgnGame {
    /// An unfinished game with no tags and no moves.
    pub fn new(start: Chess) -> Self {
        Self {
            tags: Vec::new(),
            start,
            line: Line::default(),
            outcome: Outcome::Unknown,
            warnings: Vec::new(),
            unread_moves: 0,
        }
    }

    /// A tag's value. Names match in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::find(&self.tags, name)
    }

    /// Sets a tag, in its old place if it has one.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    /// The moves of the main line, up to the first null move.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.line.nodes.iter().map_while(|node| node.mv)
    }
}

impl Line {
    /// A line without annotations.
    pub fn from_moves(moves: impl IntoIterator<Item = Move>) -> Self {
        Self { comments: Vec::new(), nodes: moves.into_iter().map(Node::new).collect() }
    }

    /// Adds a comment after the last move. PGN has no way to escape the brace that ends one.
    pub(super) fn push_comment(&mut self, comment: &str) {
        let comments = self.nodes.last_mut().map_or(&mut self.comments, |node| &mut node.comments);
        comments.extend((!comment.is_empty()).then(|| comment.replace('}', ")")));
    }
}

impl Node {
    /// A move without annotations.
    pub fn new(mv: Move) -> Self {
        Self { mv: Some(mv), ..Self::default() }
    }
}
