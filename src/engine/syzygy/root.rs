//! Ranks the moves at the root, so that the search cannot spoil the result in the tables.
//!
//! The DTZ tables give the distance to zeroing: the plies to the next capture, pawn move or mate.
//! Always shortening it wins, but in ugly ways, such as giving up a queen because that is the
//! quickest capture. So all wins rank alike while there is time, and the search chooses among them.
//! Once the fifty-move rule draws near or a position has repeated, only the shortest wins remain.
//! From then on the distance falls with every move, so no position comes a third time.

use std::collections::HashSet;

use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{AmbiguousWdl, Metric, SyzygyError, Wdl};

use super::SyzygyTables;
use crate::chess::{Ending, FIFTY_MOVES, Game};
use crate::eval::Score;
use crate::search::{RankedMove, Tablebase, Verdict};

/// A win that zeroes before the counter passes this is in no hurry. What is left of the hundred
/// plies more than covers the one that rounded distances can waste.
const UNHURRIED_PLIES: u32 = 90;
/// The gap in rank between kinds of result, wider than any distance.
const RANKS_PER_RESULT: i32 = 1 << 16;

/// Where a move leads, for the side that makes it.
#[derive(Clone, Copy)]
struct Prospect {
    result: AmbiguousWdl,
    /// The distance to zeroing, the move included. It is zero for a draw, and when unknown.
    plies: u32,
}

impl Prospect {
    const DRAW: Self = Self { result: AmbiguousWdl::Draw, plies: 0 };

    /// Orders by result, and then prefers short wins and long losses.
    fn rank(self, unhurried_plies: u32) -> i32 {
        let unhurried = self.result == AmbiguousWdl::Win && self.plies <= unhurried_plies;
        let plies = if unhurried { 0 } else { self.plies.min(RANKS_PER_RESULT as u32 / 2 - 1) };
        let result = self.result as i32 - AmbiguousWdl::Draw as i32;
        result * RANKS_PER_RESULT - result.signum() * plies as i32
    }

    /// The result that is certain. What hangs on a rounded distance is not claimed.
    fn wdl(self) -> Wdl {
        match self.result {
            AmbiguousWdl::MaybeWin => Wdl::CursedWin,
            AmbiguousWdl::MaybeLoss => Wdl::BlessedLoss,
            certain => certain.after_zeroing(),
        }
    }
}

impl SyzygyTables {
    /// Ranks legal moves, keeping their order, or returns `None` if the tables cannot.
    ///
    /// Without the DTZ tables it ranks by result alone, which keeps a win but ensures no progress.
    pub(super) fn rank(&self, game: &Game, moves: &[Move]) -> Option<Vec<RankedMove>> {
        if moves.is_empty() || !self.covers(game.position()) {
            return None;
        }
        let rank_by = |metric| {
            let ranked = self.rank_by(metric, game, moves);
            ranked.inspect_err(|error| self.tables.report_missing(error)).ok()
        };
        rank_by(Metric::Dtz).or_else(|| rank_by(Metric::Wdl))
    }

    /// Whether the ranking at this root ensures progress by itself.
    ///
    /// The search should then not probe: it would take every capture that leads to a won table for
    /// a success, instead of looking for mate.
    pub(super) fn ranks_by_distance(&self, root: &Chess) -> bool {
        self.covers(root) && self.tables.read(|tables| tables.best_move(root)).is_ok()
    }

    fn rank_by(
        &self,
        metric: Metric,
        game: &Game,
        moves: &[Move],
    ) -> Result<Vec<RankedMove>, SyzygyError> {
        let unhurried_plies = if has_repeated(game) {
            0
        } else {
            UNHURRIED_PLIES.saturating_sub(game.position().halfmoves())
        };
        let rank = |&mv: &Move| {
            let prospect = self.prospect(metric, &game.after(mv))?;
            let score = match self.verdict(prospect.wdl()) {
                Verdict::Win => Score::tablebase_win_at(0),
                Verdict::Draw => Score::DRAW,
                Verdict::Loss => -Score::tablebase_win_at(0),
            };
            Ok(RankedMove { mv, rank: prospect.rank(unhurried_plies), dtz: prospect.plies, score })
        };
        moves.iter().map(rank).collect()
    }

    /// The prospect of the move that has just been played in `game`.
    fn prospect(&self, metric: Metric, game: &Game) -> Result<Prospect, SyzygyError> {
        let prospect = match game.ending() {
            Some(Ending::Checkmate { .. }) => Prospect { result: AmbiguousWdl::Win, plies: 0 },
            // Play goes on past fifty moves if nobody claims the draw, so the tables still matter.
            None | Some(Ending::FiftyMoves) => self.look_up(metric, game.position())?,
            Some(_) => Prospect::DRAW,
        };
        let thrown_away = prospect.result > AmbiguousWdl::Draw && allows_repetition(game);
        Ok(if thrown_away { Prospect::DRAW } else { prospect })
    }

    /// The prospect of the move that led to `position`, leaving repetitions aside.
    fn look_up(&self, metric: Metric, position: &Chess) -> Result<Prospect, SyzygyError> {
        let halfmoves = position.halfmoves();
        if metric == Metric::Dtz && halfmoves > 0 {
            let dtz = -self.tables.read(|tables| tables.probe_dtz(position))?;
            return Ok(Prospect {
                result: AmbiguousWdl::from_dtz_and_halfmoves(dtz, halfmoves),
                plies: dtz.add_plies_saturating(1).ignore_rounding().0.unsigned_abs(),
            });
        }
        let wdl = match -self.tables.read(|tables| tables.probe_wdl_after_zeroing(position))? {
            Wdl::Win if halfmoves >= FIFTY_MOVES => Wdl::CursedWin,
            Wdl::Loss if halfmoves >= FIFTY_MOVES => Wdl::BlessedLoss,
            wdl => wdl,
        };
        let plies = match metric {
            Metric::Dtz => shakmaty_syzygy::Dtz::before_zeroing(wdl).0.unsigned_abs(),
            Metric::Wdl => 0,
        };
        Ok(Prospect { result: wdl.into(), plies })
    }
}

/// Whether any position has come twice since the last capture or pawn move.
fn has_repeated(game: &Game) -> bool {
    let mut seen = HashSet::from([game.position().key()]);
    !game.earlier_keys().iter().all(|&key| seen.insert(key))
}

/// Whether the side to move can bring about a position for the third time.
fn allows_repetition(game: &Game) -> bool {
    let position = game.position();
    position.legal_moves().into_iter().any(|reply| {
        let key = position.after(reply).key();
        game.earlier_keys().iter().filter(|&&earlier| earlier == key).count() >= 2
    })
}
