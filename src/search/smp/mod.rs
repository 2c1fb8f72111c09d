//! Lazy SMP: threads that all search the same root, and help each other through the transposition
//! table.

mod pool;

pub use pool::Pool;

/// A thread with stack enough for the deepest search. Only the part that is used takes memory.
pub fn thread_builder(name: &str) -> std::thread::Builder {
    const STACK_BYTES: usize = 16 << 20;
    std::thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}
