//! `rookling train`: some epochs over data that is held in memory.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::args::Args;
use super::data::Data;
use super::loss::Objective;
use super::optimiser::Update;
use super::trainer::Trainer;
use super::validation::{TestSet, mean_loss};
use super::{example, network_file};
use crate::eval::nnue::Shape;
use crate::files::printable_path;

const DEFAULT_WIDTH: usize = 128;
const DEFAULT_BUCKETS: usize = 8;
/// The share of the updates over which the learning rate climbs to its peak.
const WARM_UP: f32 = 0.02;

/// Trains a network and writes it.
pub fn run(args: Args) -> Result<()> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from));
    threads.build()?.install(|| train(&args, &mut io::stdout()))
}

pub(super) fn train(args: &Args, out: &mut impl Write) -> Result<()> {
    let parent = args.from.as_deref().map(network_file::load_parent).transpose()?;
    let shape = choose_shape(args, parent.as_ref().map(|parent| parent.shape))?;
    network_file::check(&args.output)?;
    let test_set = args.test.as_deref().map(TestSet::load).transpose()?;
    let Data { mut training, held_out } = Data::load(&args.data, args.lambda, &mut io::stderr())?;
    writeln!(out, "{} positions to train on, {} held out", training.len(), held_out.len())?;

    let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
    let objective = Objective { result_weight: args.result_weight, anchor: args.anchor };
    let mut trainer = Trainer::new(shape, parent.as_ref(), &mut rng);
    let first_model = trainer.model.clone();
    let steps = usize::from(args.epochs) * training.len().div_ceil(args.batch.get());
    let bar = progress_bar(steps)?;
    let mut number = 0;
    for epoch in 1..=args.epochs {
        let start = Instant::now();
        example::shuffle(&mut training, &mut rng);
        let mut loss = 0.0;
        for batch in training.chunks(args.batch.get()) {
            number += 1;
            let rate = args.rate * schedule(number, steps);
            loss += trainer.learn(batch, objective, Update { number, rate, decay: args.decay });
            bar.inc(1);
        }
        let count = training.len() as f64;
        let (loss, speed) = (loss / count, count / start.elapsed().as_secs_f64());
        let mut model = trainer.model.clone();
        model.approach(&first_model, args.keep);
        let held_out = mean_loss(&model, objective, &held_out);
        let held_out = held_out.map_or("none".into(), |loss| format!("{loss:.6}"));
        let tested = test_set.as_ref().map(|set| format!(", test {:.6}", set.loss(&model)));
        let losses = format!("loss {loss:.6}, held out {held_out}{}", tested.unwrap_or_default());
        let network = network_file::save(&args.output, &model.quantise())?;
        bar.suspend(|| writeln!(out, "epoch {epoch}: {losses}, {speed:.0} positions/s"))?;
        if epoch == args.epochs {
            bar.finish_and_clear();
            writeln!(out, "wrote {}: {}", printable_path(&args.output), network.describe())?;
        }
    }
    Ok(())
}

fn choose_shape(args: &Args, parent: Option<Shape>) -> Result<Shape> {
    let width = args.width.or(parent.map(Shape::width)).unwrap_or(DEFAULT_WIDTH);
    let buckets = args.buckets.or(parent.map(Shape::buckets)).unwrap_or(DEFAULT_BUCKETS);
    let shape = Shape::new(width, buckets)?;
    let least = parent.map_or(0, Shape::width);
    ensure!(
        width >= least,
        "a network of width {least} can be widened, but not narrowed to {width}"
    );
    Ok(shape)
}

/// The share of the peak learning rate for update `number` of `steps`: up, then down to zero.
fn schedule(number: usize, steps: usize) -> f32 {
    let done = number as f32 / (steps + 1) as f32;
    (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP))
}

/// A bar that is drawn only when stderr is a terminal.
fn progress_bar(steps: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    Ok(ProgressBar::new(steps as u64).with_style(style))
}
