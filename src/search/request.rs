//! What a search is asked to do.

use std::sync::Arc;
use std::time::Duration;

use shakmaty::Move;

use super::{Event, MAX_DEPTH, RootBias, Tablebase};
use crate::chess::Game;

/// One search's position, limits and settings.
#[derive(Clone)]
pub struct Request {
    pub game: Game,
    pub limits: Limits,
    /// The only moves to consider at the root, or `None` for all of them.
    pub root_moves: Option<Vec<Move>>,
    /// How many of the best moves get a line of their own.
    pub multi_pv: usize,
    pub tablebase: Option<Arc<dyn Tablebase>>,
    /// How far below zero a draw scores for the side to move.
    pub contempt: i32,
    /// Chooses the first line, in place of the score alone. Such a search runs on one thread
    /// and from a clean slate, so that its result depends on nothing but the request.
    pub bias: Option<Arc<dyn RootBias>>,
}

impl Request {
    /// A search for the one best move.
    pub fn new(game: Game, limits: Limits) -> Self {
        Self {
            game,
            limits,
            root_moves: None,
            multi_pv: 1,
            tablebase: None,
            contempt: 0,
            bias: None,
        }
    }

    /// The tablebase's news of damaged and missing files.
    pub(super) fn take_faults(&self) -> impl Iterator<Item = Event> {
        self.tablebase.iter().flat_map(|tables| tables.take_faults()).map(Event::Fault)
    }
}

/// When a search ends by itself. It ends at the first limit that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The last iteration. The first one is always started.
    pub depth: Option<u32>,
    /// Stops at this many nodes, even inside an iteration.
    pub nodes: Option<u64>,
    /// Starts no new iteration after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Stops on finding a mate in at most this many moves.
    pub mate: Option<u32>,
    /// Answers within this time.
    pub move_time: Option<Duration>,
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    /// What the client and the system are expected to add to the time of each move.
    pub move_overhead: Duration,
}

impl Limits {
    /// The last iteration. Pruning hides mates, so the hunt for one goes far past its length.
    pub(super) fn last_depth(&self) -> u32 {
        let for_mate = self.mate.map(|moves| moves.saturating_mul(4).saturating_add(12));
        self.depth.or(for_mate).unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    /// Added after the move.
    pub increment: Duration,
    /// The moves until the clock is refilled, this one included.
    pub moves_to_go: Option<u32>,
}
