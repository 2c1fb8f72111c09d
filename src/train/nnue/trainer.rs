//! Shares each batch among the threads, and applies what they find.

use rand::Rng;
use rayon::prelude::*;

use super::example::Example;
use super::factoriser::{self, Part};
use super::loss::Objective;
use super::model::{FIRST_OUTPUT, Model};
use super::optimiser::{Moments, Optimiser, Update, randomise};
use super::pass::Pass;
use super::row::Row;
use crate::eval::nnue::{Shape, Weights};

/// A model in training. It uses the current rayon pool, and for a given number of threads its
/// sums are always made in the same order.
pub struct Trainer {
    pub model: Model,
    parts: Vec<Part>,
    /// One for each slab.
    optimisers: Vec<Optimiser>,
    /// Each thread's memory, and its share of the gradient.
    workers: Vec<(Pass, Model)>,
}

impl Trainer {
    /// Starts from `parent`, which must be no wider than `shape`, or else from random weights.
    pub fn new(shape: Shape, parent: Option<&Weights>, rng: &mut impl Rng) -> Self {
        let parts = factoriser::parts();
        let mut model = Model::zeroed(shape);
        model.slabs.iter_mut().for_each(|slab| randomise(slab, &parts, rng));
        if let Some(parent) = parent {
            model.inherit(parent);
        }
        let optimisers = model.slabs.iter().map(|slab| Optimiser::new(&parts, slab)).collect();
        Self { model, parts, optimisers, workers: Vec::new() }
    }

    /// The whole state of training: slab by slab, each part's value and moments.
    pub fn state(&self) -> Vec<Moments> {
        self.optimisers.iter().flat_map(|optimiser| optimiser.0.iter().copied()).collect()
    }

    /// Goes on from a [`Self::state`], if that has the size for `shape`.
    pub fn resume(shape: Shape, state: &[Moments]) -> Option<Self> {
        let (parts, mut model) = (factoriser::parts(), Model::zeroed(shape));
        if state.len() != parts.len() * model.slabs.len() {
            return None;
        }
        let optimisers =
            Vec::from_iter(state.chunks(parts.len()).map(|slab| Optimiser(slab.to_vec())));
        for (optimiser, slab) in optimisers.iter().zip(&mut model.slabs) {
            optimiser.sum_into(&parts, slab);
        }
        Some(Self { model, parts, optimisers, workers: Vec::new() })
    }

    /// Adds hidden units up to `shape`. They start with no say in the output.
    pub fn widen(&mut self, shape: Shape, rng: &mut impl Rng) {
        let mut wider = Model::zeroed(shape);
        let (old, added) = wider.slabs.split_at_mut(self.model.slabs.len());
        old.copy_from_slice(&self.model.slabs);
        for slab in added {
            randomise(slab, &self.parts, rng);
            slab[FIRST_OUTPUT..].fill(Row::ZERO);
            self.optimisers.push(Optimiser::new(&self.parts, slab));
        }
        self.model = wider;
        self.workers.clear();
    }

    /// Makes one update from `batch`, and returns the sum of its losses before that.
    pub fn learn(&mut self, batch: &[Example], objective: Objective, update: Update) -> f64 {
        let threads = rayon::current_num_threads();
        self.workers.resize_with(threads, || (Pass::default(), Model::zeroed(self.model.shape)));
        let shares = batch.par_chunks(batch.len().div_ceil(threads));
        let workers = &mut self.workers[..shares.len()];
        let losses: Vec<f64> = (shares.zip(&mut *workers))
            .map(|(examples, (pass, gradient))| {
                gradient.slabs.as_flattened_mut().fill(Row::ZERO);
                pass.differentiate(&self.model, objective, examples, gradient)
            })
            .collect();

        let ((_, total), others) = workers.split_first_mut().expect("a batch is never empty");
        let slabs = (&mut self.optimisers, &mut total.slabs, &mut self.model.slabs).into_par_iter();
        slabs.enumerate().for_each(|(index, (optimiser, total, slab))| {
            for (_, other) in &*others {
                total.iter_mut().zip(&other.slabs[index]).for_each(|(sum, row)| sum.add(row));
            }
            optimiser.update(&self.parts, update, batch.len(), total, slab);
        });
        losses.iter().sum()
    }
}
