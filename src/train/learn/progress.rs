//! What a run has done so far.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::sprt::Pentanomial;
use super::window::Window;

/// The counts of a run's finished rounds.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub rounds: u64,
    pub positions: u64,
    /// The optimiser's updates in all, and since the network last changed its shape.
    pub updates: usize,
    pub updates_in_shape: usize,
    pub window: Window,
    pub cpu_time: CpuTime,
    /// The test that is under way, or that starts in the next round.
    pub trial: Trial,
    pub promotions: Vec<Trial>,
}

/// The processor time that each part of the loop has had.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct CpuTime {
    pub self_play: Duration,
    pub training: Duration,
    pub matches: Duration,
}

/// A candidate's match against the best network.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Trial {
    /// The round whose network the candidate is.
    pub round: u64,
    pub results: Pentanomial,
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the network of round {}, {}", self.round, self.results)
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rounds, positions, window, cpu_time, .. } = self;
        writeln!(
            f,
            "{rounds} rounds, {positions} positions, {} rounds in the window",
            window.len()
        )?;
        let [self_play, training, matches] =
            [cpu_time.self_play, cpu_time.training, cpu_time.matches]
                .map(|time| time.as_secs_f64() / 3600.0);
        writeln!(
            f,
            "core-hours: {self_play:.2} self-play, {training:.2} training, {matches:.2} matches"
        )?;
        for promotion in &self.promotions {
            writeln!(f, "promoted: {promotion}")?;
        }
        if self.trial.results != Pentanomial::default() {
            writeln!(f, "on trial: {}", self.trial)?;
        }
        Ok(())
    }
}
