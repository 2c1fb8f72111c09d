//! The forward and backward passes.
//!
//! The compiler vectorises these loops, once for any processor and once for AVX2; they are inlined
//! by force so that the second copy is whole. Both copies round alike.
#![allow(unsafe_code)]

use bulletformat::ChessBoard;

use super::loss::Objective;
use super::model::{HIDDEN_BIASES, LANES, Model, OUTPUT_BIASES, Row, output_row};
use super::sample::Sample;

/// A slab's clipped hidden units, for the side to move and for the other side.
pub type Units = [Row; 2];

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
    let mut units = vec![[Row::ZERO; 2]; model.slabs.len()];
    let mut total = 0.0;
    for record in records {
        let sample = Sample::new(record);
        let loss = objective.loss(forward(model, &sample, &mut units), &sample);
        total += f64::from(loss.value);
        if let Some(gradient) = &mut gradient {
            backward(model, &sample, &units, loss.slope, gradient);
        }
    }
    total
}

/// The model's output in logits. Leaves each slab's hidden units in `units`.
#[inline(always)]
pub fn forward(model: &Model, sample: &Sample, units: &mut [Units]) -> f32 {
    let bucket = model.shape.bucket(sample.inputs.len());
    let mut terms = Row::ZERO;
    for (slab, units) in model.slabs.iter().zip(units) {
        let mut sums = [slab[HIDDEN_BIASES]; 2];
        for &[mover, other] in &sample.inputs {
            sums[0].add(&slab[usize::from(mover)]);
            sums[1].add(&slab[usize::from(other)]);
        }
        for side in 0..2 {
            let weights = &slab[output_row(bucket, side)];
            for lane in 0..LANES {
                let unit = sums[side].0[lane].clamp(0.0, 1.0);
                units[side].0[lane] = unit;
                terms.0[lane] += unit * unit * weights.0[lane];
            }
        }
    }
    model.slabs[0][OUTPUT_BIASES].0[bucket] + terms.0.iter().sum::<f32>()
}

/// Adds the derivatives of a loss that changes with the output by `slope`.
#[inline(always)]
fn backward(model: &Model, sample: &Sample, units: &[Units], slope: f32, gradient: &mut Model) {
    let bucket = model.shape.bucket(sample.inputs.len());
    gradient.slabs[0][OUTPUT_BIASES].0[bucket] += slope;
    for ((slab, units), gradient) in model.slabs.iter().zip(units).zip(&mut gradient.slabs) {
        for (side, units) in units.iter().enumerate() {
            let row = output_row(bucket, side);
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
