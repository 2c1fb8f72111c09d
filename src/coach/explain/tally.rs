//! What a line has won by the time it goes quiet.

use std::fmt;

use shakmaty::{ByRole, Position, Role};

use super::sequence::Sequence;
use crate::chess::notation::{join, role_name};
use crate::chess::tactics::{self, SERIOUS_LOSS};

/// The plies in which a piece has to be won. The far end of the engine's line is the least sure.
pub const PIECE_HORIZON: usize = 12;
/// The same for a pawn, which changes hands in most lines sooner or later.
pub const PAWN_HORIZON: usize = 7;
/// The plies for which a gain has to last.
const HOLD: usize = 4;

/// How the balance of material has changed, for a line's attacker.
#[derive(Clone, Debug)]
pub struct Tally {
    /// Where the count stops.
    pub end: usize,
    /// Pieces won, or if negative lost. Even trades cancel out.
    change: ByRole<i32>,
    /// Whether the attacker has made a queen on the way.
    has_queened: bool,
}

impl Tally {
    /// The change from position `start` to position `end`.
    pub fn between(line: &Sequence, start: usize, end: usize) -> Self {
        let lead = |ply: usize, role: Role| {
            let count = |color| line.board(ply).by_piece(role.of(color)).count() as i32;
            count(line.attacker()) - count(!line.attacker())
        };
        let mut change = ByRole::new_with(|role| lead(end, role) - lead(start, role));
        while change.knight * change.bishop < 0 {
            change.knight -= change.knight.signum();
            change.bishop -= change.bishop.signum();
        }
        let has_queened = line.own_plies(end).any(|ply| line.moves[ply].is_promotion());
        Self { end, change, has_queened }
    }

    /// The first lasting gain since position `start`: a piece if there is one, or else a pawn
    /// within `pawn_horizon` plies.
    pub fn winnings(line: &Sequence, start: usize, pawn_horizon: usize) -> Option<Self> {
        let quiet = (line.first + 1..line.positions.len()).filter(|&ply| is_quiet(line, ply));
        let counts: Vec<Self> = quiet.map(|end| Self::between(line, start, end)).collect();
        let lasts = |count: &&Self| {
            // Whoever has won a piece can spare a pawn.
            let least = count.points() - i32::from(count.points() > SERIOUS_LOSS);
            let later = counts.iter().filter(|later| later.end > count.end);
            let mut soon =
                later.enumerate().take_while(|(n, it)| *n == 0 || it.end <= count.end + HOLD);
            soon.all(|(_, later)| later.points() >= least)
        };
        let within = |plies| counts.iter().filter(move |it| it.end <= line.first + plies);
        let piece = within(PIECE_HORIZON).filter(lasts).find(|count| count.is_serious());
        piece.or_else(|| within(pawn_horizon).filter(lasts).find(|it| it.points() > 0)).cloned()
    }

    /// In pawns.
    pub fn points(&self) -> i32 {
        Role::ALL.into_iter().map(|role| self.change[role] * tactics::value(role)).sum()
    }

    /// Whether a piece is won, for clearly less than it is worth.
    pub fn is_serious(&self) -> bool {
        let wins_piece = Role::ALL[1..].iter().any(|&role| self.change[role] > 0);
        wins_piece && self.points() >= SERIOUS_LOSS
    }

    fn listed(&self, sign: i32) -> String {
        let counted = |role: Role| match (self.change[role] * sign, role_name(role)) {
            (..=0, _) => None,
            (1, _) if role == Role::Queen && sign > 0 && self.has_queened => {
                Some("a new queen".to_owned())
            }
            (1, _) if role == Role::Queen => Some("the queen".to_owned()),
            (1, name) => Some(format!("a {name}")),
            (2, name) => Some(format!("two {name}s")),
            (3, name) => Some(format!("three {name}s")),
            (count, name) => Some(format!("{count} {name}s")),
        };
        join(&Vec::from_iter(Role::ALL.into_iter().rev().filter_map(counted)), "and")
    }
}

/// As in "a rook for a knight and a pawn".
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.listed(1), self.listed(-1)) {
            (won, lost) if lost.is_empty() => write!(f, "{won}"),
            (won, lost) => write!(f, "{won} for {lost}"),
        }
    }
}

/// Whether no exchange is going on in position `ply`.
fn is_quiet(line: &Sequence, ply: usize) -> bool {
    let position = &line.positions[ply];
    match line.moves.get(ply) {
        Some(mv) => !mv.is_capture() && !mv.is_promotion() && !position.is_check(),
        None => !position.is_stalemate() && tactics::hanging(position, !position.turn()).is_empty(),
    }
}
