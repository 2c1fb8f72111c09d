//! The bindings for JavaScript, and nothing else.

use wasm_bindgen::prelude::*;

use crate::engine::bench::{self, DEFAULT_DEPTH};
use crate::eval::nnue::{self, Network};
use crate::search::{DEFAULT_HASH_MB, Searcher};

/// Runs the bench, and returns its count of nodes.
#[wasm_bindgen(js_name = benchNodes)]
pub fn bench_nodes() -> Result<u64, JsError> {
    let mut searcher = Searcher::new(Network::embedded(), DEFAULT_HASH_MB)?;
    let totals = bench::run(DEFAULT_DEPTH, |request| {
        searcher.clear();
        Ok::<_, JsError>(searcher.search(&request))
    })?;
    Ok(totals.nodes)
}

/// The name of the vector kernel in use.
#[wasm_bindgen(js_name = kernelName)]
pub fn kernel_name() -> String {
    nnue::kernel_name().to_owned()
}
