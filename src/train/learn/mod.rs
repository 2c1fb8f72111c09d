//! `rookling learn`: self-play, training and promotion, round after round.
//!
//! A round plays a shard of new games, trains on it and on some older ones, and adds a few games to
//! the test of a candidate for promotion. Then it replaces the checkpoint, which holds all the state
//! but the games. So a kill costs one round's training and testing at the most.

mod args;
mod checkpoint;
mod folder;
mod progress;
mod promotion;
mod round;
mod sprt;
mod state;
mod window;

use std::io::{self, Write};

use anyhow::Result;

use super::flags;
use crate::search::STACK_BYTES;
pub use args::Args;
use folder::Folder;
use round::Learner;

/// Learns until the rounds asked for are done, or for ever.
pub fn run(args: Args) -> Result<()> {
    if args.status {
        let state = checkpoint::load(&folder::checkpoint_in(&args.folder))?;
        return Ok(write!(io::stdout(), "{state}")?);
    }
    let threads = flags::threads_or_cores(args.threads);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    pool.build()?.install(|| learn(&args, threads))
}

fn learn(args: &Args, threads: usize) -> Result<()> {
    let learner = Learner::new(args, threads)?;
    let folder = Folder::open(&args.folder)?;
    let mut state = learner.start(&folder)?;
    while args.rounds.is_none_or(|last| state.progress.rounds < last) {
        let summary = learner.round(&folder, &mut state)?;
        folder.save(&state)?;
        folder.log(&summary)?;
        writeln!(io::stdout(), "{summary}")?;
    }
    Ok(write!(io::stdout(), "{state}")?)
}
