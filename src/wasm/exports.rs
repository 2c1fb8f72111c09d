//! What JavaScript can call.

use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::session::Session;
use crate::engine::bench::{self, DEFAULT_DEPTH};
use crate::eval::nnue::{self, Network};
use crate::search::{DEFAULT_HASH_MB, Searcher};

/// The engine and the coach.
#[wasm_bindgen]
pub struct Coach(Session);

#[wasm_bindgen]
impl Coach {
    /// A coach that has been asked nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Session::new().map(Self).map_err(|error| JsError::new(&error.to_string()))
    }

    /// Answers a request, both in JSON. `file` holds the games of a request to read some.
    pub fn answer(&mut self, request: &str, file: &[u8]) -> String {
        self.0.answer(request, file)
    }
}

#[wasm_bindgen]
extern "C" {
    /// JavaScript's clock, in milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Runs the bench, and returns its nodes and the microseconds that the searches took.
#[wasm_bindgen]
pub fn bench() -> Result<Vec<u64>, JsError> {
    let mut searcher = Searcher::new(Network::embedded(), DEFAULT_HASH_MB)?;
    let totals = bench::run(DEFAULT_DEPTH, |request| {
        searcher.clear();
        let start = now();
        let mut outcome = searcher.search(&request);
        outcome.progress.elapsed = Duration::from_secs_f64((now() - start) / 1000.0);
        Ok::<_, JsError>(outcome)
    })?;
    Ok(vec![totals.nodes, totals.elapsed.as_micros() as u64])
}

/// The name of the vector kernel in use.
#[wasm_bindgen(js_name = kernelName)]
pub fn kernel_name() -> String {
    nnue::kernel_name().to_owned()
}
