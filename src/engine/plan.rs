//! Turns a front end's order to search into a request, by the settings in force.

use std::time::{Duration, Instant};

use rand::Rng;
use shakmaty::Move;

use super::Engine;
use crate::search::{Limits, Request};
use crate::skill;
use crate::tablebase::Tablebase;

/// A book move is searched this deep: enough for a score and a reply to ponder on, in no time.
const BOOK_MOVE_DEPTH: u32 = 4;

/// An order to search the current position.
#[derive(Clone, Debug, Default)]
pub struct Go {
    /// The engine fills in `move_overhead` from its settings.
    pub limits: Limits,
    /// The only moves to consider, or `None` for all of them.
    pub root_moves: Option<Vec<Move>>,
    /// Keeps off the clock, and holds the result back, until `ponderhit` or `stop`.
    pub ponder: bool,
    /// Ignores time limits and the book, and holds the result back until `stop`.
    pub infinite: bool,
    /// When the clock started to run, if that was before the search does.
    pub asked_at: Option<Instant>,
}

impl Go {
    /// A search of all moves that ends at its limits.
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

impl Engine {
    pub(super) fn plan(&self, go: &Go) -> Request {
        let mut dice = skill::dice(self.seed() as u64, &self.game);
        let mut request = Request::new(self.game.clone(), self.limits(go));
        request.root_moves = go.root_moves.clone();
        request.multi_pv = self.settings.multi_pv;
        request.tablebase = self.configured_tablebase();
        if let Some(book_move) = self.book_move(go, &mut dice) {
            request.root_moves = Some(vec![book_move]);
            request.limits.depth = Some(go.limits.depth.unwrap_or(u32::MAX).min(BOOK_MOVE_DEPTH));
        }
        skill::weaken(&mut request, self.settings.strength(), &mut dice);
        request
    }

    /// How long after it was asked for the result is sent, at the earliest.
    pub(super) fn pause(&self, go: &Go) -> Duration {
        skill::pause(self.settings.strength(), &self.limits(go))
    }

    fn limits(&self, go: &Go) -> Limits {
        let move_overhead = Duration::from_millis(self.settings.move_overhead_ms as u64);
        let limits = Limits { move_overhead, ..go.limits };
        if go.infinite { Limits { clock: None, move_time: None, ..limits } } else { limits }
    }

    /// The book is for playing: someone who analyses, or looks for a mate, wants a search.
    fn book_move(&self, go: &Go, dice: &mut impl Rng) -> Option<Move> {
        let analysing = go.infinite || go.limits.mate.is_some();
        let book = self.book.as_ref().filter(|_| self.settings.own_book && !analysing)?;
        book.choose(self.game.position(), go.root_moves.as_deref(), dice)
    }

    fn configured_tablebase(&self) -> Option<Tablebase> {
        let mut tablebase = self.tablebase.clone()?;
        tablebase.probe_limit = self.settings.syzygy_probe_limit;
        tablebase.probe_depth = self.settings.syzygy_probe_depth as i32;
        tablebase.fifty_move_rule = self.settings.syzygy_fifty_move_rule;
        Some(tablebase)
    }
}
