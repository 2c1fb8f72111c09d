//! The forward and backward passes.
//!
//! The compiler vectorises these loops, once for any processor and once for AVX2; they are inlined
//! by force so that the second copy is whole. Both copies round alike.
#![allow(unsafe_code)]

use bulletformat::ChessBoard;

use super::loss::Objective;
use super::model::{HIDDEN_BIASES, LANES, Model, OUTPUT_BIASES, Row, output_row};
use super::sample::Sample;

/// So many samples go through one slab before the next is begun, which keeps its rows in the cache.
pub const GROUP: usize = 1024;

/// A slab's clipped hidden units for each sample of a group: the mover's, and the other side's.
pub type Units = [[Row; 2]; GROUP];

/// Sums the loss over `records`, and adds its derivatives to `gradient` if there is one.
pub fn run(
    model: &Model,
    objective: Objective,
    records: &[ChessBoard],
    gradient: Option<&mut Model>,
) -> f64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { run_avx2(model, objective, records, gradient) };
    }
    run_inline(model, objective, records, gradient)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn run_avx2(
    model: &Model,
    objective: Objective,
    records: &[ChessBoard],
    gradient: Option<&mut Model>,
) -> f64 {
    run_inline(model, objective, records, gradient)
}

#[inline(always)]
fn run_inline(
    model: &Model,
    objective: Objective,
    records: &[ChessBoard],
    mut gradient: Option<&mut Model>,
) -> f64 {
    let mut units = vec![[[Row::ZERO; 2]; GROUP]; model.slabs.len()];
    let mut samples = Vec::with_capacity(GROUP);
    let mut total = 0.0;
    for records in records.chunks(GROUP) {
        samples.clear();
        for record in records {
            samples.push(Sample::new(record));
        }
        let mut slopes = [0.0; GROUP];
        let logits = forward(model, &samples, &mut units);
        for ((sample, logit), slope) in samples.iter().zip(logits).zip(&mut slopes) {
            let loss = objective.loss(logit, sample);
            total += f64::from(loss.value);
            *slope = loss.slope;
        }
        if let Some(gradient) = &mut gradient {
            backward(model, &samples, &units, &slopes, gradient);
        }
    }
    total
}

/// The model's outputs for a group, in logits. Leaves each slab's hidden units in `units`.
#[inline(always)]
pub fn forward(model: &Model, samples: &[Sample], units: &mut [Units]) -> [f32; GROUP] {
    let mut logits = [0.0; GROUP];
    for (sample, logit) in samples.iter().zip(&mut logits) {
        *logit = model.slabs[0][OUTPUT_BIASES].0[model.shape.bucket(sample.pieces)];
    }
    for (slab, units) in model.slabs.iter().zip(units) {
        for (sample, units) in samples.iter().zip(&mut *units) {
            let (mut mover, mut other) = (slab[HIDDEN_BIASES], slab[HIDDEN_BIASES]);
            for inputs in &sample.inputs {
                mover.add(&slab[usize::from(inputs[0])]);
                other.add(&slab[usize::from(inputs[1])]);
            }
            *units = [mover, other];
        }
        // A loop of its own, so that the compiler keeps the sums above in vector registers.
        for ((sample, units), logit) in samples.iter().zip(units).zip(&mut logits) {
            let (bucket, mut terms) = (model.shape.bucket(sample.pieces), Row::ZERO);
            for (side, units) in units.iter_mut().enumerate() {
                let (weights, mut clipped) = (slab[output_row(bucket, side)], *units);
                for lane in 0..LANES {
                    let unit = clipped.0[lane].clamp(0.0, 1.0);
                    clipped.0[lane] = unit;
                    terms.0[lane] += unit * unit * weights.0[lane];
                }
                *units = clipped;
            }
            *logit += terms.sum();
        }
    }
    logits
}

/// Adds the derivatives of losses that change with a group's outputs by `slopes`.
#[inline(always)]
fn backward(
    model: &Model,
    samples: &[Sample],
    units: &[Units],
    slopes: &[f32],
    gradient: &mut Model,
) {
    for (sample, slope) in samples.iter().zip(slopes) {
        gradient.slabs[0][OUTPUT_BIASES].0[model.shape.bucket(sample.pieces)] += slope;
    }
    for ((slab, units), gradient) in model.slabs.iter().zip(units).zip(&mut gradient.slabs) {
        for ((sample, units), slope) in samples.iter().zip(units).zip(slopes) {
            for (side, units) in units.iter().enumerate() {
                let row = output_row(model.shape.bucket(sample.pieces), side);
                let (weights, mut by_weight, mut by_sum) = (slab[row], Row::ZERO, Row::ZERO);
                for lane in 0..LANES {
                    let unit = units.0[lane];
                    let unclipped = if unit < 1.0 { unit } else { 0.0 };
                    by_weight.0[lane] = slope * unit * unit;
                    by_sum.0[lane] = 2.0 * slope * unclipped * weights.0[lane];
                }
                gradient[row].add(&by_weight);
                gradient[HIDDEN_BIASES].add(&by_sum);
                for inputs in &sample.inputs {
                    gradient[usize::from(inputs[side])].add(&by_sum);
                }
            }
        }
    }
}
