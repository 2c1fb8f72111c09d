//! Updates the histories, the corrections and the transposition table after a node.

use arrayvec::ArrayVec;
use shakmaty::Move;

use super::correction::Slots;
use super::node::Node;
use super::ordering::history::{self, Context};
use super::ordering::picker::is_noisy;
use super::params::*;
use super::window::{NodeKind, Window};
use super::worker::Worker;
use super::{Bound, Depth};
use crate::eval::{Score, endings};

/// How many of the moves that failed are remembered, to be penalised.
const MAX_FAILURES: usize = 32;

/// How a node's moves have done so far.
pub struct Tally {
    /// The node's window, with alpha raised to the best score.
    pub window: Window,
    pub best_score: Score,
    /// The last move that raised alpha.
    pub best_move: Option<Move>,
    /// The moves met, searched or not.
    pub seen: usize,
    failures: ArrayVec<Move, MAX_FAILURES>,
}

impl Tally {
    /// Before any move.
    #[inline]
    pub fn new(window: Window) -> Self {
        Self {
            window,
            best_score: -Score::INFINITE,
            best_move: None,
            seen: 0,
            failures: ArrayVec::new(),
        }
    }

    /// Takes in a move's score.
    #[inline]
    fn record(&mut self, mv: Move, score: Score) {
        self.best_score = self.best_score.max(score);
        if score > self.window.alpha {
            self.window.alpha = score;
            self.best_move = Some(mv);
        } else if !self.failures.is_full() {
            self.failures.push(mv);
        }
    }
}

impl Worker<'_> {
    /// Takes in the score of the move just searched and, at a PV node, its line.
    #[inline]
    pub fn record(&mut self, node: &Node, tally: &mut Tally, mv: Move, score: Score) {
        if node.kind == NodeKind::Pv && score > tally.window.alpha {
            self.stack.extend_pv(mv);
        }
        tally.record(mv, score);
    }

    /// Records the result of a node that had moves.
    #[inline]
    pub fn update_after_moves(&mut self, node: &Node, context: &Context, tally: &Tally) {
        let bound = node.window.bound(tally.best_score);
        match tally.best_move {
            Some(best) => self.update_histories(node, context, best, tally),
            // The last move was not expected to hold, so the node above learns too little from it.
            None if node.kind != NodeKind::All && node.excluded.is_none() => {
                self.reward_last_move(history::bonus(node.depth));
            }
            None => {}
        }
        self.stack.frame().cutoffs += i32::from(bound == Bound::Lower);
        // A result without the best move says nothing of the position.
        if node.excluded.is_none() {
            self.update_corrections(node, bound, tally);
            let entry = node.to_entry(tally.best_score, bound, tally.best_move);
            self.tt.store(node.position.key(), self.stack.ply(), entry);
        }
    }

    /// Rewards the quiet move that led here by what it did to the evaluation.
    #[inline]
    pub fn update_history_by_eval(&mut self) {
        if let (Some(gain), Some((context, mv))) =
            (self.stack.gain_of_last_move(), self.stack.frame().after_quiet)
        {
            let most = history_max_eval_bonus();
            self.history.update_butterfly(
                &context,
                mv,
                (gain * history_per_eval_gain()).clamp(-most, most),
            );
        }
    }

    /// Rewards a reduced move, just made, that a search to the full `depth` bore out, and penalises
    /// one that it did not.
    #[inline]
    pub fn update_history_after_re_search(&mut self, borne_out: bool, depth: Depth) {
        let bonus = history::bonus(depth) * history_second_look_percent() / 100;
        self.reward_last_move(if borne_out { bonus } else { -bonus });
    }

    /// Rewards or penalises the move that led here, if it was quiet.
    fn reward_last_move(&mut self, bonus: i32) {
        if let Some((context, mv)) = self.stack.frame().after_quiet {
            self.history.update_quiet(&context, mv, bonus);
        }
    }

    fn update_histories(&mut self, node: &Node, context: &Context, best: Move, tally: &Tally) {
        // A move earns more if it won by much, or where the evaluation promised nothing.
        let by_much = tally.best_score > node.window.beta + history_surprise_margin();
        let from_behind = !node.in_check && node.eval <= node.window.alpha;
        let bonus = history::bonus(node.depth + Depth::from(by_much) + Depth::from(from_behind));
        if is_noisy(best) {
            self.history.update_noisy(context.side, best, bonus);
        } else {
            self.stack.frame().killer = Some(best);
            self.history.update_quiet(context, best, bonus);
        }
        // Late moves fail in most positions, so their failure here says less.
        let mut malus = bonus * history_malus_percent() / 100;
        for &mv in &tally.failures {
            if is_noisy(mv) {
                self.history.update_noisy(context.side, mv, -malus);
            } else if !is_noisy(best) {
                self.history.update_quiet(context, mv, -malus);
                malus = malus * history_malus_kept_percent() / 100;
            }
        }
    }

    /// Learns the network's error, where the score proves one and tactics do not explain it.
    fn update_corrections(&mut self, node: &Node, bound: Bound, tally: &Tally) {
        let error = tally.best_score - node.eval;
        let proven = match bound {
            Bound::Exact => true,
            Bound::Lower => error > 0,
            Bound::Upper => error < 0,
        };
        let is_quiet = !node.in_check && !tally.best_move.is_some_and(is_noisy);
        if proven && is_quiet && endings::evaluate(node.position).is_none() {
            let slots = Slots::new(node.position, node.attack_maps, self.stack.earlier_moves());
            self.corrections.update(&slots, error, node.depth);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::chess::Game;
    use crate::eval::nnue::Network;
    use crate::search::job::Job;
    use crate::search::tt::TranspositionTable;
    use crate::search::worker::ThreadData;
    use crate::search::{Control, Limits, Request};

    fn teaches_corrections(fen: &str) -> bool {
        let limits = Limits { depth: Some(6), ..Limits::default() };
        let tt = Arc::new(TranspositionTable::new(1, None).unwrap());
        let job =
            Job::new(&Request::new(Game::from_moves(fen, ""), limits), Control::untimed(), tt);
        let mut data = ThreadData::new(Network::embedded()).unwrap();
        let mut worker = Worker::new(&job, &mut data, true, None);
        worker.deepen_iteratively(&mut job.root_moves.clone());
        bytemuck::bytes_of(worker.corrections).iter().any(|&byte| byte != 0)
    }

    #[test]
    fn corrections_learn_only_where_the_network_judges() {
        assert!(teaches_corrections("8/5p2/8/3k4/8/8/5P2/R3K3 w - - 0 1"));
        assert!(!teaches_corrections("8/8/8/3k4/8/8/8/R3K3 w - - 0 1"));
    }
}
