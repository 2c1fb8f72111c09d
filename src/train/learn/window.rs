//! The shards that are still trained on, and whose turn it is.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Shards by their rounds' numbers, the one that has waited longest first.
///
/// Taking them in turn trains on each about equally often, at even intervals.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Window(VecDeque<u64>);

impl Window {
    /// Drops the shards that `keep` refuses.
    pub fn retain(&mut self, keep: impl FnMut(&u64) -> bool) {
        self.0.retain(keep);
    }

    /// Adds the `new` shard, and returns the `count` others whose turn it is.
    pub fn advance(&mut self, new: u64, count: usize) -> Vec<u64> {
        let due = Vec::from_iter(self.0.drain(..count.min(self.0.len())));
        self.0.extend(&due);
        self.0.push_back(new);
        due
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// The oldest shard worth training on in a round. The first third of a run was played by networks
/// that it has left behind.
pub fn oldest_useful(round: u64) -> u64 {
    round / 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_full_window_each_shard_gets_its_passes_spread_over_its_stay() {
        let mut window = Window::default();
        let mut visits = vec![Vec::new(); 300];
        for round in 0..300 {
            window.retain(|&shard| shard + 40 >= round);
            for shard in window.advance(round, 3) {
                visits[shard as usize].push(round - shard);
            }
        }
        for ages in &visits[100..250] {
            assert!(ages.len() == 3 && ages[0] >= 10 && ages[2] >= 30, "{ages:?}");
        }
    }
}
