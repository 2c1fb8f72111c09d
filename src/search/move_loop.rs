//! The loop over a node's moves: which to skip, which to extend, and how far to reduce the rest.

use shakmaty::{Bitboard, Move, Position};

use super::exchange::gains_at_least;
use super::history::Context;
use super::learning::Tally;
use super::margins::{self, PLY};
use super::node::Node;
use super::params::*;
use super::picker::{Picker, is_noisy};
use super::threats::attacked_by;
use super::window::{NodeKind, Window};
use super::worker::{Searched, Worker};
use super::{Bound, Depth};
use crate::board::KeyedPosition;
use crate::score::Score;

/// A move about to be searched.
struct Candidate {
    mv: Move,
    noisy: bool,
    history: i32,
    /// The reduction that its place in the order and its history earn it, in units of [`PLY`].
    reduction: i32,
}

/// What a search without the table's move says of that move.
enum Singularity {
    /// Search it this much deeper, or shallower.
    Extend(Depth),
    /// Another move reaches beta too, so the node is settled with this score.
    MultiCut(Score),
}

impl Worker<'_> {
    /// Searches a node's moves, and learns from the result.
    pub fn search_moves(&mut self, node: &Node) -> Searched {
        let context = self.history_context(node.position);
        self.history.prefetch(&context);
        let mut picker = Picker::all(node.table_move, self.path.frame().killer, context);
        let mut tally = Tally::new(node.window);

        while let Some(mv) = picker.next(node.position, self.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            let candidate = self.candidate(node, &context, mv, tally.seen);
            tally.seen += 1;
            // Nothing is skipped until a move has escaped mate, so every mate found is real.
            if !tally.best_score.is_loss() && is_hopeless(node, &candidate, &tally, &mut picker) {
                continue;
            }
            let extension = match self.singularity(node, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(score) => return Ok(score),
            };

            let child = self.make(node.position, mv);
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
        self.learn(node, &context, &tally);
        Ok(tally.best_score)
    }

    /// What the histories need to know of the current node.
    #[inline]
    pub fn history_context(&self, position: &KeyedPosition) -> Context {
        let side = position.turn();
        Context {
            side,
            threats: attacked_by(position.board(), !side)
                .into_iter()
                .fold(Bitboard::EMPTY, |all, by_role| all | by_role),
            earlier: self.path.earlier_moves(),
        }
    }

    fn score_without_moves(&self, node: &Node) -> Score {
        if node.excluded.is_some() {
            node.window.alpha
        } else if node.in_check {
            Score::mated_at(self.path.ply())
        } else {
            Score::DRAW
        }
    }

    #[inline]
    fn candidate(&self, node: &Node, context: &Context, mv: Move, tried: usize) -> Candidate {
        let noisy = is_noisy(mv);
        let history = if noisy {
            self.history.noisy(context.side, mv)
        } else {
            self.history.quiet(context, mv)
        };
        let reduction = margins::late_move_reduction(node.depth, tried, noisy)
            - history / lmr_history_divisor();
        Candidate { mv, noisy, history, reduction }
    }

    /// Extensions stop at twice the root's depth, which keeps an iteration finite in practice.
    fn may_extend(&self) -> bool {
        (self.path.ply() as Depth) < 2 * self.root_depth
    }

    /// Tests whether the table's move is the only good one.
    #[inline]
    fn singularity(&mut self, node: &Node, mv: Move) -> Searched<Singularity> {
        let worth_testing =
            node.depth >= singular_min_depth() && Some(mv) == node.table_move && self.may_extend();
        let Some(entry) = node.entry.filter(|entry| {
            worth_testing
                && entry.depth >= node.depth - singular_depth_slack()
                && matches!(entry.bound, Some(Bound::Exact | Bound::Lower))
                && !entry.score.is_decisive()
        }) else {
            return Ok(Singularity::Extend(0));
        };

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
            Singularity::Extend(
                1 + Depth::from(!is_pv && others < target - double_extension_margin()),
            )
        } else if !is_pv && others >= node.window.beta && !others.is_decisive() {
            Singularity::MultiCut(others)
        } else if entry.score >= node.window.beta || node.kind == NodeKind::Cut {
            Singularity::Extend(-2 + Depth::from(is_pv))
        } else {
            Singularity::Extend(0)
        })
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
            let reduced = (depth - reduction(node, candidate, gives_check)).clamp(1, depth.max(1));
            score = -self.search(child, NodeKind::Cut, scout, reduced)?;
            if score > alpha && reduced < depth {
                depth += Depth::from(score > tally.best_score + deeper_search_margin() + 2 * depth);
                depth -= Depth::from(score < tally.best_score + depth);
                if reduced < depth {
                    score = -self.search(child, node.kind.scout_child(), scout, depth)?;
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

/// Whether a move is too late, too unpopular or too costly to search. If the same must hold for the
/// quiet moves after it, the picker is told.
#[inline]
fn is_hopeless(node: &Node, candidate: &Candidate, tally: &Tally, picker: &mut Picker) -> bool {
    if tally.seen > margins::late_move_count(node.depth, node.improving) {
        picker.skip_quiets();
    }
    if candidate.noisy {
        return !picker.is_at_good_noisy()
            && !gains_at_least(
                node.position,
                candidate.mv,
                -margins::exchange_loss(node.depth, true),
            );
    }
    let depth = (node.depth - candidate.reduction / PLY).max(0);
    if !node.in_check
        && depth <= futility_max_depth()
        && node.eval + margins::futility(depth) <= tally.window.alpha
    {
        picker.skip_quiets();
        return true;
    }
    (node.depth <= history_prune_max_depth()
        && candidate.history < -history_prune_per_depth() * node.depth)
        || !gains_at_least(node.position, candidate.mv, -margins::exchange_loss(depth, false))
}

/// The plies by which a late move's first search is shortened.
#[inline]
fn reduction(node: &Node, candidate: &Candidate, gives_check: bool) -> Depth {
    let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
    let more = when(node.kind == NodeKind::Cut, lmr_cut_node())
        + when(!node.improving, lmr_not_improving())
        + when(!candidate.noisy && node.table_move.is_some_and(is_noisy), lmr_noisy_table_move());
    let less = when(node.was_pv, lmr_was_pv()) + when(gives_check, lmr_gives_check());
    (candidate.reduction + more - less) / PLY
}
