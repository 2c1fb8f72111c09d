//! The scores that a move is marked by, where the engine's own would mislead.
//!
//! A small ending is won, drawn or lost, and nothing between. And a search that loses sight of a far
//! mate has not shown that the mate is gone.

use shakmaty::{Chess, Move, Position};

use super::analyst::Assessment;
use crate::eval::{Score, chances};

/// Endings of up to so many pieces, kings included, are judged by their result alone.
const SMALL_ENDING: usize = 4;
/// An ending has at most so many pieces besides kings and pawns.
const ENDING_PIECES: usize = 2;
/// In an ending, a lead of so many centipawns wins, and one within the second number is a draw.
const WINNING: i32 = 400;
const LEVEL: i32 = 30;
/// A search is sure to see a mate of up to so many moves, so that its absence means something.
const MATE_IN_SIGHT: i32 = 5;

/// How an ending goes with best play, for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingResult {
    Lost,
    Drawn,
    Won,
}

impl EndingResult {
    /// What a score says of an ending, if it leaves no doubt.
    pub fn of(position: &Chess, score: Score) -> Option<Self> {
        let board = position.board();
        let pieces = (board.occupied() ^ board.kings() ^ board.pawns()).count();
        match chances::centipawns(score) {
            _ if pieces > ENDING_PIECES => None,
            WINNING.. => Some(Self::Won),
            lead if lead <= -WINNING => Some(Self::Lost),
            lead => (lead.abs() <= LEVEL).then_some(Self::Drawn),
        }
    }

    /// A score that says so and no more.
    pub fn score(self) -> Score {
        match self {
            Self::Lost => -chances::decided(),
            Self::Drawn => Score::DRAW,
            Self::Won => chances::decided(),
        }
    }
}

fn is_small_ending(position: &Chess) -> bool {
    position.board().occupied().count() <= SMALL_ENDING
}

/// Whether this is a small ending whose score is neither clearly a win nor clearly a draw.
pub fn is_in_doubt(position: &Chess, score: Score) -> bool {
    is_small_ending(position) && EndingResult::of(position, score).is_none()
}

/// The score of a position in which no more will be found: a small ending still in doubt is drawn.
pub fn settled(position: &Chess, score: Score) -> Score {
    if !is_small_ending(position) || score.is_decisive() {
        return score;
    }
    EndingResult::of(position, score).map_or(Score::DRAW, EndingResult::score)
}

/// What the best move and `mv` are worth to their player. The engine's own choice is never held
/// against them.
pub fn scores(
    position: &Chess,
    mv: Move,
    before: &Assessment,
    after: &Assessment,
) -> (Score, Score) {
    let best = before.score;
    let played = if before.line.first() == Some(&mv) { best } else { -after.score };
    let result = |score| EndingResult::of(position, score).filter(|_| is_small_ending(position));
    match result(best).zip(result(played)) {
        Some((best, played)) => (best.score(), played.score()),
        None => (within_sight(best, played), within_sight(played, best)),
    }
}

/// A far mate counts as no more than a won game, if the `other` score is that of a won game too.
fn within_sight(score: Score, other: Score) -> Score {
    let is_far = score.mate_moves().is_none_or(|moves| moves.abs() > MATE_IN_SIGHT);
    let is_alike = chances::centipawns(score) == chances::centipawns(other);
    if is_far && is_alike { Score::from_eval(score.0) } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;
    use crate::eval::chances::{Judgement, judge, pawns};

    fn mark(fen: &str, best: Score, played: Score) -> Option<Judgement> {
        let game = Game::from_moves(fen, "");
        let [before, after] = [best, -played].map(|score| Assessment { score, line: Vec::new() });
        let (best, played) =
            scores(game.position(), game.position().legal_moves()[0], &before, &after);
        judge(best, played)
    }

    #[test]
    fn a_small_ending_is_marked_by_its_result_alone() {
        let fen = "4k3/8/8/8/8/8/4P3/4K3 w - -";
        assert_eq!(mark(fen, Score::mate_at(3), pawns(4.5)), None);
        assert_eq!(mark(fen, pawns(4.5), pawns(0.1)), Some(Judgement::Blunder));
    }

    #[test]
    fn only_a_near_mate_is_missed_in_a_game_that_stays_won() {
        let fen = "4k3/pp6/8/8/8/8/4P3/RQ2K3 w - -";
        assert_eq!(mark(fen, Score::mate_at(3), pawns(12.0)), Some(Judgement::Inaccuracy));
        assert_eq!(mark(fen, Score::mate_at(21), pawns(12.0)), None);
        assert_eq!(mark(fen, Score::mate_at(21), pawns(2.0)), Some(Judgement::Blunder));
    }
}
