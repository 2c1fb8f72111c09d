//! How well a model does on positions that it has not learned from.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::data;
use super::example::Example;
use super::loss::{Objective, sigmoid};
use super::model::Model;
use super::pass::Pass;

/// The examples that a thread takes at a time.
const SHARE: usize = 1 << 15;
/// A test set is labelled with this λ whatever the training uses, so that all runs can be compared.
const TEST_LAMBDA: f32 = 0.9;

/// The mean loss over `examples`, if there are any.
pub fn mean_loss(model: &Model, objective: Objective, examples: &[Example]) -> Option<f64> {
    let logits = logits(model, examples);
    let losses = examples.iter().zip(logits).map(|(example, logit)| objective.loss(logit, example));
    let sum: f64 = losses.map(|loss| f64::from(loss.value)).sum();
    (!examples.is_empty()).then(|| sum / examples.len() as f64)
}

fn logits(model: &Model, examples: &[Example]) -> Vec<f32> {
    let of_share = |pass: &mut Pass, share| pass.logits(model, share);
    examples.par_chunks(SHARE).map_init(Pass::default, of_share).flatten_iter().collect()
}

/// One fixed set of games, by which different trainings are compared.
pub struct TestSet(Vec<Example>);

impl TestSet {
    /// Reads a file of records.
    pub fn load(path: &Path) -> Result<Self> {
        let mut examples = Vec::new();
        let context = || format!("can't test on {}", path.display());
        data::read(path, TEST_LAMBDA, &mut examples).with_context(context)?;
        ensure!(!examples.is_empty(), "{}: it is empty", context());
        Ok(Self(examples))
    }

    /// The mean squared error in expected score, with the model's outputs at the scale that suits
    /// the set best. Deeper games turn a lead into more points, and the scale changes no move.
    pub fn loss(&self, model: &Model) -> f64 {
        let logits = logits(model, &self.0);
        let at_scale = |percent: u8| {
            let error = |(example, logit): (&Example, &f32)| {
                sigmoid(logit * f32::from(percent) / 100.0) - example.lambda_return()
            };
            self.0.iter().zip(&logits).map(error).map(|error| f64::from(error * error)).sum()
        };
        let sums: Vec<f64> = (35..=90).into_par_iter().map(|step| at_scale(2 * step)).collect();
        sums.into_iter().fold(f64::INFINITY, f64::min) / self.0.len() as f64
    }
}
