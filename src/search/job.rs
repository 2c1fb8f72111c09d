//! One search, as all of its threads see it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use shakmaty::Position;

use super::root_moves::RootMoves;
use super::time::Budget;
use super::tt::TranspositionTable;
use super::worker::ThreadData;
use super::{Bound, Control, Limits, Line, Outcome, Progress, Request, RootBias, Tablebase};
use crate::chess::{AttackMaps, Game, KeyedPosition};
use crate::eval::Score;

/// What the threads of one search share.
pub struct Job {
    pub game: Game,
    /// The position to search from.
    pub root: KeyedPosition,
    pub attack_maps: AttackMaps,
    /// The moves at the root, in their first order.
    pub root_moves: RootMoves,
    pub limits: Limits,
    pub budget: Budget,
    pub control: Arc<Control>,
    pub tt: Arc<TranspositionTable>,
    /// The tables to probe below the root.
    pub tablebase: Option<Arc<dyn Tablebase>>,
    pub bias: Option<Arc<dyn RootBias>>,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    /// Set when the main thread is done, to end the others.
    pub finished: AtomicBool,
}

impl Job {
    /// Prepares a search.
    pub fn new(request: &Request, control: Arc<Control>, tt: Arc<TranspositionTable>) -> Self {
        tt.start_search();
        let game = request.game.played_on();
        let root = game.position().clone();
        let root_moves = RootMoves::new(request, &game);
        Self {
            game: request.game.clone(),
            limits: request.limits,
            budget: Budget::new(&request.limits, root_moves.len() == 1),
            // Where the root's ranking makes sure of progress, the search is free to look for the mate.
            tablebase: request.tablebase.clone().filter(|tables| !tables.ensures_progress(&root)),
            bias: request.bias.clone(),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(if root_moves.are_ranked() {
                root_moves.len() as u64
            } else {
                0
            }),
            finished: AtomicBool::new(false),
            attack_maps: AttackMaps::new(root.board()),
            root,
            root_moves,
            control,
            tt,
        }
    }

    /// The final state of the search. It has a line even if no iteration got as far as one.
    pub fn outcome(&self, moves: &RootMoves, data: &mut ThreadData) -> Outcome {
        let mut lines = moves.lines();
        if lines.is_empty() {
            let unsearched =
                |score, pv| Line { depth: 0, seldepth: 0, score, bound: Bound::Exact, pv };
            lines.push(match moves.first() {
                Some(first) => first.shown(unsearched(data.evaluate(&self.root), vec![first.mv])),
                None if self.root.is_checkmate() => unsearched(Score::mated_at(0), Vec::new()),
                None => unsearched(Score::DRAW, Vec::new()),
            });
        }
        Outcome { progress: self.progress(lines) }
    }

    /// The state of the search, with these lines made fit to show.
    pub fn progress(&self, mut lines: Vec<Line>) -> Progress {
        lines.iter_mut().for_each(|line| self.tidy(line));
        Progress {
            lines,
            nodes: self.nodes.load(Relaxed),
            elapsed: self.control.elapsed(),
            hashfull: self.tt.hashfull(),
            tablebase_hits: self.tablebase_hits.load(Relaxed),
        }
    }

    /// Gives a lone move the TT reply to ponder on, and cuts a line where the game would end.
    /// A mate is announced only with the line that proves it, which a bound does not have.
    fn tidy(&self, line: &mut Line) {
        if line.bound == Bound::Lower && line.score.mate_plies().is_some() {
            line.score = Score::MAX_EVAL;
        }
        if let [mv] = line.pv[..]
            && line.depth > 1
        {
            let after = self.root.after(mv);
            line.pv
                .extend(self.tt.probe(after.key(), 1).and_then(|entry| entry.mv.to_legal(&after)));
        }
        if line.score.mate_plies().is_some() {
            return;
        }
        let mut game = self.game.clone();
        let last = line.pv.iter().position(|&mv| {
            game.play(mv);
            game.is_drawn_by_rule()
        });
        if let Some(last) = last {
            line.pv.truncate(last + 1);
        }
    }
}
