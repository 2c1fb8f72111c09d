//! A game with everything that PGN can say about it.

use shakmaty::{Chess, Color, Move, Outcome, Position};

use crate::chess::KeyedPosition;

/// A game. Its `Display` writes it as PGN.
#[derive(Clone, Debug, PartialEq)]
pub struct PgnGame {
    /// Names and values, in the file's order.
    pub tags: Vec<(String, String)>,
    /// Its castling mode says whether the game is Chess960.
    pub start: Chess,
    pub line: Line,
    pub outcome: Outcome,
    /// What could not be read as moves, and was kept as a comment instead.
    pub warnings: Vec<String>,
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
    /// `None` is a null move, with which a variation shows a threat.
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
        }
    }

    /// A tag's value. Names match in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// Sets a tag, in its old place if it has one.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    /// The moves of the main line.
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
    pub(super) fn push_comment(&mut self, comment: String) {
        let comment = comment.replace('}', ")");
        self.nodes.last_mut().map_or(&mut self.comments, |node| &mut node.comments).push(comment);
    }
}

impl Node {
    /// A move without annotations.
    pub fn new(mv: Move) -> Self {
        Self { mv: Some(mv), ..Self::default() }
    }
}

pub(super) fn find_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// A position in a line, with a move number that null moves advance too.
#[derive(Clone)]
pub(super) struct Place {
    pub position: Chess,
    number: u32,
}

impl Place {
    pub fn new(position: Chess) -> Self {
        Self { number: position.fullmoves().get(), position }
    }

    /// The place after a legal move or a null move. Nobody can pass when in check.
    pub fn after(&self, mv: Option<Move>) -> Option<Self> {
        let mut position = self.position.clone();
        match mv {
            Some(mv) => position.play_unchecked(mv),
            None => position = Chess::clone(&*KeyedPosition::new(position).after_pass()?),
        }
        let number = self.number.saturating_add(u32::from(position.turn() == Color::White));
        Some(Self { position, number })
    }

    /// What comes before the next move: `12.` or `12...`.
    pub fn label(&self) -> String {
        format!("{}{}", self.number, self.position.turn().fold_wb(".", "..."))
    }
}
