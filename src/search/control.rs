//! The switches and the stopwatch that a search shares with its caller.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

/// Tells the time since a search was asked for.
pub type Stopwatch = Box<dyn Fn() -> Duration + Send + Sync>;

/// Steers one search from outside.
pub struct Control {
    stopped: AtomicBool,
    pondering: AtomicBool,
    /// The time spent pondering, in microseconds.
    pondered: AtomicU64,
    stopwatch: Stopwatch,
}

impl Control {
    /// A control whose stopwatch stands still, for a search that has no time limit.
    pub fn untimed() -> Arc<Self> {
        Self::new(Box::new(|| Duration::ZERO), false)
    }

    /// While a search is pondering, its time limits do not apply.
    pub fn new(stopwatch: Stopwatch, pondering: bool) -> Arc<Self> {
        Arc::new(Self {
            stopped: AtomicBool::new(false),
            pondering: AtomicBool::new(pondering),
            pondered: AtomicU64::new(0),
            stopwatch,
        })
    }

    /// Ends the search as soon as it can.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Lets the time limits apply. The time spent pondering counts towards the soft one only.
    pub fn ponderhit(&self) {
        self.pondered.store(self.elapsed().as_micros() as u64, Relaxed);
        self.pondering.store(false, Release);
    }

    /// Whether the caller has asked the search to end.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Whether the search is on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Acquire)
    }

    /// How much of the `elapsed` time the search has taken from its own side's clock.
    pub fn on_the_clock(&self, elapsed: Duration) -> Duration {
        elapsed.saturating_sub(Duration::from_micros(self.pondered.load(Relaxed)))
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        (self.stopwatch)()
    }
}
