//! The search of one node below the root: principal variation search, as a page of named steps.
//!
//! The steps themselves are in `selection`, `move_loop` and `update`.

use shakmaty::{Move, Position, Role};

use super::ordering::see::see_given_attacks;
use super::packed_move::PackedMove;
use super::params::{iir_min_depth, tt_doubt_max_depth};
use super::selection::sharpness::is_sharp;
use super::tt::Entry;
use super::window::{NodeKind, Window};
use super::worker::{Searched, Worker};
use super::{Bound, Depth};
use crate::chess::{AttackMaps, FIFTY_MOVES, KeyedPosition};
use crate::eval::{MAX_PLY, Score};

/// From this half-move count on, a stored score may have overlooked the fifty-move rule.
const TT_TRUST_HALFMOVES: u32 = FIFTY_MOVES - 10;

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub position: &'a KeyedPosition,
    pub attack_maps: &'a AttackMaps,
    pub kind: NodeKind,
    pub window: Window,
    pub depth: Depth,
    pub in_check: bool,
    pub entry: Option<Entry>,
    pub tt_move: Option<Move>,
    /// Whether this position is, or has been, on a principal variation.
    pub was_pv: bool,
    /// The evaluation as the TT keeps it. Meaningless in check.
    pub raw_eval: Score,
    /// The corrected evaluation. Meaningless in check.
    pub eval: Score,
    /// How far the evaluation was corrected. The further, the less it is to be trusted.
    pub correction: i32,
    /// Whether the evaluation is better than on this side's last turn.
    pub improving: bool,
    /// Whether a mate may be near, so that little is pruned.
    pub sharp: bool,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Option<Move>,
}

impl Node<'_> {
    /// The evaluation, or the TT score where that is known to be nearer the truth.
    #[inline]
    pub fn estimate(&self) -> Score {
        match self.entry {
            Some(entry)
                if !entry.score.is_decisive()
                    && (entry.proves_at_least(self.eval) || entry.proves_at_most(self.eval)) =>
            {
                entry.score
            }
            _ => self.eval,
        }
    }

    /// Whether the exchange that starts with `mv` gains at least `threshold`.
    #[inline]
    pub fn see_at_least(&self, mv: Move, threshold: i32) -> bool {
        see_given_attacks(self.position, self.attack_maps, mv, threshold)
    }

    /// A TT entry for this node.
    #[inline]
    pub fn to_entry(self, score: Score, bound: Bound, mv: Option<Move>) -> Entry {
        Entry {
            mv: mv.map_or(PackedMove::NONE, PackedMove::new),
            score,
            bound: Some(bound),
            eval: self.raw_eval,
            depth: self.depth,
            was_pv: self.was_pv,
        }
    }
}

