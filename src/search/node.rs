//! The search of one node below the root: principal variation search, as a page of named steps.
//!
//! The steps themselves are in `repetition`, `pruning`, `move_loop`, `reduction` and `learning`.

use std::sync::atomic::Ordering::Relaxed;

use shakmaty::{Move, Position, Role};

use super::exchange::gains_with_coverage;
use super::packed_move::PackedMove;
use super::params::iir_min_depth;
use super::sharpness::is_sharp;
use super::table::Entry;
use super::window::{NodeKind, Window};
use super::worker::{Searched, Worker};
use super::{Bound, Depth};
use crate::board::{Coverage, FIFTY_MOVES, KeyedPosition};
use crate::score::{MAX_PLY, Score};
use crate::tablebase::Verdict;

/// From this half-move count on, a stored score may have overlooked the fifty-move rule.
const TABLE_TRUST_HALFMOVES: u32 = FIFTY_MOVES - 10;
/// How much deeper than asked a tablebase's answer counts in the table.
const TABLEBASE_DEPTH_BONUS: Depth = 6;

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub position: &'a KeyedPosition,
    pub coverage: &'a Coverage,
    pub kind: NodeKind,
    pub window: Window,
    pub depth: Depth,
    pub in_check: bool,
    pub entry: Option<Entry>,
    pub table_move: Option<Move>,
    /// Whether this position is, or has been, on a principal variation.
    pub was_pv: bool,
    /// The evaluation as the table keeps it. Meaningless in check.
    pub raw_eval: Score,
    /// The corrected evaluation. Meaningless in check.
    pub eval: Score,
    /// How far the evaluation was corrected. The further, the less it is to be trusted.
    pub doubt: i32,
    /// Whether the evaluation is better than on this side's last turn.
    pub improving: bool,
    /// Whether a mate may be near, so that little is pruned.
    pub sharp: bool,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Option<Move>,
}

impl Node<'_> {
    /// The evaluation, or the table's score where that is known to be nearer the truth.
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
    pub fn gains_at_least(&self, mv: Move, threshold: i32) -> bool {
        gains_with_coverage(self.position, self.coverage, mv, threshold)
    }

    /// A table entry for this node.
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
        let window = window.within_mate_distance(self.path.ply());
        if window.is_empty() {
            return Ok(window.alpha);
        }

        if self.can_escape_by_repetition(position, window) {
            return Ok(Score::DRAW);
        }

        // Few nodes can do without this work, and doing it now hides the wait for the table.
        self.evaluator.prepare(position);
        let entry = self.probe(position);
        if let Some(score) = table_cutoff(position, entry, kind, window, depth) {
            return Ok(score);
        }
        let coverage = Coverage::new(position.board());
        let mut node = self.survey(position, &coverage, entry, kind, window, depth);
        if let Some(score) = self.probe_tablebase(&node) {
            return Ok(score);
        }
        self.learn_from_eval();
        node.depth += self.hindsight(&node);
        if let Some(score) = self.prune_by_eval(&node)? {
            return Ok(score);
        }

        node.table_move = entry.and_then(|entry| entry.mv.to_legal(position));
        if let Some(score) = self.probcut(&node)? {
            return Ok(score);
        }
        // Without a move from the table the ordering is poor. A cheaper search will supply one.
        if node.table_move.is_none() && kind != NodeKind::All && depth >= iir_min_depth() {
            node.depth = (node.depth - 1).max(1);
        }
        self.search_moves(&node)
    }

    /// The score of a node that is drawn by rule or too deep to go on from.
    #[inline]
    pub fn terminal_score(&mut self, position: &KeyedPosition) -> Option<Score> {
        if self.is_draw(position) {
            return Some(Score::DRAW);
        }
        (self.path.ply() >= MAX_PLY - 1)
            .then(|| self.raw_eval(position, &Coverage::new(position.board())))
    }

    /// Evaluates the current node, unless it is in check, and gathers what is known of it.
    #[inline(always)]
    pub fn survey<'p>(
        &mut self,
        position: &'p KeyedPosition,
        coverage: &'p Coverage,
        entry: Option<Entry>,
        kind: NodeKind,
        window: Window,
        depth: Depth,
    ) -> Node<'p> {
        let in_check = coverage[!position.turn()].once.intersects(position.our(Role::King));
        let was_pv = kind == NodeKind::Pv || entry.is_some_and(|entry| entry.was_pv);
        let (mut raw_eval, mut eval, mut doubt) = (Score::DRAW, Score::DRAW, 0);
        if !in_check {
            raw_eval = match entry {
                Some(entry) => entry.eval,
                None => self.first_eval(position, coverage, was_pv),
            };
            (eval, doubt) = self.corrected_eval(position, raw_eval);
        }
        self.path.frame().eval = (!in_check).then_some(eval);
        let sharp = depth > 0 && is_sharp(position.board(), coverage, window);
        let improving = depth > 0 && !in_check && self.path.is_improving(eval);
        Node {
            position,
            coverage,
            kind,
            window,
            depth,
            in_check,
            entry,
            table_move: None,
            was_pv,
            raw_eval,
            eval,
            doubt,
            improving,
            sharp,
            excluded: None,
        }
    }

    /// Evaluates a position that the table lacks, and keeps the result there for the next visit.
    #[inline]
    fn first_eval(&mut self, position: &KeyedPosition, coverage: &Coverage, was_pv: bool) -> Score {
        let eval = self.raw_eval(position, coverage);
        let entry =
            Entry { mv: PackedMove::NONE, score: eval, bound: None, eval, depth: 0, was_pv };
        self.table.store(position.key(), self.path.ply(), entry);
        eval
    }

    #[inline]
    fn probe_tablebase(&mut self, node: &Node) -> Option<Score> {
        let verdict = self.job.tablebase.as_ref()?.probe(node.position, node.depth)?;
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        let ply = self.path.ply();
        let (score, bound) = match verdict {
            Verdict::Win => (Score::tablebase_win_at(ply), Bound::Lower),
            Verdict::Draw => (Score::DRAW, Bound::Exact),
            Verdict::Loss if node.position.is_checkmate() => (Score::mated_at(ply), Bound::Exact),
            Verdict::Loss => (-Score::tablebase_win_at(ply), Bound::Upper),
        };
        let entry = Entry {
            depth: node.depth + TABLEBASE_DEPTH_BONUS,
            ..node.to_entry(score, bound, None)
        };
        self.table.store(node.position.key(), ply, entry);
        Some(score)
    }
}

/// Whether a stored score may settle a node. A PV node is always searched, to keep its line whole.
#[inline]
pub fn may_trust_table(position: &KeyedPosition, kind: NodeKind) -> bool {
    kind != NodeKind::Pv && position.halfmoves() < TABLE_TRUST_HALFMOVES
}

/// The table's score, if it settles this node.
#[inline]
pub fn table_cutoff(
    position: &KeyedPosition,
    entry: Option<Entry>,
    kind: NodeKind,
    window: Window,
    depth: Depth,
) -> Option<Score> {
    let entry = entry?;
    let trusted = entry.depth >= depth && may_trust_table(position, kind);
    (trusted && (entry.proves_at_least(window.beta) || entry.proves_at_most(window.alpha)))
        .then_some(entry.score)
}
