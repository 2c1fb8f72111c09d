//! The one interface for front ends: settings, a position, a search and its typed reports.
//!
//! A `Planner` turns an order into a request. An [`Engine`] runs that on the caller's thread, and a
//! [`ThreadedEngine`] on threads of its own, with the files that its options name.

pub mod bench;
#[cfg(feature = "os")]
pub mod book;
mod options;
mod plan;
mod settings;
#[cfg(feature = "os")]
pub mod syzygy;
#[cfg(feature = "os")]
mod threaded;

use std::sync::Arc;

pub use options::{Kind, OptionSpec, options, read_option};
use plan::Planner;
pub use plan::{Go, OpeningBook};
pub use settings::{MAX_SEED, MAX_THREADS, Setting, Settings};
#[cfg(feature = "os")]
pub use threaded::{SearchUpdate, ThreadedEngine};

use crate::chess::Game;
use crate::eval::nnue::Network;
use crate::search::{AllocError, Control, Event, Outcome, Searcher, Tablebase};

/// A chess engine that searches on the caller's thread, and needs no operating system.
pub struct Engine {
    planner: Planner,
    searcher: Searcher,
}

impl Engine {
    /// An engine whose slips come from `seed`, unless the settings have a seed of their own.
    pub fn new(network: Arc<Network>, settings: Settings, seed: usize) -> Result<Self, AllocError> {
        let searcher = Searcher::new(network, settings.hash_mb)?;
        Ok(Self { planner: Planner::new(settings, seed), searcher })
    }

    /// The settings for later searches. The size of the hash stays as it was at the start.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.planner.settings
    }

    /// Gives later searches at full strength these tables.
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase>>) {
        self.planner.tablebase = tablebase;
    }

    /// Forgets all that earlier searches learned.
    pub fn clear(&mut self) {
        self.searcher.clear();
    }

    /// Searches until `go` meets a limit or `control` says stop, and reports to `listener` as it goes.
    pub fn search(
        &mut self,
        game: &Game,
        go: &Go,
        control: Arc<Control>,
        mut listener: Option<&mut dyn FnMut(Event)>,
    ) -> Outcome {
        let plan = self.planner.plan(game, go);
        if let Some(listener) = &mut listener {
            plan.notices.into_iter().map(Event::Notice).for_each(listener);
        }
        self.searcher.search_under(&plan.request, control, listener)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;
    use crate::skill::Strength;

    #[test]
    fn a_level_plays_the_same_game_on_the_callers_thread_as_on_the_engines_own() {
        for level in [0, 7, 14] {
            let mut alone = Engine::new(Network::embedded(), Settings::DEFAULT, 5).unwrap();
            alone.settings_mut().set_strength(Strength::Level(level));
            let mut threaded = ThreadedEngine::new(5).unwrap();
            threaded.set(Setting::Threads(2)).unwrap();
            threaded.set(Setting::SkillLevel(level)).unwrap();
            let mut game = Game::default();
            for _ in 0..12 {
                let found = alone.search(&game, &Go::default(), Control::untimed(), None);
                threaded.set_position(game.clone());
                let also_found = threaded.search(Go::default(), Box::new(Default::default));
                assert_eq!(also_found.best_line(), found.best_line());
                game.play(found.best_move().unwrap());
            }
        }
    }

    #[test]
    fn it_reports_each_iteration_but_the_last_as_it_goes() {
        let mut engine = Engine::new(Network::embedded(), Settings::DEFAULT, 1).unwrap();
        let (go, mut depths) =
            (Go::new(Limits { depth: Some(4), ..Limits::default() }), Vec::new());
        let mut listener = |event| {
            if let Event::Progress(progress) = event {
                depths.push(progress.lines[0].depth);
            }
        };
        let outcome = engine.search(&Game::default(), &go, Control::untimed(), Some(&mut listener));
        assert_eq!((depths, outcome.best_line().depth), (vec![1, 2, 3], 4));
    }
}
