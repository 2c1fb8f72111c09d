//! `rookling play`: a game in the terminal, for someone who may have learned the rules today.

mod archive;
mod args;
mod command;
mod conversation;
mod drawing;
mod file;
mod keeper;
mod name;
mod saving;
mod screen;
mod start;

use crate::cli::system::with_search_stack;
pub use args::Args;
use conversation::Conversation;

/// Plays games until the player quits or the input ends.
pub fn run(args: Args) -> anyhow::Result<()> {
    let (record, saving) = if args.resume { start::resumed(&args) } else { start::fresh(&args) }?;
    args.name.as_deref().into_iter().for_each(name::remember);
    with_search_stack(|| Conversation::new(record, saving)?.run())
}
