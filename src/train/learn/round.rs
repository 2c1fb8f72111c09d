//! One round: self-play, training, and some games of the trial.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::args::{Args, Training};
use super::folder::Folder;
use super::state::State;
use super::{promotion, window};
use crate::train::datagen::{Output, SelfPlay};
use crate::train::nnue::{self, Example, Objective, TestSet, Update};
use crate::train::record::RECORD_LEN;

/// The updates over which the learning rate climbs, at the start and after a widening.
const WARM_UP: f32 = 500.0;
/// The updates between two steps of the average.
const AVERAGING_INTERVAL: usize = 8;

/// The options of a run, with the files that they name.
pub struct Learner<'a> {
    args: &'a Args,
    self_play: SelfPlay,
    test_set: Option<TestSet>,
    seed: u64,
}

impl<'a> Learner<'a> {
    pub fn new(args: &'a Args, threads: usize) -> Result<Self> {
        Ok(Self {
            args,
            self_play: SelfPlay::new(&args.recipe, threads)?,
            test_set: args.training.test.as_deref().map(TestSet::load).transpose()?,
            seed: args.seed.unwrap_or_else(rand::random),
        })
    }

    /// Starts or resumes the folder's run, at the width asked for.
    pub fn start(&self, folder: &Folder) -> Result<State> {
        let (args, mut rng) = (self.args, self.rng(0));
        let mut state = match folder.load()? {
            Some(state) => state,
            None => State::new(&nnue::load_parent(&args.from)?, &mut rng)?,
        };
        if let Some(width) = args.width {
            state.widen(width, &mut rng)?;
        }
        folder.save(&state)?;
        let width = state.average.shape.width();
        folder.log(&format!("start: width {width}, {args:?}"))?;
        Ok(state)
    }

    /// Does the next round, and describes it.
    pub fn round(&self, folder: &Folder, state: &mut State) -> Result<String> {
        let (args, round) = (self.args, state.progress.rounds + 1);
        let mut rng = self.rng(round);
        folder.make_room(round, args.positions * RECORD_LEN as u64, args.disk)?;

        let (positions, self_play) = timed(|| {
            let mut output = Output::open(&folder.shard(round))?;
            self.self_play.fill(&mut output, args.positions, &state.latest()?, rng.random())?;
            Ok(output.len())
        })?;
        let (losses, training) = timed(|| self.train(folder, round, state, &mut rng))?;
        state.progress.rounds = round;
        let (trial, matches) =
            timed(|| promotion::advance(state, args.match_games, args.match_nodes, rng.random()))?;

        let progress = &mut state.progress;
        progress.positions += positions;
        progress.cpu_time.self_play += self_play;
        progress.cpu_time.training += training;
        progress.cpu_time.matches += matches;
        Ok(format!("round {round}: {} positions in all; {losses}; {trial}", progress.positions))
    }

    /// Trains on the round's shard and on those whose turn it is, and describes the losses.
    fn train(
        &self,
        folder: &Folder,
        round: u64,
        state: &mut State,
        rng: &mut impl Rng,
    ) -> Result<String> {
        let Training { passes, lambda, result_weight, anchor, .. } = self.args.training;
        let objective = Objective { result_weight, anchor };
        let mut examples = Vec::new();
        read(&folder.shard(round), lambda, &mut examples)?;
        let unseen = nnue::mean_loss(&state.average, objective, &examples).unwrap_or_default();

        let window = &mut state.progress.window;
        window
            .retain(|&shard| shard >= window::oldest_useful(round) && folder.shard(shard).exists());
        for shard in window.advance(round, usize::from(passes) - 1) {
            read(&folder.shard(shard), lambda, &mut examples)?;
        }
        nnue::shuffle(&mut examples, rng);
        let loss = self.descend(&examples, objective, state);
        let tested =
            self.test_set.as_ref().map(|set| format!(", test {:.6}", set.loss(&state.average)));
        Ok(format!("loss {loss:.6}, unseen {unseen:.6}{}", tested.unwrap_or_default()))
    }

    /// Makes one pass over `examples`, with the average following, and returns their mean loss.
    fn descend(&self, examples: &[Example], objective: Objective, state: &mut State) -> f64 {
        let Training { batch, rate, decay, average, .. } = self.args.training;
        let (progress, mut loss) = (&mut state.progress, 0.0);
        for stretch in examples.chunks(batch.get().saturating_mul(AVERAGING_INTERVAL)) {
            for batch in stretch.chunks(batch.get()) {
                progress.updates += 1;
                progress.updates_in_shape += 1;
                let rate = rate * (progress.updates_in_shape as f32 / WARM_UP).min(1.0);
                let update = Update { number: progress.updates, rate, decay };
                loss += state.trainer.learn(batch, objective, update);
            }
            let rounds = stretch.len() as f32 / examples.len() as f32;
            state.average.approach(&state.trainer.model, rounds / f32::from(average));
        }
        loss / examples.len() as f64
    }

    /// Each round has a stream of its own, so that a resumed run goes on as it would have.
    fn rng(&self, round: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(round);
        rng
    }
}

fn read(shard: &Path, lambda: f32, examples: &mut Vec<Example>) -> Result<()> {
    let read = nnue::data::read(shard, lambda, examples);
    read.map(drop)
        .with_context(|| format!("can't train on {}; delete it to go on", shard.display()))
}

/// What `work` returns, and the processor time that it took.
fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Duration)> {
    let start = ProcessTime::try_now()?;
    Ok((work()?, start.try_elapsed()?))
}
