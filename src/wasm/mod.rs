//! The bindings for the page, and nothing else: requests in JSON go to `coach`, and its views come
//! back. `web/src/coach/protocol.ts` is the other end.
//!
//! Each request carries all the state that it needs, so the page can restart the module at any time.
//! What a [`session::Session`] keeps between requests only saves work.

#[cfg(target_arch = "wasm32")]
mod exports;
mod games;
mod play;
mod review;
mod session;
#[cfg(test)]
mod tests;