impl Worker<'_> {
    /// The score of the current node. Outside the window it is only a bound.
    pub fn search(
        &mut self,
        position: &KeyedPosition,
        kind: NodeKind,
        window: Window,
        depth: Depth,
    ) -> Searched {
        if depth <= 0 {
            return self.quiesce(position, kind, window);
        }
        self.check_limits()?;
        if let Some(score) = self.terminal_score(position) {
            return Ok(score);
        }
        let window = window.within_mate_distance(self.stack.ply());
        if window.is_empty() {
            return Ok(window.alpha);
        }

        if self.has_upcoming_repetition_cutoff(position, window) {
            return Ok(self.draw_score());
        }

        // Few nodes can do without this work, and doing it now hides the wait for the TT.
        self.evaluator.prepare(position);
        let entry = self.probe(position);
        if let Some(score) = tt_cutoff(position, entry, kind, window, depth) {
            return Ok(score);
        }
        let attack_maps = AttackMaps::new(position.board());
        let mut node = self.evaluate_node(position, &attack_maps, entry, kind, window, depth);
        if let Some(score) = self.probe_tablebase(&node) {
            return Ok(score);
        }
        self.update_history_by_eval();
        node.depth += self.hindsight(&node);
        if let Some(score) = self.prune_by_eval(&node)? {
            return Ok(score);
        }

        node.tt_move = entry.and_then(|entry| entry.mv.to_legal(position));
        if let Some(score) = self.probcut(&node)? {
            return Ok(score);
        }
        // Without a move from the TT the ordering is poor. A cheaper search will supply one.
        if node.tt_move.is_none() && kind != NodeKind::All && depth >= iir_min_depth() {
            node.depth = (node.depth - 1).max(1);
        }
        self.search_moves(&node)
    }

    /// The score of a node that is drawn by rule or too deep to go on from.
    #[inline]
    pub fn terminal_score(&mut self, position: &KeyedPosition) -> Option<Score> {
        if self.is_draw(position) {
            return Some(self.draw_score());
        }
        (self.stack.ply() >= MAX_PLY - 1)
            .then(|| self.raw_eval(position, &AttackMaps::new(position.board())))
    }

    /// Evaluates the current node, unless it is in check, and gathers what is known of it.
    #[inline(always)]
    pub fn evaluate_node<'p>(
        &mut self,
        position: &'p KeyedPosition,
        attack_maps: &'p AttackMaps,
        entry: Option<Entry>,
        kind: NodeKind,
        window: Window,
        depth: Depth,
    ) -> Node<'p> {
        let in_check = attack_maps[!position.turn()].once.intersects(position.our(Role::King));
        let was_pv = kind == NodeKind::Pv || entry.is_some_and(|entry| entry.was_pv);
        let (mut raw_eval, mut eval, mut correction) = (Score::DRAW, Score::DRAW, 0);
        if !in_check {
            raw_eval = match entry {
                Some(entry) => entry.eval,
                None => self.first_eval(position, attack_maps, was_pv),
            };
            (eval, correction) = self.corrected_eval(position, attack_maps, raw_eval);
        }
        self.stack.frame().eval = (!in_check).then_some(eval);
        let sharp = depth > 0 && is_sharp(position.board(), attack_maps, window);
        let improving = depth > 0 && !in_check && self.stack.is_improving(eval);
        Node {
            position,
            attack_maps,
            kind,
            window,
            depth,
            in_check,
            entry,
            tt_move: None,
            was_pv,
            raw_eval,
            eval,
            correction,
            improving,
            sharp,
            excluded: None,
        }
    }

    /// Evaluates a position that the TT lacks, and keeps the result there for the next visit.
    #[inline]
    fn first_eval(
        &mut self,
        position: &KeyedPosition,
        attack_maps: &AttackMaps,
        was_pv: bool,
    ) -> Score {
        let eval = self.raw_eval(position, attack_maps);
        let entry =
            Entry { mv: PackedMove::NONE, score: eval, bound: None, eval, depth: 0, was_pv };
        self.tt.store(position.key(), self.stack.ply(), entry);
        eval
    }
}

/// Whether a stored score may settle a node. A PV node is always searched, to keep its line whole.
#[inline]
pub fn may_trust_tt(position: &KeyedPosition, kind: NodeKind) -> bool {
    kind != NodeKind::Pv && position.halfmoves() < TT_TRUST_HALFMOVES
}

/// The TT score, if it settles this node.
#[inline]
pub fn tt_cutoff(
    position: &KeyedPosition,
    entry: Option<Entry>,
    kind: NodeKind,
    window: Window,
    depth: Depth,
) -> Option<Score> {
    let entry = entry?;
    let (fails_high, fails_low) =
        (entry.proves_at_least(window.beta), entry.proves_at_most(window.alpha));
    // A shallow cutoff where none was expected is cheap to search again, and would change the line.
    if fails_high && kind == NodeKind::All && (1..=tt_doubt_max_depth()).contains(&depth) {
        return None;
    }
    // A mate stays a mate however deep the search, and to prove a long one again takes very long.
    let is_proof = || {
        entry.score.mate_plies().is_some()
            && if entry.score.is_win() { fails_high } else { fails_low }
    };
    ((fails_high || fails_low)
        && (entry.depth >= depth || is_proof())
        && may_trust_tt(position, kind))
    .then_some(entry.score)
}
