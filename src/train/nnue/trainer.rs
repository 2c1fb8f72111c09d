//! Shares each batch among the threads, and applies what they find.

use bulletformat::ChessBoard;
use rand::Rng;
use rayon::prelude::*;

use super::factoriser::{self, Part};
use super::loss::Objective;
use super::model::{Model, Row};
use super::optimiser::{Optimiser, Update, randomise};
use super::pass;
use crate::eval::nnue::{Shape, Weights};

/// A model in training. It uses the current rayon pool, and for a given number of threads its
/// sums are always made in the same order.
pub struct Trainer {
    pub model: Model,
    objective: Objective,
    parts: Vec<Part>,
    /// One for each slab.
    optimisers: Vec<Optimiser>,
    /// One for each thread.
    gradients: Vec<Model>,
}

impl Trainer {
    /// Starts from `parent`, which must be no wider than `shape`, or else from random weights.
    pub fn new(
        shape: Shape,
        parent: Option<&Weights>,
        objective: Objective,
        rng: &mut impl Rng,
    ) -> Self {
        let parts = factoriser::parts();
        let mut model = Model::zeroed(shape);
        model.slabs.iter_mut().for_each(|slab| randomise(slab, &parts, rng));
        if let Some(parent) = parent {
            model.inherit(parent);
        }
        let optimisers = model.slabs.iter().map(|slab| Optimiser::new(&parts, slab)).collect();
        let gradients = vec![Model::zeroed(shape); rayon::current_num_threads()];
        Self { model, objective, parts, optimisers, gradients }
    }

    /// Makes one update from `batch`, and returns the sum of its losses before that.
    pub fn learn(&mut self, batch: &[ChessBoard], update: Update) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let gradients = &mut self.gradients[..shares.len()];
        let losses: Vec<f64> = (shares.zip(&mut *gradients))
            .map(|(records, gradient)| {
                gradient.slabs.as_flattened_mut().fill(Row::ZERO);
                pass::run(&self.model, self.objective, records, Some(gradient))
            })
            .collect();

        let (total, others) = gradients.split_first_mut().expect("a batch is never empty");
        let slabs = (&mut self.optimisers, &mut total.slabs, &mut self.model.slabs).into_par_iter();
        slabs.enumerate().for_each(|(index, (optimiser, total, slab))| {
            for other in &*others {
                total.iter_mut().zip(&other.slabs[index]).for_each(|(sum, row)| sum.add(row));
            }
            optimiser.update(&self.parts, update, total, slab);
        });
        losses.iter().sum()
    }

    /// The mean loss over `records`, if there are any.
    pub fn test(&self, records: &[ChessBoard]) -> Option<f64> {
        const SHARE: usize = 4096;
        let loss = |share| pass::run(&self.model, self.objective, share, None);
        let losses: Vec<f64> = records.par_chunks(SHARE).map(loss).collect();
        (!records.is_empty()).then(|| losses.iter().sum::<f64>() / records.len() as f64)
    }
}
