//! Late move reductions: how much shallower a move's first search is, and second thoughts about it.

use super::margins::PLY;
use crate::search::Depth;
use crate::search::move_loop::Candidate;
use crate::search::node::Node;
use crate::search::ordering::picker::is_noisy;
use crate::search::params::*;
use crate::search::window::NodeKind;
use crate::search::worker::Worker;

impl Worker<'_> {
    /// The plies by which the first search of a late move, just made, is shortened.
    #[inline]
    pub fn reduction(&mut self, node: &Node, candidate: &Candidate, gives_check: bool) -> Depth {
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let failed_before = node.entry.is_some_and(|entry| entry.proves_at_most(node.window.alpha));
        let more = when(node.kind == NodeKind::Cut, lmr_cut_node())
            + when(!node.improving, lmr_not_improving())
            + when(!candidate.noisy && node.tt_move.is_some_and(is_noisy), lmr_noisy_table_move())
            + when(node.was_pv && failed_before, lmr_failed_before())
            + when(self.stack.frame().cutoffs >= lmr_many_cutoffs(), lmr_easily_refuted())
            + decided_reduction(node, candidate);
        let less = when(node.was_pv, lmr_was_pv())
            + when(node.kind == NodeKind::Pv, lmr_pv())
            + when(candidate.is_killer, lmr_killer())
            + when(gives_check, lmr_gives_check())
            + (node.correction * lmr_per_correction()).min(PLY);
        (candidate.reduction + more - less) / PLY
    }

    /// The plies to add to a node that was reduced, now that it is known what the move did to the
    /// evaluation.
    #[inline]
    pub fn hindsight(&mut self, node: &Node) -> Depth {
        let reduced_by = std::mem::take(&mut self.stack.frame().reduced_by);
        match self.stack.gain_of_last_move() {
            Some(gain) if reduced_by >= hindsight_deeper_reduction() && gain > 0 => 1,
            Some(gain)
                if reduced_by > 0 && node.depth > 1 && gain < -hindsight_shallower_loss() =>
            {
                -1
            }
            _ => 0,
        }
    }
}

/// Once a game is decided, most moves keep the win, and the mate is found by looking far and not
/// wide. So every late move is reduced more, and its history earns it only half as much.
#[inline]
fn decided_reduction(node: &Node, candidate: &Candidate) -> i32 {
    if node.window.alpha.0 < decided_score() && node.window.beta.0 > -decided_score() {
        return 0;
    }
    lmr_decided() + candidate.history / (2 * lmr_history_divisor())
}
