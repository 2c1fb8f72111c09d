//! The engine on threads of its own: start, stop, and updates that arrive on a channel.
//!
//! At most one search runs at a time: a call that needs the search threads stops the search that
//! has them, which still sends its [`SearchUpdate::Finished`].

mod configure;
mod running;

use std::sync::Arc;

use crossbeam_channel::Receiver;

pub use running::SearchUpdate;

use super::Settings;
use super::plan::{Go, Planner};
use super::syzygy::SyzygyTables;
use crate::chess::Game;
use crate::eval::nnue::Network;
use crate::search::{Outcome, Pool, Stopwatch};
use running::Running;

/// A chess engine: its settings, the files that they name, its threads and a position.
pub struct ThreadedEngine {
    planner: Planner,
    network: Arc<Network>,
    /// The tables as they were opened, before the settings apply.
    syzygy: Option<SyzygyTables>,
    game: Game,
    pool: Pool,
    running: Option<Running>,
}

impl ThreadedEngine {
    /// An engine with the default settings, at the start of a game whose slips come from `seed`.
    pub fn new(seed: usize) -> anyhow::Result<Self> {
        let network = Network::embedded();
        Ok(Self {
            planner: Planner::new(Settings::DEFAULT, seed),
            pool: Pool::new(Arc::clone(&network))?,
            network,
            syzygy: None,
            game: Game::default(),
            running: None,
        })
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.planner.settings
    }

    /// The network in use.
    pub fn network(&self) -> Arc<Network> {
        Arc::clone(&self.network)
    }

    /// Forgets all that earlier searches learned. The position stays.
    pub fn new_game(&mut self, seed: usize) {
        self.planner.game_seed = seed;
        self.idle_pool().clear();
    }

    /// Sets the position for later searches. A running search is not disturbed.
    pub fn set_position(&mut self, game: Game) {
        self.game = game;
    }

    /// Starts a search and returns at once. Its last update is always the one `Finished`.
    pub fn start(&mut self, go: Go, stopwatch: Stopwatch) -> Receiver<SearchUpdate> {
        let plan = self.planner.plan(&self.game, &go);
        let (running, updates) = Running::start(self.idle_pool(), plan, &go, stopwatch);
        self.running = Some(running);
        updates
    }

    /// Searches until `go` meets a limit, and returns only the result.
    pub fn search(&mut self, go: Go, stopwatch: Stopwatch) -> Outcome {
        self.start(Go { ponder: false, infinite: false, ..go }, stopwatch)
            .into_iter()
            .find_map(|update| match update {
                SearchUpdate::Finished(outcome) => Some(outcome),
                _ => None,
            })
            .expect("the pool finishes every search that it starts")
    }

    /// Asks the running search, if there is one, to finish now.
    pub fn stop(&mut self) {
        if let Some(running) = &mut self.running {
            running.stop();
        }
    }

    /// Turns pondering, if there is any, into a search on the clock.
    pub fn ponderhit(&mut self) {
        if let Some(running) = &mut self.running {
            running.ponderhit();
        }
    }

    /// The search threads, once they have nothing to do.
    fn idle_pool(&mut self) -> &mut Pool {
        if let Some(running) = self.running.take() {
            running.stop_and_wait();
        }
        &mut self.pool
    }
}

impl Drop for ThreadedEngine {
    fn drop(&mut self) {
        self.idle_pool();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Setting;

    #[test]
    fn a_call_that_needs_the_threads_finishes_the_running_search() {
        let mut engine = ThreadedEngine::new(1).unwrap();
        let updates =
            engine.start(Go { infinite: true, ..Go::default() }, Box::new(Default::default));
        engine.set(Setting::Hash(1)).unwrap();
        assert!(matches!(updates.try_iter().last(), Some(SearchUpdate::Finished(_))));
    }
}
