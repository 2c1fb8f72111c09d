//! AdamW, applied to the shared parts that a slab's weights are made of.

use bytemuck::{Pod, Zeroable};
use rand::Rng;

use super::factoriser::{Kind, Part};
use super::model::{HIDDEN_BIASES, Slab, limit};
use super::row::{LANES, Row};
use super::simd::{self, Vectorised};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Added to every gradient, so that idle moments never fade into slow subnormal numbers.
const GRADIENT_FLOOR: f32 = 1e-15;
/// Starts every unit between its clips, where it has a gradient.
const FIRST_BIAS: f32 = 0.3;

/// The settings of one update.
#[derive(Clone, Copy)]
pub struct Update {
    /// Counted from one.
    pub number: usize,
    pub rate: f32,
    pub decay: f32,
}

/// How strongly a part decays: the less data it sees, the more.
fn decay_factor(kind: Kind) -> f32 {
    match kind {
        Kind::Bias => 0.0,
        Kind::Piece => 0.1,
        Kind::Rank | Kind::File => 0.3,
        Kind::EitherWing | Kind::Formation | Kind::FormationRanks => 3.0,
        Kind::Square => 10.0,
        Kind::Pair => 30.0,
        Kind::Output => 0.1,
        Kind::Bucket => 10.0,
    }
}

/// How fast a part learns. Adam would move the rare, noisy ones as far as the common ones.
fn rate_factor(kind: Kind) -> f32 {
    match kind {
        Kind::Pair => 0.15,
        Kind::EitherWing | Kind::Square | Kind::Formation | Kind::FormationRanks => 0.3,
        _ => 1.0,
    }
}

/// Gives an empty slab weights to start from. Only shared parts are random, so that rare
/// inputs begin without noise.
pub fn randomise(slab: &mut Slab, parts: &[Part], rng: &mut impl Rng) {
    for part in parts {
        let spread = match part.kind {
            Kind::Piece | Kind::Rank | Kind::File => 0.05,
            Kind::Output => 0.2,
            _ => continue,
        };
        let value = Row(std::array::from_fn(|_| rng.random_range(-spread..spread)));
        part.rows.iter().for_each(|&row| slab[row].add(&value));
    }
    slab[HIDDEN_BIASES] = Row([FIRST_BIAS; LANES]);
}

/// A part's value, and the running means of its gradient and of that gradient's square.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Moments {
    value: Row,
    mean: Row,
    variance: Row,
}

/// The state of training for one slab: the moments of each part.
pub struct Optimiser(pub Vec<Moments>);

impl Optimiser {
    /// Splits `slab` into `parts`, giving each the mean of what the ones before it have left.
    pub fn new(parts: &[Part], slab: &Slab) -> Self {
        let mut rest = slab.to_vec();
        let take = |part: &Part| {
            let mut value = Row::ZERO;
            let share = 1.0 / part.rows.len() as f32;
            part.rows.iter().for_each(|&row| value.add_scaled::<false>(&rest[row], share));
            part.rows.iter().for_each(|&row| rest[row].add_scaled::<false>(&value, -1.0));
            Moments { value, mean: Row::ZERO, variance: Row::ZERO }
        };
        Self(parts.iter().map(take).collect())
    }

    /// Writes the sums of the parts to `slab`.
    pub fn sum_into(&self, parts: &[Part], slab: &mut Slab) {
        slab.fill(Row::ZERO);
        for (part, moments) in parts.iter().zip(&self.0) {
            part.rows.iter().for_each(|&row| slab[row].add(&moments.value));
        }
    }

    /// Moves every part against `gradient`, a sum over so many `positions`, and writes their new sums to `slab`.
    pub fn update(
        &mut self,
        parts: &[Part],
        update: Update,
        positions: usize,
        gradient: &Slab,
        slab: &mut Slab,
    ) {
        simd::dispatch(Descent { moments: &mut self.0, parts, update, positions, gradient, slab });
    }
}

/// See [`Optimiser::update`].
struct Descent<'a> {
    moments: &'a mut [Moments],
    parts: &'a [Part],
    update: Update,
    positions: usize,
    gradient: &'a Slab,
    slab: &'a mut Slab,
}

impl Vectorised for Descent<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const FMA: bool>(self) {
        let Self { moments, parts, update, positions, gradient, slab } = self;
        let warmth = |momentum: f32| 1.0 - momentum.powf(update.number as f32);
        let unbiased_rate = update.rate * warmth(VARIANCE_MOMENTUM).sqrt() / warmth(MOMENTUM);
        let per_position = 1.0 / positions as f32;
        slab.fill(Row::ZERO);
        for (part, moments) in parts.iter().zip(moments) {
            let mut slope = Row([GRADIENT_FLOOR; LANES]);
            for &row in &part.rows {
                slope.add_scaled::<FMA>(&gradient[row], per_position);
            }
            let kept = (-update.rate * update.decay * decay_factor(part.kind)).exp();
            moments.advance(&slope, unbiased_rate * rate_factor(part.kind), kept);
            if let [row] = part.rows[..] {
                moments.clip(&slab[row], limit(row));
            }
            let value = moments.value;
            for &row in &part.rows {
                slab[row].add(&value);
            }
        }
    }
}

impl Moments {
    #[inline(always)]
    fn advance(&mut self, slope: &Row, rate: f32, kept: f32) {
        let Self { value: Row(value), mean: Row(mean), variance: Row(variance) } = self;
        for (lane, &slope) in slope.0.iter().enumerate() {
            mean[lane] += (1.0 - MOMENTUM) * (slope - mean[lane]);
            variance[lane] += (1.0 - VARIANCE_MOMENTUM) * (slope * slope - variance[lane]);
            value[lane] =
                kept * value[lane] - rate * mean[lane] / (variance[lane].sqrt() + EPSILON);
        }
    }

    /// Keeps a row's own part where its sum with the `shared` ones is within `limit`.
    #[inline(always)]
    fn clip(&mut self, shared: &Row, limit: f32) {
        for (value, shared) in self.value.0.iter_mut().zip(shared.0) {
            // `f32::clamp` may panic and `f32::max` minds NaN, so neither is vectorised.
            let (least, most) = (-limit - shared, limit - shared);
            let raised = if *value < least { least } else { *value };
            *value = if raised > most { most } else { raised };
        }
    }
}
