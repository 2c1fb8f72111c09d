//! A share of an analysis, for one analyst to work through a search at a time.

use shakmaty::Move;

use crate::chess::Game;
use crate::coach::analyst::{Analyst, Assessment};
use crate::coach::marks::EndingResult;
use crate::coach::play_out::PlayOut;

/// Something to find out about a position.
pub(super) enum Query {
    /// The rules end a game only in its last position.
    Best {
        game: Game,
        is_last: bool,
        nodes: u64,
    },
    PlayOut(PlayOut),
    Threat {
        game: Game,
        nodes: u64,
    },
    RunnerUp {
        game: Game,
        mv: Move,
        nodes: u64,
    },
}

/// The answer to a [`Query`].
pub(super) enum Finding {
    Best(Assessment),
    Ending(EndingResult),
    Threat(Option<Assessment>),
    RunnerUp(Option<Assessment>),
}

/// Queries about a few positions in a row, each with its ply.
pub struct Stretch {
    waiting: Vec<(usize, Query)>,
    done: Vec<(usize, Finding)>,
    has_started: bool,
}

impl Stretch {
    pub(super) fn new(queries: impl Iterator<Item = (usize, Query)>) -> Self {
        Self { waiting: queries.collect(), done: Vec::new(), has_started: false }
    }

    /// The queries that are still open. Most take one step.
    pub fn remaining(&self) -> usize {
        self.waiting.len()
    }

    /// Runs one search. The analyst must do nothing else between the steps of a stretch.
    pub fn step(&mut self, analyst: &mut Analyst) {
        if !std::mem::replace(&mut self.has_started, true) {
            analyst.clear();
        }
        // Going backwards, the table knows what came of a move by the time it is judged.
        let Some((ply, query)) = self.waiting.last_mut() else { return };
        let finding = match query {
            Query::Best { game, is_last: true, nodes } => {
                Some(Finding::Best(analyst.assess(game, *nodes)))
            }
            Query::Best { game, nodes, .. } => Some(Finding::Best(analyst.search(game, *nodes))),
            Query::PlayOut(ending) => ending.step(analyst).map(Finding::Ending),
            Query::Threat { game, nodes } => Some(Finding::Threat(analyst.threat(game, *nodes))),
            Query::RunnerUp { game, mv, nodes } => {
                Some(Finding::RunnerUp(analyst.runner_up(game, *mv, *nodes)))
            }
        };
        if let Some(finding) = finding {
            self.done.push((*ply, finding));
            self.waiting.pop();
        }
    }

    pub(super) fn findings(self) -> Vec<(usize, Finding)> {
        self.done
    }
}
