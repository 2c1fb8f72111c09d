//! Counts the leaves of the tree of legal moves.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{io, thread};

use crate::chess::after;
use indicatif::ProgressBar;

use shakmaty::{Chess, Move, Position};

/// The greatest depth to ask for. No count this deep would ever end, and the stack holds it.
pub const MAX_DEPTH: u32 = 64;

/// A tree this shallow is counted too quickly to need stopping.
const UNSTOPPABLE_DEPTH: u32 = 3;

/// The leaves under each legal move, or `None` if `stop` was set first. Depth 0 has no moves.
pub fn divide(position: &Chess, depth: u32, stop: &AtomicBool) -> Option<Vec<(Move, u64)>> {
    let Some(rest) = depth.checked_sub(1) else { return Some(Vec::new()) };
    let count = |mv| Some((mv, leaves(&after(position, mv), rest, stop)?));
    position.legal_moves().into_iter().map(count).collect()
}

/// The same as [`divide`], on threads that each take the next move until none is left.
pub fn divide_in_parallel(
    position: &Chess,
    depth: u32,
    threads: usize,
    progress: &ProgressBar,
) -> io::Result<Vec<(Move, u64)>> {
    let Some(rest) = depth.checked_sub(1) else { return Ok(Vec::new()) };
    let moves = position.legal_moves();
    progress.set_length(moves.len() as u64);
    let next = AtomicUsize::new(0);
    let work = || {
        let mut counts = Vec::new();
        while let Some(&mv) = moves.get(next.fetch_add(1, Ordering::Relaxed)) {
            counts.push((mv, shakmaty::perft(&after(position, mv), rest)));
            progress.inc(1);
        }
        counts
    };
    thread::scope(|scope| {
        let helpers = (1..threads.min(moves.len()))
            .map(|_| thread::Builder::new().spawn_scoped(scope, work))
            .collect::<io::Result<Vec<_>>>()?;
        let mut counts = work();
        for helper in helpers {
            counts.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        Ok(counts)
    })
}

/// The leaves in all, given those under each move. At depth 0 the position is its own leaf.
pub fn total(counts: &[(Move, u64)], depth: u32) -> u64 {
    if depth == 0 { 1 } else { counts.iter().map(|&(_, leaves)| leaves).sum() }
}

fn leaves(position: &Chess, depth: u32, stop: &AtomicBool) -> Option<u64> {
    if depth <= UNSTOPPABLE_DEPTH {
        // It counts the last ply in bulk, as the length of a move list.
        return Some(shakmaty::perft(position, depth));
    }
    if stop.load(Ordering::Relaxed) {
        return None;
    }
    position.legal_moves().into_iter().map(|mv| leaves(&after(position, mv), depth - 1, stop)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_of_dividing_give_the_known_counts() {
        for (depth, expected) in [(0, 1), (1, 20), (2, 400), (5, 4_865_609)] {
            let alone = divide(&Chess::new(), depth, &AtomicBool::new(false)).unwrap();
            let shared = divide_in_parallel(&Chess::new(), depth, 3, &ProgressBar::hidden());
            assert_eq!(total(&alone, depth), expected);
            assert_eq!(total(shared.as_ref().unwrap(), depth), expected);
            assert!(shared.unwrap().iter().all(|count| alone.contains(count)));
        }
    }

    #[test]
    fn a_stopped_count_has_no_result() {
        assert_eq!(divide(&Chess::new(), MAX_DEPTH, &AtomicBool::new(true)), None);
    }
}
