//! Games of Rookling against itself, on several threads.

use std::sync::Arc;

use anyhow::{Context, Result};
use bulletformat::ChessBoard;
use indicatif::{ProgressBar, ProgressStyle};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::Outcome;

use super::game::{self, HASH_MB};
use super::opening::random_start;
use super::output::Output;
use super::recipe::Recipe;
use super::records::GameRecords;
use super::referee::Referee;
use super::side_line::side_lines;
use crate::eval::nnue::Network;
use crate::search::{self, Searcher, Tablebase};

/// The share of games whose wins are played out, so that the network sees won endings.
const PLAYED_OUT_SHARE: f64 = 0.2;

/// What self-play keeps from one network to the next.
#[derive(Clone)]
pub struct SelfPlay {
    recipe: Recipe,
    tablebase: Option<Arc<dyn Tablebase>>,
    threads: usize,
}

impl SelfPlay {
    /// Opens the recipe's tables.
    pub fn new(recipe: &Recipe, threads: usize) -> Result<Self> {
        Ok(Self { tablebase: recipe.tablebase()?, recipe: recipe.clone(), threads })
    }

    /// Lets `network` play until `output` holds so many `positions`.
    pub fn fill(
        &self,
        output: &mut Output,
        positions: u64,
        network: &Arc<Network>,
        seed: u64,
    ) -> Result<()> {
        let (sender, games) = crossbeam_channel::bounded(4 * self.threads);
        for thread in 0..self.threads {
            let mut rng = game_rng(seed, output.len(), thread);
            let mut searcher = Searcher::new(Arc::clone(network), HASH_MB)?;
            let (this, sender) = (self.clone(), sender.clone());
            search::thread_builder("self-play")
                .spawn(move || while sender.send(this.play(&mut searcher, &mut rng)).is_ok() {})?;
        }
        drop(sender);

        let template = "{wide_bar} {human_pos}/{human_len} positions, {eta} left";
        let style = ProgressStyle::with_template(template)?;
        let bar = ProgressBar::new(positions).with_style(style).with_position(output.len());
        bar.reset_eta();
        while output.len() < positions {
            let records = games.recv().context("every self-play thread has failed")?;
            let wanted = usize::try_from(positions - output.len()).unwrap_or(usize::MAX);
            output.append(&records[..records.len().min(wanted)])?;
            bar.set_position(output.len());
        }
        bar.finish_and_clear();
        Ok(())
    }

    /// Plays both sides of one game, and returns its records and those of its side lines.
    fn play(&self, searcher: &mut Searcher, rng: &mut impl Rng) -> Vec<ChessBoard> {
        searcher.clear();
        let (start, nodes) = self.recipe.choose(rng);
        let start = random_start(start, searcher, nodes, rng);
        let mut referee = if rng.random_bool(PLAYED_OUT_SHARE) {
            Referee::patient()
        } else {
            Referee::new(self.tablebase.as_deref())
        };
        let mut records = GameRecords::default();
        let both_sides = std::slice::from_mut(searcher);
        let outcome = game::play(start, both_sides, nodes, |position, mv, score| {
            records.offer(position, mv, score);
            referee.judge(position, score).map(Outcome::Known)
        });
        let mut lines = Vec::new();
        for position in records.positions() {
            if self.recipe.has_side_lines(rng) {
                lines.extend(side_lines(position, searcher, nodes, rng));
            }
        }
        [records.finish(outcome), lines].concat()
    }
}

/// What is already written enters the seed, so that a resumed run does not replay its first games.
fn game_rng(seed: u64, already_written: u64, thread: usize) -> ChaCha8Rng {
    let words = [seed, already_written, thread as u64, 0].map(u64::to_le_bytes);
    ChaCha8Rng::from_seed(bytemuck::cast(words))
}
