//! The loop over a node's moves: which to skip, which to extend, and how far to reduce the rest.

use shakmaty::{Chess, Move, Position};

use super::Depth;
use super::node::Node;
use super::ordering::history::Context;
use super::ordering::picker::{MovePicker, is_noisy};
use super::params::*;
use super::selection::extension::Singularity;
use super::selection::margins;
use super::selection::move_pruning::should_prune;
use super::update::Tally;
use super::window::{NodeKind, Window};
use super::worker::{Searched, Worker};
use crate::chess::{AttackMaps, KeyedPosition};
use crate::eval::Score;

/// A move about to be searched.
pub struct Candidate {
    pub mv: Move,
    pub noisy: bool,
    pub is_killer: bool,
    pub history: i32,
    /// The reduction that its place in the order and its history earn it, in units of [`margins::PLY`].
    pub reduction: i32,
}

impl Worker<'_> {
    /// Searches a node's moves, and learns from the result.
    pub fn search_moves(&mut self, node: &Node) -> Searched {
        let context = self.history_context(node.position, node.attack_maps);
        self.history.prefetch(&context);
        let mut picker = MovePicker::all(node.tt_move, self.stack.frame().killer, context);
        let mut tally = Tally::new(node.window);

        while let Some(mv) = picker.next(node.position, node.attack_maps, self.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            let candidate = self.candidate(node, &context, mv, tally.seen);
            tally.seen += 1;
            // Nothing is skipped until a move has escaped mate, so every mate found is real.
            if !tally.best_score.is_loss() && should_prune(node, &candidate, &tally, &mut picker) {
                continue;
            }
            let extension = match self.singular_extension(node, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(score) => return Ok(score),
            };

            let child = self.make(node.position, mv);
            self.stack.frame().after_quiet = (!candidate.noisy).then_some((context, mv));
            let score = self.search_child(node, &child, &candidate, extension, &tally)?;
            self.unmake();

            self.record(node, &mut tally, mv, score);
            if tally.window.is_empty() {
                break;
            }
        }

        if tally.seen == 0 {
            return Ok(self.score_without_moves(node));
        }
        tally.best_score = node.window.tempered_by_depth(tally.best_score, node.depth);
        self.update_after_moves(node, &context, &tally);
        Ok(tally.best_score)
    }

    /// What the histories need to know of the current node.
    #[inline]
    pub fn history_context(&self, position: &Chess, attack_maps: &AttackMaps) -> Context {
        let side = position.turn();
        Context { side, threats: attack_maps[!side].once, earlier: self.stack.earlier_moves() }
    }

    fn score_without_moves(&self, node: &Node) -> Score {
        if node.excluded.is_some() {
            node.window.alpha
        } else if node.in_check {
            Score::mated_at(self.stack.ply())
        } else {
            self.draw_score()
        }
    }

    #[inline]
    fn candidate(&mut self, node: &Node, context: &Context, mv: Move, tried: usize) -> Candidate {
        let noisy = is_noisy(mv);
        let history = if noisy {
            self.history.noisy(context.side, mv)
        } else {
            self.history.quiet(context, mv)
        };
        let reduction = margins::late_move_reduction(node.depth, tried, noisy, history);
        let is_killer = self.stack.frame().killer == Some(mv);
        Candidate { mv, noisy, is_killer, history, reduction }
    }

    /// Searches the position after a move: reduced and with a null window at first, and more fully
    /// each time that it beats alpha.
    #[inline]
    fn search_child(
        &mut self,
        node: &Node,
        child: &KeyedPosition,
        candidate: &Candidate,
        extension: Depth,
        tally: &Tally,
    ) -> Searched {
        let (is_pv, alpha) = (node.kind == NodeKind::Pv, tally.window.alpha);
        let gives_check = child.is_check();
        let mut depth = node.depth - 1 + extension;
        // A check at the horizon gets a real search of the replies.
        if depth == 0 && gives_check && self.may_extend() {
            depth = 1;
        }
        if is_pv && tally.seen == 1 {
            return Ok(-self.search(child, NodeKind::Pv, -tally.window, depth)?);
        }

        let scout = -Window::above(alpha);
        let mut score;
        if node.depth >= lmr_min_depth() && tally.seen > 1 + usize::from(is_pv) {
            let reduced =
                (depth - self.reduction(node, candidate, gives_check)).clamp(1, depth.max(1));
            self.stack.frame().reduced_by = depth - reduced;
            score = -self.search(child, NodeKind::Cut, scout, reduced)?;
            self.stack.frame().reduced_by = 0;
            if score > alpha && reduced < depth {
                depth += Depth::from(score > tally.best_score + deeper_search_margin() + 2 * depth);
                depth -= Depth::from(score < tally.best_score + depth);
                if reduced < depth {
                    score = -self.search(child, node.kind.scout_child(), scout, depth)?;
                    self.update_history_after_re_search(score > alpha, depth);
                }
            }
        } else {
            score = -self.search(child, node.kind.scout_child(), scout, depth)?;
        }
        if is_pv && score > alpha {
            score = -self.search(child, NodeKind::Pv, -tally.window, depth)?;
        }
        Ok(score)
    }
}
