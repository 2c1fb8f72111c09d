//! Why a move was an error, in words, where the position proves it.
//!
//! A pattern on the board is not enough: the engine's line has to cash it in, and the better move
//! has to come out ahead by that material. Otherwise there is no reason, which beats a wrong one.

use std::fmt;

use shakmaty::{Chess, Color, Move, Position, Role, Square};

use crate::chess::notation::{join, role_name, steps};
use crate::chess::tactics::{self, Fork, SERIOUS_LOSS};
use crate::chess::{Ending, Game};
use crate::coach::analyst::Assessment;

/// The plies in which a blow has to pay off. The count then waits for the captures to end.
const PAYOFF_PLIES: usize = 4;

/// What a move did wrong. Its `Display` goes after the player's name.
#[derive(Debug, PartialEq, Eq)]
pub enum Reason {
    /// It ended the game in a draw.
    Drew(Ending),
    Allowed(Blow),
    Missed(Blow),
}

/// A way to win the game or material.
#[derive(Debug, PartialEq, Eq)]
pub enum Blow {
    Mate { moves: i32 },
    Capture { square: Square, role: Role, by: Role, guarded: bool },
    Fork(Fork),
}

/// The reasons why `mv` is an error, given the assessments before and after it: a mate that it
/// missed, and the one thing that it brought about.
pub fn find(game: &Game, mv: Move, before: &Assessment, after: &Assessment) -> Vec<Reason> {
    let mut next = game.clone();
    next.play(mv);
    let missed_mate = mate(before).map(Reason::Missed);
    let result = match next.ending().filter(|_| after.line.is_empty()) {
        Some(ending) => Some(Reason::Drew(ending)),
        None => mate(after).map(Reason::Allowed).or_else(|| {
            material_reason(game.position(), mv, &before.line, &after.line)
                .filter(|reason| missed_mate.is_none() || !reason.is_missed_chance())
        }),
    };
    missed_mate.into_iter().chain(result).collect()
}

/// Reasons as a sentence about `subject`, if there are any.
pub fn sentence(subject: &str, reasons: &[Reason]) -> Option<String> {
    let phrases: Vec<String> = reasons.iter().map(Reason::to_string).collect();
    (!phrases.is_empty()).then(|| format!("{subject} {}.", join(&phrases, "and")))
}

fn mate(assessment: &Assessment) -> Option<Blow> {
    assessment.score.mate_moves().filter(|&moves| moves > 0).map(|moves| Blow::Mate { moves })
}

fn material_reason(position: &Chess, mv: Move, better: &[Move], reply: &[Move]) -> Option<Reason> {
    let (next, mover) = (crate::chess::after(position, mv), position.turn());
    let played = lead(&next, mover) - lead(position, mover) - winnings(&next, reply);
    if winnings(position, better) - played < SERIOUS_LOSS {
        return None;
    }
    let allowed = capture(&next, reply).filter(|_| played <= -SERIOUS_LOSS && !is_trade(mv, reply));
    let allowed = allowed.or_else(|| fork(&next, reply)).map(Reason::Allowed);
    let went_there_too = better.first().is_some_and(|best| best.to() == mv.to());
    let missed = || capture(position, better).or_else(|| fork(position, better));
    allowed.or_else(|| missed().filter(|_| !went_there_too).map(Reason::Missed))
}

/// Whether the piece that `reply` takes is paid for at once, by `mv` or by the answer to `reply`.
fn is_trade(mv: Move, reply: &[Move]) -> bool {
    let taken = |mv: Option<&Move>| mv.and_then(|mv| mv.capture()).map_or(0, tactics::value);
    taken(reply.first()) - taken(Some(&mv)) - taken(reply.get(1)) < SERIOUS_LOSS
}

/// The piece that a line wins with its first move.
fn capture(position: &Chess, line: &[Move]) -> Option<Blow> {
    let &mv = line.first()?;
    let role = mv.capture().filter(|&role| role != Role::Pawn)?;
    let next = crate::chess::after(position, mv);
    let guarded = next.capture_moves().iter().any(|retake| retake.to() == mv.to());
    let won = tactics::gain(position, mv).min(winnings(position, line));
    (won >= SERIOUS_LOSS).then(|| Blow::Capture { square: mv.to(), role, by: mv.role(), guarded })
}

/// The fork that a line starts with, if the forking piece goes on to win one of its targets.
fn fork(position: &Chess, line: &[Move]) -> Option<Blow> {
    let &[first, _, third, ..] = line else { return None };
    let fork = tactics::fork(position, first)?;
    let collects = third.from() == Some(fork.square)
        && fork
            .targets
            .iter()
            .any(|&(square, role)| (square, Some(role)) == (third.to(), third.capture()));
    (collects && winnings(position, line) >= SERIOUS_LOSS).then_some(Blow::Fork(fork))
}

/// The material that the side to move has won along a line, once the dust has settled.
fn winnings(start: &Chess, line: &[Move]) -> i32 {
    let side = start.turn();
    let mut end = start.clone();
    for (ply, (position, mv)) in steps(start, line).enumerate() {
        let next = crate::chess::after(&position, mv);
        let forcing =
            mv.is_capture() || mv.is_promotion() || position.is_check() || next.is_check();
        if ply >= PAYOFF_PLIES && !forcing {
            return lead(&position, side) - lead(start, side);
        }
        end = next;
    }
    // The line may stop in the middle of an exchange.
    let pending = tactics::hanging(&end, !end.turn()).first().map_or(0, |piece| piece.loss);
    lead(&end, side) - lead(start, side) + if end.turn() == side { pending } else { -pending }
}

fn lead(position: &Chess, side: Color) -> i32 {
    tactics::material(position.board(), side) - tactics::material(position.board(), !side)
}

