//! The range of scores that matter at a node, and what is expected of the node.

use std::ops::Neg;

use super::{Bound, Depth};
use crate::eval::Score;

/// What a node is expected to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// Score inside its window.
    Pv,
    /// Find a move that reaches beta.
    Cut,
    /// Find no move that beats alpha.
    All,
}

impl NodeKind {
    /// The kind of a child that is searched with a null window.
    #[inline]
    pub fn scout_child(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// Scores strictly between `alpha` and `beta` are wanted exactly.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Every score.
    pub const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The null window that asks whether the score beats `alpha`.
    #[inline]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The null window that asks whether the score reaches `beta`.
    #[inline]
    pub fn reaching(beta: Score) -> Self {
        Self::above(beta - 1)
    }

    /// The scores within `width` of `centre`.
    pub fn around(centre: Score, width: i32) -> Self {
        Self {
            alpha: (centre - width).max(Self::FULL.alpha),
            beta: (centre + width).min(Self::FULL.beta),
        }
    }

    /// Leaves out the mates that are too near to be possible at `ply`.
    #[inline]
    pub fn within_mate_distance(self, ply: usize) -> Self {
        Self {
            alpha: self.alpha.max(Score::mated_at(ply)),
            beta: self.beta.min(Score::mate_at(ply + 1)),
        }
    }

    /// Whether alpha has reached beta, so that nothing is left to find out.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.alpha >= self.beta
    }

    /// Two thirds of the way from beta to an evaluation that beats it, since no search stands behind that.
    #[inline]
    pub fn tempered(self, eval: Score) -> Score {
        if self.beta.is_decisive() { eval } else { self.beta + (eval - self.beta) * 2 / 3 }
    }

    /// Pulls a score that beats beta back towards it, the more the shallower its search was.
    #[inline]
    pub fn tempered_by_depth(self, score: Score, depth: Depth) -> Score {
        if score <= self.beta || score.is_decisive() || self.beta.is_decisive() {
            return score;
        }
        score - (score - self.beta) / (depth + 1)
    }

    /// What a search with this window has shown by returning `score`.
    #[inline]
    pub fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

/// The same window as the other side sees it.
impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tempering_by_depth_keeps_the_bound_and_leaves_mates_alone() {
        let window = Window::reaching(Score(100));
        assert_eq!(window.tempered_by_depth(Score(300), 1), Score(200));
        assert_eq!(window.tempered_by_depth(Score(300), 9), Score(280));
        for score in [Score(-50), Score(100), Score(101), Score::mate_at(5)] {
            assert_eq!(window.tempered_by_depth(score, 1), score);
        }
    }
}
