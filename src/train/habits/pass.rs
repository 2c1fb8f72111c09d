//! The gradient of the cross-entropy between the network's chances and the move that was played.
//!
//! The compiler vectorises these loops, once for any processor and once for AVX2. Both copies round
//! alike.
#![allow(unsafe_code)]

use rand::Rng;

use crate::skill::habits::layout::Group;
use crate::skill::habits::network::{Activations, Inputs, Network, Row};

/// Most moves have next to no chance, and so next to no gradient. One whose slope is below this is
/// passed back with this slope, and so seldom that the mean is the same.
const LEAST_SLOPE: f32 = 0.04;

/// Adds one position's derivatives to `gradient`.
pub fn run(
    network: &Network,
    (inputs, played): &(Inputs, usize),
    gradient: &mut Network,
    rng: &mut impl Rng,
) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { run_avx2(network, inputs, *played, gradient, rng) };
    }
    run_inline(network, inputs, *played, gradient, rng);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn run_avx2(
    network: &Network,
    inputs: &Inputs,
    played: usize,
    gradient: &mut Network,
    rng: &mut impl Rng,
) {
    run_inline(network, inputs, played, gradient, rng);
}

#[inline(always)]
fn run_inline(
    network: &Network,
    inputs: &Inputs,
    played: usize,
    gradient: &mut Network,
    rng: &mut impl Rng,
) {
    let units = network.forward(inputs);
    let log_chances = units.log_chances();
    let slope = |(index, &log_chance)| libm::expf(log_chance) - f32::from(index == played);
    let slopes: Vec<f32> =
        log_chances.iter().enumerate().map(slope).map(|s| thinned(s, rng)).collect();
    backward(network, inputs, &units, &slopes, gradient);
}

fn thinned(slope: f32, rng: &mut impl Rng) -> f32 {
    match slope.abs() {
        size if size >= LEAST_SLOPE => slope,
        size if size > LEAST_SLOPE * rng.random::<f32>() => LEAST_SLOPE.copysign(slope),
        _ => 0.0,
    }
}

/// Adds the derivatives of a loss that changes with each move's logit by its slope.
#[inline(always)]
pub fn backward(
    network: &Network,
    inputs: &Inputs,
    units: &Activations,
    slopes: &[f32],
    gradient: &mut Network,
) {
    let [mut by_plan, mut by_shared] = [Row::ZERO; 2];
    for ((mv, move_units), &slope) in inputs.moves.iter().zip(&units.moves).zip(slopes) {
        if slope == 0.0 {
            continue;
        }
        by_plan.add_scaled(&network.sum(Row::ZERO, &mv.squares), slope);
        mv.squares.iter().for_each(|&row| gradient.0[row].add_scaled(&units.plan, slope));
        let output = Group::Output.row([0]);
        gradient.0[output].add_scaled(&move_units.second, slope);
        let by_second = where_active(&move_units.second, &network.0[output], slope);
        gradient.0[Group::SecondBias.row([0])].add(&by_second);
        let by_hidden =
            layer(network, Group::HiddenToSecond, &move_units.hidden, &by_second, gradient);
        spread(&by_hidden, &mv.features, gradient);
        by_shared.add(&by_hidden);
    }
    spread(&by_shared, &inputs.situation, gradient);
    by_plan.add(&layer(network, Group::PlanToHidden, &units.plan, &by_shared, gradient));
    let by_plan = where_active(&units.plan, &by_plan, 1.0);
    spread(&by_plan, &inputs.board, gradient);
    for (by_sum, (row, factor)) in [by_plan, by_shared].iter().zip(inputs.rating_rows()) {
        gradient.0[row].add_scaled(by_sum, factor);
    }
}

/// Passes derivatives back through a layer, to those of its input `units` that are on.
#[inline(always)]
fn layer(
    network: &Network,
    weights: Group,
    units: &Row,
    by_sum: &Row,
    gradient: &mut Network,
) -> Row {
    let mut by_units = Row::ZERO;
    for unit in units.active() {
        let row = weights.row([unit]);
        gradient.0[row].add_scaled(by_sum, units.0[unit]);
        by_units.0[unit] = network.0[row].dot(by_sum);
    }
    by_units
}

#[inline(always)]
fn where_active(units: &Row, slopes: &Row, factor: f32) -> Row {
    let mut kept = *slopes;
    for (slope, &unit) in kept.0.iter_mut().zip(&units.0) {
        *slope *= if unit > 0.0 { factor } else { 0.0 };
    }
    kept
}

#[inline(always)]
fn spread(by_sum: &Row, rows: &[usize], gradient: &mut Network) {
    for &row in rows {
        gradient.0[row].add(by_sum);
    }
}
