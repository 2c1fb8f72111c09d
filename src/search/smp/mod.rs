//! Lazy SMP: threads that all search the same root, and help each other through the transposition
//! table.

mod pool;

pub use pool::Pool;

/// Stack enough for the deepest search. Only the part that is used takes memory.
pub const STACK_BYTES: usize = 16 << 20;

/// A thread that can search.
pub fn thread_builder(name: &str) -> std::thread::Builder {
    std::thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}
