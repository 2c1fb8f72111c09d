//! The search past the horizon, which plays out captures until the position is quiet.

use shakmaty::{Move, Position, Square};

use super::node::{Node, tt_cutoff};
use super::ordering::history::PieceTo;
use super::ordering::picker::{MovePicker, is_noisy};
use super::params::*;
use super::update::Tally;
use super::window::{NodeKind, Window};
use super::worker::{Searched, Worker};
use crate::chess::{AttackMaps, KeyedPosition};
use crate::eval::Score;

impl Worker<'_> {
    /// The score of the current node, where the side to move may stand pat unless it is in check.
    pub fn quiesce(
        &mut self,
        position: &KeyedPosition,
        kind: NodeKind,
        window: Window,
    ) -> Searched {
        self.check_limits()?;
        if let Some(score) = self.terminal_score(position) {
            return Ok(score);
        }
        // Stalemate is too costly to test everywhere, but a bare king is its usual victim.
        if !position.us().more_than_one() && position.is_stalemate() {
            return Ok(self.draw_score());
        }
        // The TT usually misses here, so doing this first hides the wait for its memory.
        self.evaluator.prepare(position);
        let attack_maps = AttackMaps::new(position.board());
        let entry = self.probe(position);
        if let Some(score) = tt_cutoff(position, entry, kind, window, 0) {
            return Ok(score);
        }
        let node = self.evaluate_node(position, &attack_maps, entry, kind, window, 0);
        let stand_pat =
            if node.in_check { Score::mated_at(self.stack.ply()) } else { node.estimate() };
        if stand_pat >= window.beta {
            return Ok(window.tempered(stand_pat));
        }
        self.search_captures(&node, stand_pat)
    }

    /// Searches the captures, or in check the evasions, that might beat `stand_pat`.
    fn search_captures(&mut self, node: &Node, stand_pat: Score) -> Searched {
        let position = node.position;
        let tt_move = node.entry.and_then(|entry| entry.mv.to_legal(position));
        let mut picker = if node.in_check {
            MovePicker::all(tt_move, None, self.history_context(position, node.attack_maps))
        } else {
            MovePicker::noisy(tt_move, qs_min_exchange())
        };
        let mut tally =
            Tally::new(Window { alpha: node.window.alpha.max(stand_pat), ..node.window });
        tally.best_score = stand_pat;

        let last_target = self.stack.last_move().map(PieceTo::to);
        while let Some(mv) = picker.next(position, node.attack_maps, self.history) {
            if !tally.best_score.is_loss() && is_futile(node, mv, &tally, last_target) {
                continue;
            }
            tally.seen += 1;
            let child = self.make(position, mv);
            let score = -self.quiesce(&child, node.kind, -tally.window)?;
            self.unmake();

            self.record(node, &mut tally, mv, score);
            if tally.window.is_empty() {
                break;
            }
            if !tally.best_score.is_loss() {
                picker.skip_quiets();
            }
        }

        // Most moves were never tried, so the score is stored as a bound even inside the window.
        let bound = Window::reaching(node.window.beta).bound(tally.best_score);
        self.tt.store(
            position.key(),
            self.stack.ply(),
            node.to_entry(tally.best_score, bound, tally.best_move),
        );
        Ok(tally.best_score)
    }
}

/// Whether a move cannot be expected to raise alpha. The last move went to `last_target`.
#[inline]
fn is_futile(node: &Node, mv: Move, tally: &Tally, last_target: Option<Square>) -> bool {
    if node.in_check {
        return !is_noisy(mv) || !node.see_at_least(mv, qs_min_exchange());
    }
    if Some(mv.to()) == last_target {
        return false;
    }
    (tally.seen >= qs_max_moves() as usize && !mv.is_promotion())
        || (node.eval + qs_futility_margin() <= tally.window.alpha && !node.see_at_least(mv, 1))
}
