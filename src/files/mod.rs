//! Files and pipes, as the trainers and the front ends use them.

mod pipe;

pub use pipe::is_closed_pipe;
