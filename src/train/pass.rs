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
    for (slab, units) in model.slabs.iter().zip(&mut *units) {
        let (mut mover, mut other) = (slab[HIDDEN_BIASES], slab[HIDDEN_BIASES]);
        for inputs in &sample.inputs {
            mover.add(&slab[usize::from(inputs[0])]);
            other.add(&slab[usize::from(inputs[1])]);
        }
        *units = [mover, other];
    }
    // A loop of its own, so that the compiler keeps the sums above in vector registers.
    for (slab, units) in model.slabs.iter().zip(units) {
        for (side, units) in units.iter_mut().enumerate() {
            let (weights, mut clipped) = (slab[output_row(bucket, side)], *units);
            for lane in 0..LANES {
                let unit = clipped.0[lane].clamp(0.0, 1.0);
                clipped.0[lane] = unit;
                terms.0[lane] += unit * unit * weights.0[lane];
            }
            *units = clipped;
        }
    }
    model.slabs[0][OUTPUT_BIASES].0[bucket] + terms.sum()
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
