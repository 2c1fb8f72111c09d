//! Trains the network with AdamW, on positions in a random order.

use indicatif::ProgressBar;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::games::{Choice, RatedGame};
use super::pass;
use crate::skill::habits::layout::{Group, ROWS};
use crate::skill::habits::network::{Network, Row};

const BATCH: usize = 1024;
/// The positions of this many games are shuffled together.
const GAMES_AT_ONCE: usize = 4000;
/// A position that is set up has no last move, so this share is learned without one.
const WITHOUT_HISTORY: f64 = 0.03;

/// The learning rate at its peak, from which it falls in a line to zero.
const RATE: f32 = 0.006;
/// The share of the run over which it rises.
const WARM_UP: f32 = 0.02;
const DECAY: f32 = 0.03;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.998;
/// In the units of a batch's summed gradient. It keeps rare rows from taking large steps on noise.
const EPSILON: f32 = 0.01;
/// Added to every gradient, so that idle moments never fade into slow subnormal numbers.
const GRADIENT_FLOOR: f32 = 1e-12;

const INPUT_SPREAD: f32 = 0.04;
const LAYER_SPREAD: f32 = 0.25;

/// The network after so many passes over the games. The same games give the same network.
pub fn train(games: &[RatedGame], epochs: usize) -> Network {
    let total = epochs * games.iter().map(RatedGame::plies).sum::<usize>();
    let (mut trainer, progress) = (Trainer::new(), ProgressBar::new(total as u64));
    let mut order: Vec<&RatedGame> = games.iter().collect();
    for _ in 0..epochs {
        order.shuffle(&mut trainer.rng);
        for games in order.chunks(GAMES_AT_ONCE) {
            for batch in shuffled_choices(games, &mut trainer.rng).chunks(BATCH) {
                progress.inc(batch.len() as u64);
                let middle = progress.position() as f32 - batch.len() as f32 / 2.0;
                trainer.learn(batch, rate(middle / total as f32));
            }
        }
    }
    progress.finish_and_clear();
    trainer.network
}

fn shuffled_choices(games: &[&RatedGame], rng: &mut impl Rng) -> Vec<Choice> {
    let mut choices: Vec<Choice> = games.iter().flat_map(|game| game.choices()).collect();
    choices.shuffle(rng);
    choices
        .iter_mut()
        .filter(|_| rng.random_bool(WITHOUT_HISTORY))
        .for_each(Choice::forget_history);
    choices
}

/// The learning rate once this share of the run is done.
fn rate(done: f32) -> f32 {
    RATE * (done / WARM_UP).min(1.0 - done)
}

/// Weights to start from.
pub fn random_network(rng: &mut impl Rng) -> Network {
    let layers = Group::PlanToHidden.rows().start..;
    let row = |index| {
        let spread = if layers.contains(&index) { LAYER_SPREAD } else { INPUT_SPREAD };
        Row(std::array::from_fn(|_| rng.random_range(-spread..spread)))
    };
    Network((0..ROWS).map(row).collect())
}

struct Trainer {
    network: Network,
    gradient: Network,
    /// For each row, the running means of its gradient and of that gradient's square.
    moments: Vec<[Row; 2]>,
    rng: ChaCha8Rng,
}

impl Trainer {
    fn new() -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (network, gradient) = (random_network(&mut rng), Network(vec![Row::ZERO; ROWS]));
        Self { network, gradient, moments: vec![[Row::ZERO; 2]; ROWS], rng }
    }

    fn learn(&mut self, batch: &[Choice], rate: f32) {
        self.gradient.0.fill(Row([GRADIENT_FLOOR; _]));
        for choice in batch {
            pass::run(&self.network, &choice.example(), &mut self.gradient, &mut self.rng);
        }
        let rows = self.network.0.iter_mut().zip(&self.gradient.0).zip(&mut self.moments);
        for ((Row(weights), Row(slopes)), [Row(means), Row(variances)]) in rows {
            for (lane, &slope) in slopes.iter().enumerate() {
                means[lane] += (1.0 - MOMENTUM) * (slope - means[lane]);
                variances[lane] += (1.0 - VARIANCE_MOMENTUM) * (slope * slope - variances[lane]);
                let step = means[lane] / (variances[lane].sqrt() + EPSILON);
                weights[lane] -= rate * (step + DECAY * weights[lane]);
            }
        }
    }
}
