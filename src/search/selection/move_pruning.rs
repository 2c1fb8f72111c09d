//! Skips single moves: late move pruning, futility pruning, and pruning by history and by exchange.

use shakmaty::{Chess, Move, Position, attacks};

use super::margins::{self, PLY};
use crate::search::Depth;
use crate::search::move_loop::Candidate;
use crate::search::node::Node;
use crate::search::ordering::picker::MovePicker;
use crate::search::params::*;
use crate::search::update::Tally;

/// Whether a move is too late, too unpopular or too costly to search. If the same must hold for the
/// quiet moves after it, the picker is told.
#[inline]
pub fn should_prune(
    node: &Node,
    candidate: &Candidate,
    tally: &Tally,
    picker: &mut MovePicker,
) -> bool {
    if tally.seen > margins::late_move_pruning(node.depth, node.improving || node.sharp) {
        picker.skip_quiets();
    }
    if node.sharp {
        return false;
    }
    if candidate.noisy {
        let needed = if node.falls_short(margins::noisy_futility(node.depth), node.depth, tally) {
            0
        } else {
            let trust = candidate.history / see_noisy_history_divisor();
            (-margins::see_pruning(node.depth, true) - trust).min(0)
        };
        return !picker.is_at_good_noisy() && !node.see_at_least(candidate.mv, needed);
    }
    let reduction = candidate.reduction - i32::from(node.was_pv) * prune_was_pv();
    let depth = (node.depth - reduction / PLY).max(0);
    if node.falls_short(margins::futility(depth, candidate.history), depth, tally)
        && !attacks_king(node.position, candidate.mv)
    {
        picker.skip_quiets();
        return true;
    }
    (node.depth <= history_prune_max_depth()
        && candidate.history < -history_prune_per_depth() * node.depth)
        || !node.see_at_least(candidate.mv, -margins::see_pruning(depth, false))
}

/// Whether the piece that moves gives check itself.
#[inline]
fn attacks_king(position: &Chess, mv: Move) -> bool {
    let (board, piece) = (position.board(), mv.role().of(position.turn()));
    (attacks::attacks(mv.to(), piece, board.occupied()) & board.kings() & position.them()).any()
}

impl Node<'_> {
    /// Whether a shallow search that gains `margin` on the evaluation would still not raise alpha.
    #[inline]
    fn falls_short(&self, margin: i32, depth: Depth, tally: &Tally) -> bool {
        !self.in_check && depth <= futility_max_depth() && self.eval + margin <= tally.window.alpha
    }
}
