//! A remark as a board shows it: with marked squares, arrows, and a line to step through.

use serde::Serialize;
use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Chess, Color, Move, Position, Role, Square, attacks};

use super::frame::Frame;
use crate::chess::after;
use crate::chess::notation::{destination, steps};
use crate::coach::remark::Remark;
use crate::coach::review::read_line;

/// The manner in which something is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// A move, put into words.
    Move,
    Plain,
    Hint,
    Praise,
    Warning,
    Refusal,
}

/// A move to make, or a danger.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Arrow {
    pub from: String,
    pub to: String,
    pub is_danger: bool,
}

impl Arrow {
    pub fn new(from: Square, to: Square, is_danger: bool) -> Self {
        Self { from: from.to_string(), to: to.to_string(), is_danger }
    }

    pub fn of(mv: Move, is_danger: bool) -> Self {
        Self::new(mv.from().unwrap_or(mv.to()), destination(mv), is_danger)
    }
}

/// Something to say, and to show on the board as it stands.
#[derive(Clone, Debug, Serialize)]
pub struct Note {
    pub tone: Tone,
    pub text: String,
    pub squares: Vec<String>,
    pub arrows: Vec<Arrow>,
    /// Play that shows the point, where an arrow is not enough.
    pub line: Vec<Frame>,
}

impl Note {
    /// Words with nothing to show.
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), squares: Vec::new(), arrows: Vec::new(), line: Vec::new() }
    }

    /// The same words, with these squares marked.
    pub fn on(self, squares: Bitboard) -> Self {
        Self { squares: squares.into_iter().map(|square| square.to_string()).collect(), ..self }
    }

    /// The same words, with one more arrow.
    pub fn with(mut self, arrow: Arrow) -> Self {
        self.arrows.push(arrow);
        self
    }

    /// A remark to `player`, who is looking at `shown`. If its line passes through that position, the
    /// next move gets an arrow. If not, it is about another position, and only its line can show it.
    pub fn of(tone: Tone, remark: Remark, shown: &Chess, player: Color) -> Self {
        let note = Self::new(tone, remark.text);
        let Some(start) = remark.start.filter(|_| !remark.line.is_empty()) else {
            return note.on(remark.squares);
        };
        let line =
            read_line(&start, remark.line.iter().map(|mv| mv.uci.as_str())).unwrap_or_default();
        let frames = Frame::line(&start, &line);
        match steps(&start, &line).find(|(position, _)| position.board() == shown.board()) {
            Some((position, mv)) => {
                let note = note.on(remark.squares).with(Arrow::of(mv, position.turn() != player));
                Self { line: if line.len() > 1 { frames } else { Vec::new() }, ..note }
            }
            None if line.len() == 1 && after(&start, line[0]).board() == shown.board() => {
                note.on(remark.squares)
            }
            None => Self { line: frames, ..note },
        }
    }

    /// Why the side to move may not play `tried`. A beginner can't find a square by its name yet, so
    /// each that the text names is marked, and an enemy on one of them points at where it checks.
    pub fn refusal(text: String, position: &Chess, tried: &str) -> Self {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        let named: Bitboard = words.filter_map(|word| word.parse::<Square>().ok()).collect();
        let note = Self::new(Tone::Refusal, text).on(named);
        let Ok(UciMove::Normal { from, to, .. }) = tried.parse() else { return note };
        let (board, king) = (position.board(), position.our(Role::King));
        let path = if king.contains(from) { attacks::between(from, to) | to } else { Bitboard(0) };
        let check = |enemy: Square| {
            let reach = attacks::attacks(enemy, board.piece_at(enemy)?, board.occupied() ^ from);
            let target = (reach & path & named).first().or((reach & king).first())?;
            Some(Arrow::new(enemy, target, true))
        };
        Self { arrows: (named & position.them()).into_iter().filter_map(check).collect(), ..note }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;
    use crate::chess::notation::read_move;

    #[test]
    fn a_refusal_points_at_its_cause() {
        for (fen, tried, squares, arrows) in [
            ("4r1k1/8/8/8/8/8/4N3/4K3 w - -", "e2c3", "e2 e8", "e8e1"),
            ("6k1/8/8/8/2b5/8/8/4K2R w K -", "e1g1", "f1 c4", "c4f1"),
            ("4r1k1/8/8/8/8/8/8/4K2R w K -", "e1g1", "e8", "e8e1"),
            ("3r2k1/8/8/8/8/8/8/4K3 w - -", "e1d1", "d1 d8", "d8d1"),
            ("6k1/8/8/8/p7/8/8/R3K3 w - -", "a1a8", "a4", ""),
        ] {
            let game = Game::from_moves(fen, "");
            let why = read_move(tried, &game).unwrap_err().to_string();
            let note = Note::refusal(why, game.position(), tried);
            let drawn: String = note.arrows.iter().map(|it| it.from.clone() + &it.to).collect();
            assert_eq!((note.squares.join(" ").as_str(), drawn.as_str()), (squares, arrows));
        }
    }
}
