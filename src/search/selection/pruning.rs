//! Ways to settle a node without searching all of its moves. Only real mates leave here as mates.

use shakmaty::Position;

use super::margins;
use crate::eval::Score;
use crate::search::node::{Node, may_trust_tt};
use crate::search::ordering::picker::MovePicker;
use crate::search::params::*;
use crate::search::tt::Entry;
use crate::search::window::{NodeKind, Window};
use crate::search::worker::{Searched, Worker};
use crate::search::{Bound, Depth};

impl Node<'_> {
    fn may_be_pruned(&self) -> bool {
        self.kind != NodeKind::Pv && !self.in_check && !self.window.beta.is_decisive()
    }

    /// A score far above beta, if the TT has one from a search to `depth`. It holds in check too.
    fn probcut_by_tt(&self, depth: Depth) -> Option<Score> {
        let (entry, target) = (self.entry?, self.window.beta + probcut_table_margin());
        let ordinary = may_trust_tt(self.position, self.kind)
            && !self.sharp
            && !self.window.beta.is_decisive()
            && !entry.score.is_decisive();
        (ordinary && entry.depth >= depth && entry.proves_at_least(target)).then_some(target)
    }

    /// With only pawns and a king, having to move is often what loses.
    fn has_pieces(&self) -> bool {
        (self.position.us() & !self.position.board().pawns()).more_than_one()
    }
}

impl Worker<'_> {
    /// Settles a node whose evaluation lies far outside its window.
    #[inline]
    pub fn prune_by_eval(&mut self, node: &Node) -> Searched<Option<Score>> {
        if !node.may_be_pruned() {
            return Ok(None);
        }
        let (estimate, Window { alpha, beta }) = (node.estimate(), node.window);
        let max_depth = if node.sharp { sharp_rfp_max_depth() } else { rfp_max_depth() };
        if node.depth <= max_depth
            && estimate - margins::reverse_futility(node.depth, node.improving, node.correction)
                >= beta
        {
            return Ok(Some(node.window.tempered(estimate)));
        }
        if node.sharp {
            return Ok(None);
        }
        if node.depth <= razor_max_depth() && estimate + margins::razor(node.depth) <= alpha {
            let score = self.quiesce(node.position, node.kind, node.window)?;
            if score <= alpha {
                return Ok(Some(Score::from_eval(score.0)));
            }
        }
        if node.kind == NodeKind::Cut && node.depth >= nmp_min_depth() && estimate >= beta {
            return self.null_move(node, estimate - beta);
        }
        Ok(None)
    }

    /// Settles a node where even passing the move reaches beta.
    fn null_move(&mut self, node: &Node, surplus: i32) -> Searched<Option<Score>> {
        let ply = self.stack.ply();
        if self.stack.last_move().is_none() || ply < self.null_move_min_ply || !node.has_pieces() {
            return Ok(None);
        }
        let Some(passed) = node.position.after_pass() else {
            return Ok(None);
        };
        let depth = node.depth - margins::null_move_reduction(node.depth, surplus);
        self.tt.prefetch(passed.key());
        self.stack.push(passed.key(), None, false);
        let score = -self.search(&passed, node.kind.scout_child(), -node.window, depth)?;
        self.stack.pop();
        if score < node.window.beta {
            return Ok(None);
        }

        // A deep cutoff is checked by a search without null moves, which finds a zugzwang.
        if node.depth >= nmp_verify_depth() && self.null_move_min_ply == 0 {
            self.null_move_min_ply = ply + 1 + depth.max(0) as usize * 3 / 4;
            let verified = self.search(node.position, NodeKind::All, node.window, depth)?;
            self.null_move_min_ply = 0;
            if verified < node.window.beta {
                return Ok(None);
            }
        }
        Ok(Some(if score.is_win() { node.window.beta } else { score }))
    }

    /// Settles a node where a shallow search, new or from the TT, beats beta by a wide margin.
    #[inline]
    pub fn probcut(&mut self, node: &Node) -> Searched<Option<Score>> {
        let target = node.window.beta + probcut_margin();
        let depth = node.depth - probcut_reduction();
        if let Some(score) = node.probcut_by_tt(depth) {
            return Ok(Some(score));
        }
        let known_to_fail =
            |entry: Entry| entry.bound.is_some() && entry.depth > depth && entry.score < target;
        if node.depth < probcut_min_depth()
            || !node.may_be_pruned()
            || node.sharp
            || target.is_decisive()
            || node.entry.is_some_and(known_to_fail)
        {
            return Ok(None);
        }
        let (window, kind) = (-Window::reaching(target), node.kind.scout_child());
        let mut picker = MovePicker::noisy(node.tt_move, target - node.eval);
        while let Some(mv) = picker.next(node.position, node.attack_maps, self.history) {
            let child = self.make(node.position, mv);
            let mut score = -self.quiesce(&child, kind, window)?;
            if score >= target {
                score = -self.search(&child, kind, window, depth)?;
            }
            self.unmake();
            if score >= target {
                let entry =
                    Entry { depth: depth + 1, ..node.to_entry(score, Bound::Lower, Some(mv)) };
                self.tt.store(node.position.key(), self.stack.ply(), entry);
                return Ok(Some(score));
            }
        }
        Ok(None)
    }
}
