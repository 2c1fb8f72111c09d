//! Syzygy endgame tablebases: verdicts for the search, and a ranking of the moves at its root.

mod files;
mod root;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use shakmaty::{Chess, Position};
use shakmaty_syzygy::{Syzygy, Wdl};

use files::Tables;

/// How a position ends with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Draw,
    Loss,
}

/// A set of tables and the rules for using them. Clones share the tables.
#[derive(Clone)]
pub struct Tablebase {
    tables: Arc<Tables>,
    /// The most men in any of the tables.
    max_men: usize,
    /// The most men that a probed position may have.
    pub probe_limit: usize,
    /// The least depth at which the search probes positions with the most men allowed.
    pub probe_depth: i32,
    /// Whether a win that the fifty-move rule frustrates is a draw.
    pub fifty_move_rule: bool,
}

impl Tablebase {
    /// Finds the tables in a list of folders, separated as in `PATH`.
    ///
    /// The messages name each folder and file that cannot be used, and then say what was found.
    pub fn open(paths: &str) -> (Option<Self>, Vec<String>) {
        let (tables, messages) = Tables::find(paths);
        let tablebase = tables.map(|tables| Self {
            max_men: tables.max_men(),
            tables: Arc::new(tables),
            probe_limit: Chess::MAX_PIECES,
            probe_depth: 1,
            fifty_move_rule: true,
        });
        (tablebase, messages)
    }

    /// The verdict on a position in the search, with `depth` plies left to search.
    ///
    /// There is one only straight after a capture or a pawn move: the WDL tables assume a fresh
    /// fifty-move counter.
    #[inline]
    pub fn probe(&self, position: &Chess, depth: i32) -> Option<Verdict> {
        let worthwhile = position.halfmoves() == 0
            && self.covers(position)
            && (depth >= self.probe_depth || men(position) < self.men_limit());
        if worthwhile { self.probe_tables(position) } else { None }
    }

    /// Messages about damaged and missing files met since the last call. None comes twice.
    pub fn take_faults(&self) -> Vec<String> {
        self.tables.take_faults()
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

    /// Whether the tables may hold a position. They know nothing of castling.
    #[inline]
    fn covers(&self, position: &Chess) -> bool {
        men(position) <= self.men_limit() && position.castles().is_empty()
    }

    #[inline]
    fn men_limit(&self) -> usize {
        self.probe_limit.min(self.max_men)
    }
}

#[inline]
fn men(position: &Chess) -> usize {
    position.board().occupied().count()
}
