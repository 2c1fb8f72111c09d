//! What the coach says, together with what a board should show of it.

use serde::{Serialize, Serializer};
use shakmaty::{Bitboard, Chess, Move, Position};

use crate::chess::notation::{destination, san, steps};

/// Whole sentences, with the squares and the moves that they speak of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Remark {
    pub text: String,
    #[serde(serialize_with = "square_names")]
    pub squares: Bitboard,
    /// Play that shows the point.
    pub line: Vec<ShownMove>,
    /// The position that the line is played from.
    #[serde(skip)]
    pub start: Option<Box<Chess>>,
}

impl Remark {
    /// Words with nothing to show.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Several remarks as one, a line to each. It shows the first line of play among them.
    pub fn joined(remarks: impl IntoIterator<Item = Self>) -> Self {
        let both = |first: Self, next: Self| Self {
            text: format!("{}\n{}", first.text, next.text),
            squares: first.squares | next.squares,
            ..if first.line.is_empty() { next } else { first }
        };
        remarks.into_iter().reduce(both).unwrap_or_default()
    }

    /// The same words, about some squares.
    pub fn on(self, squares: impl Into<Bitboard>) -> Self {
        Self { squares: self.squares | squares, ..self }
    }

    /// The same words, with a line that is played from `start`.
    pub fn along(self, start: &Chess, line: &[Move]) -> Self {
        Self { line: ShownMove::line(start, line), start: Some(Box::new(start.clone())), ..self }
    }
}

/// A move in the forms that a front end with no rules of its own needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShownMove {
    pub san: String,
    pub uci: String,
    /// The ends of its arrow. In castling they are the king's.
    pub from: String,
    pub to: String,
}

impl ShownMove {
    /// A legal move in `position`.
    pub fn new(position: &Chess, mv: Move) -> Self {
        Self {
            san: san(position, mv),
            uci: mv.to_uci(position.castles().mode()).to_string(),
            from: mv.from().unwrap_or(mv.to()).to_string(),
            to: destination(mv).to_string(),
        }
    }

    /// Each move of a line that is played from `start`.
    pub fn line(start: &Chess, line: &[Move]) -> Vec<Self> {
        steps(start, line).map(|(position, mv)| Self::new(&position, mv)).collect()
    }
}

/// The squares that a move leaves and reaches.
pub fn ends(mv: Move) -> Bitboard {
    mv.from().into_iter().chain([destination(mv)]).collect()
}

fn square_names<S: Serializer>(squares: &Bitboard, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(squares.into_iter().map(|square| square.to_string()))
}
