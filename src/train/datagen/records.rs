//! Chooses which positions of a game are worth learning from, and turns them into records.

use bulletformat::ChessBoard;
use shakmaty::{Chess, Color, KnownOutcome, Move, Outcome, Position};

use crate::eval::Score;
use crate::train::record::{self, MAX_PIECES};

/// The score that expects three quarters of a point, halfway from a draw to a win.
const LIKELY_WIN: i32 = 440;

/// The chosen positions of one game, waiting for its result.
#[derive(Default)]
pub struct GameRecords {
    /// Each with the number of plies that were offered before it.
    positions: Vec<(Chess, Score, u16)>,
    plies: u16,
}

impl GameRecords {
    /// Offers a position with the move that the search chose and its score for the mover.
    ///
    /// Checks, captures, promotions and mates are left out: the search deals with those, and the
    /// network is only asked about quiet positions. Says whether the position was kept.
    pub fn offer(&mut self, position: &Chess, best_move: Move, score: Score) -> bool {
        let tactical = position.is_check() || best_move.is_capture() || best_move.is_promotion();
        let is_kept =
            !tactical && !score.is_decisive() && position.board().occupied().count() <= MAX_PIECES;
        if is_kept {
            self.positions.push((position.clone(), score, self.plies));
        }
        self.skip();
        is_kept
    }

    /// How many plies have been counted.
    pub fn plies(&self) -> usize {
        self.plies.into()
    }

    /// The positions that were kept.
    pub fn positions(&self) -> impl Iterator<Item = &Chess> {
        self.positions.iter().map(|(position, ..)| position)
    }

    /// Counts a ply that has no score.
    pub fn skip(&mut self) {
        self.plies = self.plies.saturating_add(1);
    }

    /// The records, labelled with the game's result. Their spare bytes count the plies to the
    /// game's end, which lets the trainer learn from the scores that came later. If the outcome is
    /// unknown, they are marked as broken off.
    pub fn finish(self, outcome: Outcome) -> Vec<ChessBoard> {
        let winner = outcome.known().map_or_else(|| self.likely_winner(), KnownOutcome::winner);
        let white_result = winner.map_or(0.5, |winner| winner.fold_wb(1.0, 0.0));
        self.positions
            .iter()
            .filter_map(|(position, score, ply)| {
                record::new(position, *score, white_result, self.plies - ply)
            })
            .map(|record| if outcome.is_known() { record } else { record::broken_off(record) })
            .collect()
    }

    /// A guess from the last score.
    fn likely_winner(&self) -> Option<Color> {
        let (position, score, _) = self.positions.last()?;
        (score.0.abs() >= LIKELY_WIN).then(|| position.turn() ^ (*score < Score::DRAW))
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::uci::UciMove;

    use super::*;
    use crate::chess::Game;

    fn records(fen: &str, mv: &str, score: Score) -> Vec<ChessBoard> {
        let position = Chess::clone(Game::from_moves(fen, "").position());
        let mut records = GameRecords::default();
        records.offer(&position, mv.parse::<UciMove>().unwrap().to_move(&position).unwrap(), score);
        records.finish(KnownOutcome::Decisive { winner: Color::Black }.into())
    }

    #[test]
    fn a_record_is_seen_from_the_side_to_move() {
        let expected: ChessBoard = "r3k3/8/8/8/8/8/P7/4K3 b - - 0 1 | -700 | 0.0".parse().unwrap();
        assert_eq!(
            records("r3k3/8/8/8/8/8/P7/4K3 b - -", "a8a3", Score(700)),
            [ChessBoard { extra: [1, 0, 0], ..expected }]
        );
        assert_eq!((expected.score, expected.result), (700, 2));
    }

    #[test]
    fn tactics_and_mates_are_left_out() {
        assert_eq!(records("r3k3/8/8/8/8/8/P7/4K3 b - -", "a8a2", Score(700)), []);
        assert_eq!(records("r3k3/8/8/8/8/8/P7/4K3 b - -", "a8a3", Score::mate_at(9)), []);
        assert_eq!(records("r3k3/8/8/8/8/8/4R3/4K3 b - -", "e8d8", Score(0)), []);
    }
}
