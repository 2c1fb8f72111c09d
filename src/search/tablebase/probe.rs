//! Scores a node below the root by the tables.

use std::sync::atomic::Ordering::Relaxed;

use shakmaty::{Chess, Color, Position, Role};

use super::source::Verdict;
use crate::eval::{Score, piece_value};
use crate::search::node::Node;
use crate::search::tt::Entry;
use crate::search::worker::Worker;
use crate::search::{Bound, Depth};

/// How much deeper than asked a tablebase's answer counts in the TT.
const DEPTH_BONUS: Depth = 6;
/// A table win that costs material scores like a position that is all but sure to be won. So the
/// material is kept where that looks better still, and given up where it does not.
const WIN_BY_GIFT: Score = Score(1000);
/// After this many half-moves without progress, any table win will do.
const PATIENT_HALFMOVES: u32 = 40;

impl Worker<'_> {
    /// The score of a node that the tables hold.
    #[inline]
    pub fn probe_tablebase(&mut self, node: &Node) -> Option<Score> {
        let verdict = self.job.tablebase.as_ref()?.probe(node.position, node.depth)?;
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        let (score, bound) = self.verdict_score(node.position, verdict);
        let entry = Entry { depth: node.depth + DEPTH_BONUS, ..node.to_entry(score, bound, None) };
        self.tt.store(node.position.key(), self.stack.ply(), entry);
        Some(score)
    }

    fn verdict_score(&self, position: &Chess, verdict: Verdict) -> (Score, Bound) {
        let (ply, us) = (self.stack.ply(), position.turn());
        match verdict {
            Verdict::Draw => (self.draw_score(), Bound::Exact),
            Verdict::Win if self.wins_by_gift(us, position) => (WIN_BY_GIFT, Bound::Exact),
            Verdict::Win => (Score::tablebase_win_at(ply), Bound::Lower),
            Verdict::Loss if position.is_checkmate() => (Score::mated_at(ply), Bound::Exact),
            Verdict::Loss if self.wins_by_gift(!us, position) => (-WIN_BY_GIFT, Bound::Exact),
            Verdict::Loss => (-Score::tablebase_win_at(ply), Bound::Upper),
        }
    }

    /// Whether `winner` was more than a pawn up at the root, and has paid more than one to get here.
    fn wins_by_gift(&self, winner: Color, position: &Chess) -> bool {
        let (lead, pawn) = (self.job.material_lead, piece_value(Role::Pawn));
        self.job.root.halfmoves() < PATIENT_HALFMOVES
            && lead.for_side(winner) > pawn
            && lead.is_given_away(winner, position, pawn)
    }
}
