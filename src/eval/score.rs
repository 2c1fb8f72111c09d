//! A score that knows mates and tablebase wins.

use std::ops::{Add, Neg, Sub};

/// The furthest that a search goes from its root, in plies.
pub const MAX_PLY: usize = 128;

/// A position's worth to the side to move.
///
/// Ordinary scores are in the network's units. Above them lies a band of tablebase wins and above
/// that a band of mates; both count plies from the root, so that a nearer win is worth more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    /// A dead level position.
    pub const DRAW: Self = Self(0);
    /// Above every real score.
    pub const INFINITE: Self = Self(Self::MATE + 1);
    /// The largest score that is an opinion rather than a proof.
    pub const MAX_EVAL: Self = Self(Self::TABLEBASE_WIN - Self::BAND - 1);

    /// Room for a win found at the last ply, reached through a table entry made at the first.
    const BAND: i32 = 4 * MAX_PLY as i32;
    const MATE: i32 = 32_000;
    const TABLEBASE_WIN: i32 = Self::MATE - Self::BAND - 1;

    /// An evaluation, kept clear of the proven wins and losses.
    pub fn from_eval(eval: i32) -> Self {
        Self(eval.clamp(-Self::MAX_EVAL.0, Self::MAX_EVAL.0))
    }

    /// The side to move gives mate `ply` plies from the root.
    pub const fn mate_at(ply: usize) -> Self {
        Self(Self::MATE - ply as i32)
    }

    /// The side to move is mated `ply` plies from the root.
    pub const fn mated_at(ply: usize) -> Self {
        Self(ply as i32 - Self::MATE)
    }

    /// The side to move reaches a tablebase win `ply` plies from the root.
    pub const fn tablebase_win_at(ply: usize) -> Self {
        Self(Self::TABLEBASE_WIN - ply as i32)
    }

    /// Whether this is a mate or a tablebase win for the side to move.
    pub const fn is_win(self) -> bool {
        self.0 > Self::MAX_EVAL.0
    }

    /// Whether this is a mate or a tablebase win for the other side.
    pub const fn is_loss(self) -> bool {
        self.0 < -Self::MAX_EVAL.0
    }

    /// Whether this is a proven win for either side.
    pub const fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The plies to mate, whichever side gives it.
    pub fn mate_plies(self) -> Option<usize> {
        let plies = Self::MATE - self.0.abs();
        (0..=Self::BAND).contains(&plies).then_some(plies as usize)
    }

    /// The moves to mate as UCI counts them: negative, or zero, when the side to move is mated.
    pub fn mate_moves(self) -> Option<i32> {
        let moves = self.mate_plies()?.div_ceil(2) as i32;
        Some(moves * self.0.signum())
    }

    /// The plies to a tablebase win, whichever side has it.
    pub fn tablebase_plies(self) -> Option<usize> {
        let plies = Self::TABLEBASE_WIN - self.0.abs();
        (0..=Self::BAND).contains(&plies).then_some(plies as usize)
    }

    /// Counts a win's distance from the node at `ply` instead of from the root.
    pub fn seen_from_node(self, ply: usize) -> Self {
        if self.is_decisive() { self + self.0.signum() * ply as i32 } else { self }
    }

    /// The inverse of [`Self::seen_from_node`]. A win too far off to count becomes an opinion.
    pub fn seen_from_root(self, ply: usize) -> Self {
        if !self.is_decisive() {
            return self;
        }
        let shifted = self - self.0.signum() * ply as i32;
        if shifted.mate_plies().is_some() == self.mate_plies().is_some() {
            shifted
        } else {
            Self::from_eval(shifted.0)
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

/// The difference of two scores is a margin.
impl Sub for Score {
    type Output = i32;

    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_count_in_moves() {
        assert_eq!(Score::mate_at(1).mate_moves(), Some(1));
        assert_eq!(Score::mate_at(5).mate_moves(), Some(3));
        assert_eq!(Score::mated_at(0).mate_moves(), Some(0));
        assert_eq!(Score::mated_at(4).mate_moves(), Some(-2));
        assert_eq!(Score::tablebase_win_at(0).mate_moves(), None);
        assert_eq!(Score::INFINITE.mate_moves(), None);
    }

    #[test]
    fn the_bands_are_ordered() {
        assert!(Score::mate_at(MAX_PLY) > Score::tablebase_win_at(0));
        assert!(Score::tablebase_win_at(MAX_PLY) > Score::from_eval(i32::MAX));
        assert!(!Score::from_eval(i32::MIN).is_decisive());
        assert_eq!((-Score::tablebase_win_at(7)).tablebase_plies(), Some(7));
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_node() {
        let stored = Score::mate_at(9).seen_from_node(4);
        assert_eq!(stored.seen_from_root(2), Score::mate_at(7));
        let stored = Score::mated_at(8).seen_from_node(4);
        assert_eq!(stored.seen_from_root(6), Score::mated_at(10));
        assert_eq!(Score(35).seen_from_node(4), Score(35));
    }

    #[test]
    fn a_distant_mate_never_becomes_a_tablebase_win() {
        let distant = Score::mate_at(Score::BAND as usize);
        assert_eq!(distant.seen_from_root(3), Score::MAX_EVAL);
    }
}