impl Reason {
    /// Whether it tells what the better move does.
    pub fn is_missed_chance(&self) -> bool {
        matches!(self, Self::Missed(_))
    }

    /// A fixed name for programs.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Drew(Ending::Stalemate) => "stalemate",
            Self::Drew(_) => "draw",
            Self::Allowed(Blow::Mate { .. }) => "allowed_mate",
            Self::Allowed(Blow::Capture { guarded: false, .. }) => "hanging_piece",
            Self::Allowed(Blow::Capture { guarded: true, .. }) => "lost_exchange",
            Self::Allowed(Blow::Fork(_)) => "allowed_fork",
            Self::Missed(Blow::Mate { .. }) => "missed_mate",
            Self::Missed(Blow::Capture { .. }) => "missed_capture",
            Self::Missed(Blow::Fork(_)) => "missed_fork",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Drew(Ending::Stalemate) => write!(f, "stalemated the opponent, which is a draw"),
            Self::Drew(Ending::Repetition) => write!(f, "repeated a position into a draw"),
            Self::Drew(Ending::FiftyMoves) => write!(f, "let the fifty-move rule draw the game"),
            Self::Drew(_) => write!(f, "left too little material for a mate"),
            Self::Allowed(Blow::Mate { moves }) => write!(f, "allowed mate in {moves}"),
            Self::Missed(Blow::Mate { moves }) => write!(f, "missed mate in {moves}"),
            &Self::Allowed(Blow::Capture { square, role, guarded: false, .. }) => {
                write!(f, "left {} hanging", piece(square, role))
            }
            &Self::Allowed(Blow::Capture { square, role, by, guarded: true }) => {
                write!(f, "let a {} win {}", role_name(by), piece(square, role))
            }
            &Self::Missed(Blow::Capture { square, role, .. }) => {
                write!(f, "missed the chance to take {}", piece(square, role))
            }
            Self::Allowed(Blow::Fork(fork)) => write!(f, "walked into {}", fork_name(fork)),
            Self::Missed(Blow::Fork(fork)) => write!(f, "missed {}", fork_name(fork)),
        }
    }
}

fn piece(square: Square, role: Role) -> String {
    format!("the {} on {square}", role_name(role))
}

fn fork_name(fork: &Fork) -> String {
    let target = |&(square, role): &(Square, Role)| match role {
        Role::King => "the king".to_owned(),
        _ => piece(square, role),
    };
    let targets: Vec<String> = fork.targets.iter().map(target).collect();
    format!("a {} fork of {}", role_name(fork.role), join(&targets, "and"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::pgn::Reader;

    /// The reason for the first move of `played`, where both lines are taken as best play.
    fn reason(fen: &str, played: &str, better: &str) -> Option<String> {
        let moves = |line: &str| -> Vec<Move> {
            let pgn = format!("[FEN \"{fen} - - 0 1\"]\n\n{line} *");
            Reader::new(pgn.as_bytes()).next().unwrap().unwrap().moves().collect()
        };
        let (played, game) = (moves(played), Game::from_moves(&format!("{fen} - -"), ""));
        let before = Assessment { line: moves(better), ..Assessment::default() };
        let after = Assessment { line: played[1..].to_vec(), ..Assessment::default() };
        find(&game, played[0], &before, &after).first().map(Reason::to_string)
    }

    #[test]
    fn material_that_is_really_lost_is_named() {
        for (fen, played, better, expected) in [
            ("4k3/8/4p3/8/8/2N5/P7/4K3 w", "Nd5 exd5", "Kd2", "left the knight on d5 hanging"),
            (
                "4k3/8/8/4b3/8/8/8/RR2K3 w",
                "Kd2 Bxa1 Rxa1",
                "Ra2",
                "let a bishop win the rook on a1",
            ),
            (
                "4k3/p7/8/3n4/4P3/8/8/4K3 w",
                "Kd2 Nf6",
                "exd5",
                "missed the chance to take the knight on d5",
            ),
            (
                "4k3/p7/8/8/3n4/8/7P/R2K4 w",
                "Ke1 Nc2+ Kd2 Nxa1",
                "Kd2",
                "walked into a knight fork of the king and the rook on a1",
            ),
            (
                "r3k3/7p/8/3N4/8/8/7P/4K3 w",
                "Kd2 Kd7",
                "Nc7+ Kd7 Nxa8",
                "missed a knight fork of the king and the rook on a8",
            ),
        ] {
            assert_eq!(reason(fen, played, better).as_deref(), Some(expected), "{fen}");
        }
    }

    #[test]
    fn a_pattern_that_costs_nothing_is_no_reason() {
        for (fen, played, better) in [
            // A trade.
            ("4k3/8/4p3/3n4/8/2N5/P7/4K3 w", "Nxd5 exd5", "Kd2"),
            // A trade, after which two pawns fall.
            ("8/7p/8/2k5/3rPP2/8/8/3R3K w", "Rxd4 Kxd4 Kg1 Kxe4 Kh1 Kxf4", "Re1"),
            // The best answer leaves the piece alone.
            ("4k3/8/4p3/8/8/2N5/P7/4K3 w", "Nd5 Kd7 Nc3", "Kd2"),
            // The rook was lost anyway.
            ("4k3/p7/8/8/8/8/2n4P/R3K3 w", "Kf2 Nxa1", "Kd2 Nxa1"),
            // Taking the knight uncovers an attack on the queen.
            ("4k3/4p3/4q3/3p4/8/2N5/B7/K7 w", "Ne4 dxe4 Bxe6", "Kb2"),
        ] {
            assert_eq!(reason(fen, played, better), None, "{fen}");
        }
    }
}
