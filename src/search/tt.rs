//! The transposition table, which all threads share without locks.
//!
//! A block holds three entries of 64 bits and one word with their three 21-bit checks. A check mixes
//! the position's key with the entry itself, so an entry torn by a race reads as a miss.

use std::io;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::packed_move::PackedMove;
use super::{Bound, Depth};
use crate::eval::Score;
use crate::memory::{self, Block, Blocks};

/// The size of the table until another is asked for, in megabytes.
pub const DEFAULT_HASH_MB: usize = 16;

const MEGABYTE: usize = 1 << 20;
const SLOTS: usize = 3;
/// The word of a block that holds the checks.
const CHECKS: usize = SLOTS;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const AGE_MASK: u8 = 31;
/// How many plies of depth an entry is worth less for each search since it was stored.
const AGE_WEIGHT: Depth = 4;
/// How much shallower than a position's entry a new bound may be and still replace it.
const REPLACE_SLACK: Depth = 4;

/// A table could not be allocated.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate {megabytes} MB of hash: {cause}")]
pub struct AllocError {
    pub(super) megabytes: usize,
    pub(super) cause: io::Error,
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mv: PackedMove,
    /// Meaningless without a bound.
    pub score: Score,
    /// `None` when the score is not to be trusted.
    pub bound: Option<Bound>,
    /// The network's own output. Meaningless when the side to move is in check.
    pub eval: Score,
    pub depth: Depth,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the true score is at least `score`.
    pub fn proves_at_least(&self, score: Score) -> bool {
        matches!(self.bound, Some(Bound::Exact | Bound::Lower)) && self.score >= score
    }

    /// Whether the true score is at most `score`.
    pub fn proves_at_most(&self, score: Score) -> bool {
        matches!(self.bound, Some(Bound::Exact | Bound::Upper)) && self.score <= score
    }

    fn pack(self, age: u8) -> u64 {
        let bound = match self.bound {
            None => 0,
            Some(Bound::Exact) => 1,
            Some(Bound::Lower) => 2,
            Some(Bound::Upper) => 3,
        };
        // Depth is stored plus one, so that only an empty slot is all zeros.
        u64::from(self.mv.0)
            | u64::from(self.score.0 as u16) << 16
            | u64::from(self.eval.0 as u16) << 32
            | u64::from(self.depth.clamp(0, 254) as u8 + 1) << 48
            | bound << 56
            | u64::from(self.was_pv) << 58
            | u64::from(age) << 59
    }

    fn unpack(word: u64) -> Self {
        const BOUNDS: [Option<Bound>; 4] =
            [None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)];
        Self {
            mv: PackedMove(word as u16),
            score: Score(i32::from((word >> 16) as i16)),
            eval: Score(i32::from((word >> 32) as i16)),
            depth: Depth::from((word >> 48) as u8) - 1,
            bound: BOUNDS[(word >> 56) as usize & 3],
            was_pv: word >> 58 & 1 == 1,
        }
    }
}

fn age_of(word: u64) -> u8 {
    (word >> 59) as u8
}

fn check(key: u64, word: u64) -> u64 {
    (key ^ word ^ word >> CHECK_BITS ^ word >> (2 * CHECK_BITS)) & CHECK_MASK
}

/// The slot that holds this key, and its contents.
#[inline]
fn find(block: &Block, key: u64) -> Option<(usize, u64)> {
    let checks = block.0[CHECKS].load(Relaxed);
    (0..SLOTS).map(|slot| (slot, block.0[slot].load(Relaxed))).find(|&(slot, word)| {
        checks >> (slot * CHECK_BITS) & CHECK_MASK == check(key, word) && word != 0
    })
}

/// The transposition table.
pub struct TranspositionTable {
    blocks: Blocks,
    age: AtomicU8,
}

impl TranspositionTable {
    /// An empty table, whose pages the system supplies on the first [`Self::clear`].
    ///
    /// The memory of the table that it replaces counts as free.
    pub fn new(megabytes: usize, replaces: Option<&Self>) -> Result<Self, AllocError> {
        let bytes = megabytes.max(1).saturating_mul(MEGABYTE);
        let freed = replaces.map_or(0, |old| size_of_val(&*old.blocks));
        let blocks = match memory::available_bytes().map(|free| free + freed) {
            Some(free) if free < bytes => {
                Err(io::Error::other(format!("only {} MB of memory is free", free / MEGABYTE)))
            }
            _ => Blocks::new(bytes),
        };
        let blocks = blocks.map_err(|cause| AllocError { megabytes, cause })?;
        Ok(Self { blocks, age: AtomicU8::new(0) })
    }

