//! The first steps, in which White's pieces have the board to themselves and Black never moves.

use shakmaty::{Bitboard, Board, Square, attacks};

use super::lesson::Step;
use super::stage::{Attempt, Stage, Status, squares_of};
use crate::chess::notation::how_it_moves;
use crate::coach::view::{Frame, Note, Tone};

/// A board, and the steps that its pieces have taken.
struct Tour<'a> {
    step: &'a Step,
    board: Board,
    /// The squares that a piece can go to from a square.
    reach: fn(&Board, Square) -> Bitboard,
    visited: Bitboard,
    history: Vec<String>,
}

impl<'a> Tour<'a> {
    fn new(step: &'a Step, reach: fn(&Board, Square) -> Bitboard, history: &[String]) -> Self {
        let pieces = step.from.parts().0.split(' ').next().unwrap_or_default();
        let board = pieces.parse().expect("the tests read every board of the course");
        let mut tour = Self { step, board, reach, visited: Bitboard::EMPTY, history: Vec::new() };
        for (from, to) in history.iter().filter_map(|mv| squares_of(mv)) {
            tour.go(from, to);
        }
        tour
    }

    fn moves(&self) -> impl Iterator<Item = (Square, Square)> {
        let from_square =
            |from| (self.reach)(&self.board, from).into_iter().map(move |to| (from, to));
        self.board.white().into_iter().flat_map(from_square)
    }

    /// Makes the move, if it is allowed.
    fn go(&mut self, from: Square, to: Square) -> bool {
        let is_allowed = self.moves().any(|mv| mv == (from, to));
        if let Some(piece) = is_allowed.then(|| self.board.remove_piece_at(from)).flatten() {
            self.board.set_piece_at(to, piece);
            self.visited.add(to);
            self.history.push(format!("{from}{to}"));
        }
        is_allowed
    }

    fn stage(&self) -> Stage {
        let moves = self.moves().map(|(from, to)| format!("{from}{to}")).collect();
        let frame = Frame { moves, ..Frame::of_board(&self.board) };
        Stage::open(self.step, vec![frame], self.history.clone())
    }
}

/// A step that asks for a square.
pub fn tap(step: &Step, wanted: Square, wrong: &str, attempt: &Attempt) -> Stage {
    let stage = Stage { wants_tap: true, ..Tour::new(step, |_, _| Bitboard::EMPTY, &[]).stage() };
    match attempt {
        Attempt::Tap(square) if square.parse::<Square>().ok() == Some(wanted) => {
            stage.closed(Status::Solved, Note::new(Tone::Praise, step.done).on(wanted.into()))
        }
        Attempt::Tap(square) => {
            let note = Note::new(Tone::Refusal, format!("That is {square}. {wrong}"));
            stage.saying(note.on(square.parse::<Square>().into_iter().collect()))
        }
        Attempt::Hint => {
            stage.saying(Note::new(Tone::Hint, "It is the marked square.").on(wanted.into()))
        }
        _ => stage,
    }
}

/// A step that asks for the pieces to be put on their first squares.
pub fn set_up(step: &Step, wrong: &str, history: &[String], attempt: &Attempt) -> Stage {
    let gaps = |board: &Board, from: Square| match Board::new().piece_at(from) {
        home if home == board.piece_at(from) => Bitboard::EMPTY,
        _ => Board::new().white() & !board.occupied(),
    };
    let mut tour = Tour::new(step, gaps, history);
    let belongs = |tour: &Tour, (from, to)| tour.board.piece_at(from) == Board::new().piece_at(to);
    match attempt {
        Attempt::Move(mv) => match squares_of(mv).filter(|&mv| belongs(&tour, mv)) {
            Some((from, to)) if tour.go(from, to) && tour.board == Board::new() => {
                tour.stage().solved(step)
            }
            Some(_) => tour.stage(),
            None => tour.stage().saying(Note::new(Tone::Refusal, wrong)),
        },
        Attempt::Hint => match tour.moves().find(|&mv| belongs(&tour, mv)) {
            Some((from, to)) => tour.stage().hinting(from, to),
            None => tour.stage(),
        },
        _ => tour.stage(),
    }
}

/// A step that asks for a piece to land on each star.
pub fn collect(step: &Step, stars: &[Square], history: &[String], attempt: &Attempt) -> Stage {
    // The pawns are only there to be in the way.
    let reach = |board: &Board, from| match board.pawns().contains(from) {
        true => Bitboard::EMPTY,
        false => board.attacks_from(from) & !board.white(),
    };
    let mut tour = Tour::new(step, reach, history);
    let tried = if let Attempt::Move(mv) = attempt { squares_of(mv) } else { None };
    let refused = tried.filter(|&(from, to)| !tour.go(from, to));
    let left = Bitboard::from_iter(stars.iter().copied()) & !tour.visited;
    let stage =
        Stage { stars: left.into_iter().map(|it| it.to_string()).collect(), ..tour.stage() };
    let hint = matches!(attempt, Attempt::Hint).then(|| way_to(&tour, left)).flatten();
    match (refused, hint) {
        _ if left.is_empty() => stage.solved(step),
        (Some((from, to)), _) => stage.saying(why_not(&tour.board, from, to)),
        (_, Some((from, to))) => stage.hinting(from, to),
        _ => stage,
    }
}

fn why_not(board: &Board, from: Square, to: Square) -> Note {
    let say = |text: &str| Note::new(Tone::Refusal, text);
    let Some(piece) = board.piece_at(from).filter(|_| !board.pawns().contains(from)) else {
        return say("The pawns stay where they are in this lesson.");
    };
    let blockers = attacks::between(from, to) & board.occupied();
    if !attacks::attacks(from, piece, Bitboard::EMPTY).contains(to) {
        say(how_it_moves(piece.role))
    } else if blockers.any() {
        say("The way is blocked. Only knights can jump.").on(blockers)
    } else {
        say("Your own piece is in the way.").on(to.into())
    }
}

/// The first move of a shortest way to a star.
fn way_to(tour: &Tour, stars: Bitboard) -> Option<(Square, Square)> {
    let board = &tour.board;
    let distance = |&(from, to): &(Square, Square)| {
        let (piece, others) = (board.piece_at(from)?, board.occupied() ^ from);
        let onward = |squares: &Bitboard| {
            let next = squares.into_iter().flat_map(|it| attacks::attacks(it, piece, others));
            Some(Bitboard::from_iter(next) & !others)
        };
        let rings = std::iter::successors(Some(Bitboard::from(to)), onward);
        rings.take(Square::ALL.len()).position(|squares| squares.intersects(stars))
    };
    tour.moves().min_by_key(|mv| distance(mv).unwrap_or(usize::MAX))
}
