//! Files and pipes, as the trainers and the front ends use them.

mod draft;
mod pipe;

pub use draft::{Draft, replace};
pub use pipe::is_closed_pipe;
