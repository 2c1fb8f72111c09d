//! Takes the steps of an analysis on several threads, behind a progress bar.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::chess::pgn::PgnGame;
use crate::coach::Analyst;
use crate::coach::review::{Analysis, Review, Stage, Stretch};
use crate::eval::nnue::Network;
use crate::files::warn;
use crate::search::{DEFAULT_HASH_MB, Tablebase, thread_builder};

/// An analyst for each thread that there is work for.
pub struct Workers {
    analysts: Vec<Analyst>,
    threads: usize,
    tablebase: Option<Arc<dyn Tablebase>>,
}

impl Workers {
    /// With no number of threads, there is one for each core.
    pub fn new(threads: Option<NonZero<usize>>, tablebase: Option<Arc<dyn Tablebase>>) -> Self {
        let threads = threads.or_else(|| thread::available_parallelism().ok());
        Self { analysts: Vec::new(), threads: threads.map_or(1, NonZero::get), tablebase }
    }

    /// Reviews a game with close looks of `nodes` nodes.
    pub fn review(&mut self, game: &PgnGame, nodes: u64) -> anyhow::Result<Review> {
        let (mut analysis, bar) = (Analysis::new(game, nodes), progress_bar()?);
        while let Some((stage, mut stretches)) = analysis.next_round() {
            let label = match stage {
                Stage::Glance => "Analysing the moves",
                Stage::CloseLook => "Checking the errors",
                Stage::Endings => "Playing out the ending",
                Stage::Praise => "Looking for good moves",
            };
            if bar.message() != label {
                bar.set_message(label);
                bar.set_length(0);
                bar.reset();
            }
            bar.inc_length(stretches.iter().map(Stretch::remaining).sum::<usize>() as u64);
            self.share_out(&mut stretches, &bar)?;
            stretches.into_iter().for_each(|stretch| analysis.hand_in(stretch));
        }
        self.tablebase.iter().flat_map(|tables| tables.take_faults()).for_each(warn);
        Ok(analysis.finish())
    }

    /// An analyst for work on the caller's thread.
    pub fn analyst(&mut self) -> anyhow::Result<&mut Analyst> {
        Ok(&mut self.analysts(1)?[0])
    }

    fn share_out(&mut self, stretches: &mut [Stretch], bar: &ProgressBar) -> anyhow::Result<()> {
        let analysts = self.analysts(stretches.len())?;
        let (sender, queue) = crossbeam_channel::unbounded();
        stretches.iter_mut().for_each(|it| sender.send(it).expect("the receiver is at hand"));
        let work = |analyst: &mut Analyst| {
            for stretch in queue.try_iter() {
                while let remaining @ 1.. = stretch.remaining() {
                    stretch.step(analyst);
                    bar.inc((remaining - stretch.remaining()) as u64);
                }
            }
        };
        thread::scope(|scope| {
            for analyst in analysts {
                thread_builder("review").spawn_scoped(scope, || work(analyst))?;
            }
            Ok(())
        })
    }

    fn analysts(&mut self, wanted: usize) -> anyhow::Result<&mut [Analyst]> {
        let count = wanted.min(self.threads);
        while self.analysts.len() < count {
            let mut analyst = Analyst::new(Network::embedded(), DEFAULT_HASH_MB)?;
            analyst.set_tablebase(self.tablebase.clone());
            self.analysts.push(analyst);
        }
        Ok(&mut self.analysts[..count])
    }
}

fn progress_bar() -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} [{bar:40}] {pos}/{len}")?.progress_chars("=> ");
    Ok(ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear))
}