    /// Empties one of `shares` equal parts of the table.
    pub fn clear(&self, share: usize, shares: usize) {
        let part = self.blocks.chunks(self.blocks.len().div_ceil(shares)).nth(share);
        for word in part.unwrap_or_default().iter().flat_map(|block| &block.0) {
            word.store(0, Relaxed);
        }
        self.age.store(0, Relaxed);
    }

    /// Marks what is stored so far as one search older.
    pub fn start_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) & AGE_MASK, Relaxed);
    }

    /// The thousandths of the table that the current search has written, from a sample.
    pub fn hashfull(&self) -> u32 {
        let age = self.age.load(Relaxed);
        let sample = self.blocks.iter().flat_map(|block| &block.0[..SLOTS]).take(1000);
        sample
            .map(|word| word.load(Relaxed))
            .filter(|&word| word != 0 && age_of(word) == age)
            .count() as u32
    }

    #[inline]
    fn block(&self, key: u64) -> &Block {
        // The key's high bits choose the block, and its low bits make the check.
        &self.blocks[((u128::from(key) * self.blocks.len() as u128) >> 64) as usize]
    }

    /// Starts to load a position's block into the cache.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        memory::prefetch(self.block(key));
    }

    /// Looks up the position at `ply`.
    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = Entry::unpack(find(self.block(key), key)?.1);
        Some(Entry { score: entry.score.seen_from_root(ply), ..entry })
    }

    /// Stores the position at `ply`, unless much more is known of it already.
    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let (block, age) = (self.block(key), self.age.load(Relaxed));
        entry.score = entry.score.seen_from_node(ply);
        let slot = if let Some((slot, word)) = find(block, key) {
            let old = Entry::unpack(word);
            if entry.mv == PackedMove::NONE {
                entry.mv = old.mv;
            }
            let much_shallower = entry.depth + REPLACE_SLACK <= old.depth;
            if much_shallower && entry.bound != Some(Bound::Exact) && age_of(word) == age {
                entry = Entry { mv: entry.mv, ..old };
            }
            slot
        } else {
            least_valuable_slot(block, age)
        };
        let (word, shift) = (entry.pack(age), slot * CHECK_BITS);
        let other_checks = block.0[CHECKS].load(Relaxed) & !(CHECK_MASK << shift);
        block.0[slot].store(word, Relaxed);
        block.0[CHECKS].store(other_checks | check(key, word) << shift, Relaxed);
    }
}

fn least_valuable_slot(block: &Block, age: u8) -> usize {
    let worth = |&slot: &usize| match block.0[slot].load(Relaxed) {
        0 => Depth::MIN,
        word => {
            Entry::unpack(word).depth
                - AGE_WEIGHT * Depth::from(age.wrapping_sub(age_of(word)) & AGE_MASK)
        }
    };
    (0..SLOTS).min_by_key(worth).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: Depth) -> Entry {
        Entry {
            mv: PackedMove(777),
            score: Score(-123),
            bound: Some(Bound::Lower),
            eval: Score(-45),
            depth,
            was_pv: true,
        }
    }

    #[test]
    fn an_entry_comes_back_until_the_table_is_cleared() {
        let tt = TranspositionTable::new(1, None).unwrap();
        tt.store(u64::MAX, 3, entry(9));
        assert_eq!(tt.probe(u64::MAX, 5), Some(entry(9)));
        assert_eq!(tt.probe(u64::MAX - 1, 5), None);
        (0..7).for_each(|share| tt.clear(share, 7));
        assert_eq!(tt.probe(u64::MAX, 5), None);
    }

    #[test]
    fn a_full_block_gives_up_its_shallowest_or_oldest_entry() {
        let tt = TranspositionTable::new(1, None).unwrap();
        let held = || (1..=5).filter(|&key| tt.probe(key, 0).is_some()).collect::<Vec<_>>();
        tt.store(1, 0, entry(9));
        tt.start_search();
        for (key, depth) in [(2, 2), (3, 7), (4, 6)] {
            tt.store(key, 0, entry(depth));
        }
        assert_eq!(held(), [1, 3, 4]);
        tt.store(5, 0, entry(1));
        assert_eq!(held(), [3, 4, 5]);
    }

    #[test]
    fn a_torn_entry_is_a_miss() {
        let tt = TranspositionTable::new(1, None).unwrap();
        tt.store(1, 0, entry(9));
        tt.blocks[0].0[0].store(entry(3).pack(0), Relaxed);
        assert_eq!(tt.probe(1, 0), None);
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        let error = TranspositionTable::new(1 << 30, None).err().unwrap();
        assert!(error.to_string().starts_with("cannot allocate 1073741824 MB"));
    }
}
