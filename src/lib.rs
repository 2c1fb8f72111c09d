//! Rookling, a UCI chess engine with a self-trained network.
//!
//! The library's whole public interface is [`run`]. `docs/architecture.md` describes the modules.

// Without the front ends, most of the core has no caller.
#![cfg_attr(not(feature = "os"), allow(dead_code, unused_imports))]

// The layers, each of which uses only those before it.

mod memory;

mod chess;

mod eval;

mod search;

mod skill;

mod engine;

mod coach;

#[cfg(any(test, target_arch = "wasm32"))]
mod wasm;

#[cfg(feature = "os")]
mod files;

#[cfg(feature = "os")]
mod train;

#[cfg(feature = "os")]
mod cli;

#[cfg(any(test, fuzzing))]
pub use cli::fuzz;
#[cfg(feature = "os")]
pub use cli::run;
