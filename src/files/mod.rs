//! Files, pipes and messages, as the trainers and the front ends use them.

mod draft;
mod input;
mod messages;
mod pipe;
mod zstd;

pub use draft::{Draft, clear_stale_drafts, replace};
pub use input::{Unpacked, open};
pub use messages::{print_error, printable_path, warn};
pub use pipe::is_closed_pipe;
