//! The loop over a node's moves: which to skip, which to extend, and how far to reduce the rest.

use shakmaty::{Chess, Move, Position, attacks};

use super::history::Context;
use super::learning::Tally;
use super::margins::{self, PLY};
use super::node::Node;
use super::params::*;
use super::picker::{Picker, is_noisy};
use super::window::{NodeKind, Window};
use super::worker::{Searched, Worker};
use super::{Bound, Depth};
use crate::board::{Coverage, KeyedPosition};
use crate::score::Score;

/// A move about to be searched.
pub struct Candidate {
    mv: Move,
    pub noisy: bool,
    history: i32,
    /// The reduction that its place in the order and its history earn it, in units of [`PLY`].
    pub reduction: i32,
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
        let context = self.history_context(node.position, node.coverage);
        self.history.prefetch(&context);
        let mut picker = Picker::all(node.table_move, self.path.frame().killer, context);
        let mut tally = Tally::new(node.window);

        while let Some(mv) = picker.next(node.position, node.coverage, self.history) {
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
            self.path.frame().after_quiet = (!candidate.noisy).then_some((context, mv));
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
        self.learn(node, &context, &tally);
        Ok(tally.best_score)
    }

    /// What the histories need to know of the current node.
    #[inline]
    pub fn history_context(&self, position: &Chess, coverage: &Coverage) -> Context {
        let side = position.turn();
        Context { side, threats: coverage[!side].once, earlier: self.path.earlier_moves() }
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
        let reduction = margins::late_move_reduction(node.depth, tried, noisy, history);
        Candidate { mv, noisy, history, reduction }
    }

    /// Extensions stop at twice the root's depth, which keeps an iteration finite in practice.
    fn may_extend(&self) -> bool {
        (self.path.ply() as Depth) < 2 * self.root_depth
    }

    /// Tests whether the table's move is the only good one.
    #[inline]
    fn singularity(&mut self, node: &Node, mv: Move) -> Searched<Singularity> {
        let Some(entry) = node.entry.filter(|entry| {
            Some(mv) == node.table_move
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
            self.path.frame().reduced_by = depth - reduced;
            score = -self.search(child, NodeKind::Cut, scout, reduced)?;
            self.path.frame().reduced_by = 0;
            if score > alpha && reduced < depth {
                depth += Depth::from(score > tally.best_score + deeper_search_margin() + 2 * depth);
                depth -= Depth::from(score < tally.best_score + depth);
                if reduced < depth {
                    score = -self.search(child, node.kind.scout_child(), scout, depth)?;
                    self.learn_from_second_look(score > alpha, depth);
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
    if tally.seen > margins::late_move_count(node.depth, node.improving || node.sharp) {
        picker.skip_quiets();
    }
    if node.sharp {
        return false;
    }
    if candidate.noisy {
        let needed = if node.falls_short(margins::noisy_futility(node.depth), node.depth, tally) {
            0
        } else {
            -margins::exchange_loss(node.depth, true)
        };
        return !picker.is_at_good_noisy() && !node.gains_at_least(candidate.mv, needed);
    }
    let depth = (node.depth - candidate.reduction / PLY).max(0);
    if node.falls_short(margins::futility(depth), depth, tally)
        && !attacks_king(node.position, candidate.mv)
    {
        picker.skip_quiets();
        return true;
    }
    (node.depth <= history_prune_max_depth()
        && candidate.history < -history_prune_per_depth() * node.depth)
        || !node.gains_at_least(candidate.mv, -margins::exchange_loss(depth, false))
}

/// Whether the man that moves gives check itself.
#[inline]
fn attacks_king(position: &Chess, mv: Move) -> bool {
    let (board, man) = (position.board(), mv.role().of(position.turn()));
    (attacks::attacks(mv.to(), man, board.occupied()) & board.kings() & position.them()).any()
}

impl Node<'_> {
    /// Whether a shallow search that gains `margin` on the evaluation would still not raise alpha.
    #[inline]
    fn falls_short(&self, margin: i32, depth: Depth, tally: &Tally) -> bool {
        !self.in_check && depth <= futility_max_depth() && self.eval + margin <= tally.window.alpha
    }
}
