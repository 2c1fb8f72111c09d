//! The one interface for front ends: options, a position, start, stop, and typed reports.
//!
//! It prints nothing. At most one search runs at a time: a call that needs the search threads
//! stops the search that has them, which still sends its [`Report::Finished`].

mod options;
mod plan;
mod running;
mod settings;
mod strength;

use std::sync::Arc;

use crossbeam_channel::Receiver;

pub use options::{Kind, OptionSpec, options, read_option};
pub use plan::Go;
pub use running::Report;
pub use settings::{Setting, Settings};

use crate::board::Game;
use crate::book::Book;
use crate::nnue::Network;
use crate::search::{Outcome, Pool};
use crate::tablebase::Tablebase;
use running::{Manner, Running};

/// A chess engine: its settings, the files that they name, its threads and a position.
pub struct Engine {
    settings: Settings,
    network: Arc<Network>,
    book: Option<Book>,
    tablebase: Option<Tablebase>,
    game: Game,
    /// The seed for as long as none is set.
    game_seed: usize,
    pool: Pool,
    running: Option<Running>,
}

impl Engine {
    /// An engine with the default settings, at the start position.
    pub fn new() -> anyhow::Result<Self> {
        let network = Network::embedded();
        Ok(Self {
            settings: Settings::DEFAULT,
            pool: Pool::new(Arc::clone(&network))?,
            network,
            book: None,
            tablebase: None,
            game: Game::default(),
            game_seed: strength::fresh_seed(),
            running: None,
        })
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The network in use.
    pub fn network(&self) -> Arc<Network> {
        Arc::clone(&self.network)
    }

    /// Forgets all that earlier searches learned. The position stays.
    pub fn new_game(&mut self) {
        self.game_seed = strength::fresh_seed();
        self.idle_pool().clear();
    }

    /// Sets the position for later searches. A running search is not disturbed.
    pub fn set_position(&mut self, game: Game) {
        self.game = game;
    }

    /// Starts a search and returns at once. Its last report is always the one `Finished`.
    pub fn start(&mut self, go: Go) -> Receiver<Report> {
        let request = self.plan(&go);
        let manner = Manner { notice: self.strength_notice(), pause: self.pause(&go) };
        let (running, reports) = Running::start(self.idle_pool(), request, &go, manner);
        self.running = Some(running);
        reports
    }

    /// Searches until `go` meets one of its limits, and returns only the result.
    pub fn search(&mut self, go: Go) -> Outcome {
        self.start(Go { ponder: false, infinite: false, ..go })
            .into_iter()
            .find_map(|report| match report {
                Report::Finished(outcome) => Some(outcome),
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

impl Drop for Engine {
    fn drop(&mut self) {
        self.idle_pool();
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::search::Limits;

    #[test]
    fn a_call_that_needs_the_threads_finishes_the_running_search() {
        let mut engine = Engine::new().unwrap();
        let reports = engine.start(Go { infinite: true, ..Go::default() });
        engine.set(Setting::Hash(1)).unwrap();
        assert!(matches!(reports.try_iter().last(), Some(Report::Finished(_))));
    }

    #[test]
    fn the_clock_runs_from_when_the_search_was_asked_for() {
        let waited = Duration::from_secs(5);
        let limits = Limits { depth: Some(1), ..Limits::default() };
        let go = Go { asked_at: Instant::now().checked_sub(waited), ..Go::new(limits) };
        assert!(Engine::new().unwrap().search(go).progress.elapsed >= waited);
    }

    #[test]
    fn move_overhead_reaches_the_search() {
        let mut engine = Engine::new().unwrap();
        engine.set(Setting::MoveOverhead(250)).unwrap();
        assert_eq!(engine.plan(&Go::default()).limits.move_overhead, Duration::from_millis(250));
    }
}
