//! All that a run carries from one round to the next, apart from its games.

use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rand::Rng;

use super::progress::Progress;
use crate::eval::nnue::{Network, Shape, Weights};
use crate::train::nnue::{Model, Trainer};

pub struct State {
    pub trainer: Trainer,
    /// The moving average of the trainer's weights, which is what plays.
    pub average: Model,
    /// The network that was promoted last.
    pub best: Arc<Network>,
    /// The network on trial.
    pub candidate: Arc<Network>,
    pub progress: Progress,
}

impl State {
    /// A run that starts from `parent`.
    pub fn new(parent: &Weights, rng: &mut impl Rng) -> Result<Self> {
        let trainer = Trainer::new(parent.shape, Some(parent), rng);
        let best = Arc::new(Network::new(parent)?);
        let (average, candidate) = (trainer.model.clone(), Arc::clone(&best));
        Ok(Self { trainer, average, best, candidate, progress: Progress::default() })
    }

    /// Adds hidden units up to `width`, which leaves the evaluation as it is.
    pub fn widen(&mut self, width: usize, rng: &mut impl Rng) -> Result<()> {
        let old = self.average.shape;
        let (shape, least) = (Shape::new(width, old.buckets())?, old.width());
        ensure!(width >= least, "the run has width {least}, and can't be narrowed to {width}");
        if shape != old {
            self.trainer.widen(shape, rng);
            self.average.slabs.extend(&self.trainer.model.slabs[self.average.slabs.len()..]);
            self.average.shape = shape;
            self.progress.updates_in_shape = 0;
        }
        Ok(())
    }

    /// The average, as the engine plays it.
    pub fn latest(&self) -> Result<Arc<Network>> {
        let network = Network::new(&self.average.quantise());
        Ok(Arc::new(network.context("training diverged; lower --rate")?))
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}best: {}", self.progress, self.best.describe())
    }
}
