//! Syzygy endgame tablebases: verdicts for the search, and a ranking of the moves at its root.

mod files;
mod root;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{Syzygy, Wdl};

use crate::chess::Game;
use crate::search::{RankedMove, Tablebase, Verdict};
use files::Tables;

/// A set of tables and the rules for using them. Clones share the tables.
#[derive(Clone)]
pub struct SyzygyTables {
    tables: Arc<Tables>,
    /// The most pieces in any of the tables.
    max_pieces: usize,
    /// The most pieces that a probed position may have.
    pub probe_limit: usize,
    /// The least depth at which the search probes positions with the most pieces allowed.
    pub probe_depth: i32,
    /// Whether a win that the fifty-move rule frustrates is a draw.
    pub fifty_move_rule: bool,
}

impl SyzygyTables {
    /// Finds the tables in a list of folders, separated as in `PATH`.
    ///
    /// The messages name each folder and file that cannot be used, and then say what was found.
    pub fn open(paths: &str) -> (Option<Self>, Vec<String>) {
        let (tables, messages) = Tables::find(paths);
        let tablebase = tables.map(|tables| Self {
            max_pieces: tables.max_pieces(),
            tables: Arc::new(tables),
            probe_limit: Chess::MAX_PIECES,
            probe_depth: 1,
            fifty_move_rule: true,
        });
        (tablebase, messages)
    }

    fn probe_tables(&self, position: &Chess) -> Option<Verdict> {
        let wdl = self.tables.read(|tables| tables.probe_wdl_after_zeroing(position)).ok()?;
        Some(self.verdict(wdl))
    }

    fn verdict(&self, wdl: Wdl) -> Verdict {
        match wdl {
            Wdl::CursedWin | Wdl::BlessedLoss if self.fifty_move_rule => Verdict::Draw,
            Wdl::Win | Wdl::CursedWin => Verdict::Win,
            Wdl::Draw => Verdict::Draw,
            Wdl::Loss | Wdl::BlessedLoss => Verdict::Loss,
        }
    }

    #[inline]
    fn pieces_limit(&self) -> usize {
        self.probe_limit.min(self.max_pieces)
    }
}

impl Tablebase for SyzygyTables {
    /// There is a verdict only straight after a capture or a pawn move: the WDL tables assume a
    /// fresh fifty-move counter.
    fn probe(&self, position: &Chess, depth: i32) -> Option<Verdict> {
        let worthwhile = position.halfmoves() == 0
            && self.covers(position)
            && (depth >= self.probe_depth || pieces(position) < self.pieces_limit());
        if worthwhile { self.probe_tables(position) } else { None }
    }

    /// The tables know nothing of castling.
    #[inline]
    fn covers(&self, position: &Chess) -> bool {
        pieces(position) <= self.pieces_limit() && position.castles().is_empty()
    }

    fn rank_root(&self, game: &Game, moves: &[Move]) -> Option<Vec<RankedMove>> {
        self.rank(game, moves)
    }

    fn ensures_progress(&self, root: &Chess) -> bool {
        self.ranks_by_distance(root)
    }

    fn take_faults(&self) -> Vec<String> {
        self.tables.take_faults()
    }
}

#[inline]
fn pieces(position: &Chess) -> usize {
    position.board().occupied().count()
}
