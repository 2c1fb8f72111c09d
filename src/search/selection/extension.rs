//! Singular extensions: a move that is the only good one is searched more deeply.

use shakmaty::Move;

use super::margins;
use crate::eval::Score;
use crate::search::node::Node;
use crate::search::ordering::picker::is_noisy;
use crate::search::params::*;
use crate::search::window::{NodeKind, Window};
use crate::search::worker::{Searched, Worker};
use crate::search::{Bound, Depth};

/// What a search without the TT move says of that move.
pub enum Singularity {
    /// Search it this much deeper, or shallower.
    Extend(Depth),
    /// Another move reaches beta too, so the node is settled with this score.
    MultiCut(Score),
}

impl Worker<'_> {
    /// Extensions stop at twice the root's depth, which keeps an iteration finite in practice.
    pub fn may_extend(&self) -> bool {
        (self.stack.ply() as Depth) < 2 * self.root_depth
    }

    /// Tests whether the TT move is the only good one.
    #[inline]
    pub fn singular_extension(&mut self, node: &Node, mv: Move) -> Searched<Singularity> {
        let Some(entry) = node.entry.filter(|entry| {
            Some(mv) == node.tt_move
                && self.may_extend()
                && entry.depth >= node.depth - singular_depth_slack()
                && matches!(entry.bound, Some(Bound::Exact | Bound::Lower))
                && !entry.score.is_decisive()
        }) else {
            return Ok(Singularity::Extend(0));
        };
        // Near the leaves, a move that cuts off against the evaluation is singular without a test.
        if node.depth < singular_min_depth() {
            let against_the_odds = node.kind == NodeKind::Cut
                && !node.in_check
                && node.eval + shallow_singular_margin() <= node.window.alpha;
            return Ok(Singularity::Extend(Depth::from(against_the_odds)));
        }

        let target = Score::from_eval(entry.score.0 - margins::singular(node.depth));
        let others = self.search_moves(&Node {
            kind: if node.kind == NodeKind::Cut { NodeKind::Cut } else { NodeKind::All },
            window: Window::reaching(target),
            depth: (node.depth - 1) / 2,
            excluded: Some(mv),
            ..*node
        })?;

        let is_pv = node.kind == NodeKind::Pv;
        Ok(if others < target {
            let leads_by = |margin| Depth::from(!is_pv && others < target - margin);
            let third = if is_noisy(mv) { 0 } else { leads_by(triple_extension_margin()) };
            Singularity::Extend(1 + leads_by(double_extension_margin()) + third)
        } else if !is_pv && others >= node.window.beta && !others.is_decisive() {
            Singularity::MultiCut(others)
        } else if entry.score >= node.window.beta || node.kind == NodeKind::Cut {
            Singularity::Extend(-2 + Depth::from(is_pv))
        } else {
            Singularity::Extend(0)
        })
    }
}
