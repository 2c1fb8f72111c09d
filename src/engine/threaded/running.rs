//! One search in progress: its updates, and the gate that holds its result back.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded, unbounded};
use shakmaty::Move;

use crate::engine::plan::{Go, Plan};
use crate::search::{Control, Event, Outcome, Pool, Progress, Stopwatch};

/// What the engine tells a front end about one search.
#[derive(Clone, Debug)]
pub enum SearchUpdate {
    /// The best lines so far.
    Progress(Progress),
    /// A long search has started on the root move with this number, counted from one.
    CurrentMove { depth: u32, mv: Move, number: usize },
    /// Something that the user should know, such as a damaged file.
    Notice(String),
    /// The result, and the last update.
    Finished(Outcome),
}

impl From<Event> for SearchUpdate {
    fn from(event: Event) -> Self {
        match event {
            Event::Progress(progress) => Self::Progress(progress),
            Event::CurrentMove { depth, mv, number } => Self::CurrentMove { depth, mv, number },
            Event::Notice(message) | Event::Fault(message) => Self::Notice(message),
        }
    }
}

/// The engine's handle on a search.
///
/// Its channels carry nothing. Each signals by closing, which cannot be missed or done twice.
pub struct Running {
    control: Arc<Control>,
    pondering: bool,
    infinite: bool,
    /// While this lives, the result waits.
    hold: Option<Sender<Infallible>>,
    /// While this lives, a pause may go on.
    patience: Option<Sender<Infallible>>,
    /// Closes once the result is sent.
    finished: Receiver<Infallible>,
}

impl Running {
    pub fn start(
        pool: &mut Pool,
        Plan { request, notices, pause }: Plan,
        go: &Go,
        stopwatch: Stopwatch,
    ) -> (Self, Receiver<SearchUpdate>) {
        let control = Control::new(stopwatch, go.ponder);
        let (hold, released) = bounded(0);
        let (patience, stopped) = bounded(0);
        let (unfinished, finished) = bounded(0);
        let (sender, updates) = unbounded();
        let hold = (go.ponder || go.infinite).then_some(hold);
        let (events, stopwatch) = (sender.clone(), Arc::clone(&control));
        for notice in notices {
            send(&sender, SearchUpdate::Notice(notice));
        }
        pool.start(
            request,
            Arc::clone(&control),
            move |event| send(&events, event.into()),
            move |outcome| {
                hold_back(&sender, &outcome, &released);
                wait_at_most(pause.saturating_sub(stopwatch.elapsed()), &stopped);
                send(&sender, SearchUpdate::Finished(outcome));
                drop(unfinished);
            },
        );
        let (pondering, infinite, patience) = (go.ponder, go.infinite, Some(patience));
        (Self { control, pondering, infinite, hold, patience, finished }, updates)
    }

    pub fn stop(&mut self) {
        (self.hold, self.patience) = (None, None);
        self.control.stop();
    }

    pub fn ponderhit(&mut self) {
        if std::mem::take(&mut self.pondering) {
            self.hold.take_if(|_| !self.infinite);
            self.control.ponderhit();
        }
    }

    pub fn stop_and_wait(mut self) {
        self.stop();
        wait_until_closed(&self.finished);
    }
}

fn send(sender: &Sender<SearchUpdate>, update: SearchUpdate) {
    // A front end that has dropped its receiver no longer cares.
    let _ = sender.send(update);
}

/// Waits until the result is released. It runs on the search thread, which has nothing else to do.
fn hold_back(sender: &Sender<SearchUpdate>, outcome: &Outcome, released: &Receiver<Infallible>) {
    if released.try_recv() == Err(TryRecvError::Empty) {
        // The wait may be long, so show what was found.
        send(sender, SearchUpdate::Progress(outcome.progress.clone()));
        wait_until_closed(released);
    }
}

fn wait_at_most(time: Duration, signal: &Receiver<Infallible>) {
    if !time.is_zero() {
        let Err(_closed_or_timed_out) = signal.recv_timeout(time);
    }
}

fn wait_until_closed(signal: &Receiver<Infallible>) {
    let Err(_closed) = signal.recv();
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use shakmaty::{Chess, Position};

    use super::*;
    use crate::chess::Game;
    use crate::eval::nnue::Network;
    use crate::search::{Limits, Request};

    #[test]
    fn a_pause_holds_the_result_until_it_is_over_or_stopped() {
        const HOUR: Duration = Duration::from_secs(3600);
        let mut pool = Pool::new(Network::embedded()).unwrap();
        let mut start = |already_spent| {
            let go = Go::new(Limits { depth: Some(1), ..Limits::default() });
            let request = Request::new(Game::default(), go.limits);
            let plan = Plan { request, notices: Vec::new(), pause: HOUR };
            Running::start(&mut pool, plan, &go, Box::new(move || already_spent))
        };
        let (_running, updates) = start(HOUR);
        assert!(matches!(updates.recv(), Ok(SearchUpdate::Finished(_))));

        let (mut running, updates) = start(Duration::ZERO);
        assert!(updates.recv_timeout(Duration::from_millis(50)).is_err());
        running.stop();
        assert!(matches!(updates.recv(), Ok(SearchUpdate::Finished(_))));
    }

    #[test]
    fn a_panic_is_reported_and_its_legal_move_is_still_held_until_stop() {
        let has_panicked = AtomicBool::new(false);
        let stopwatch = Box::new(move || {
            assert!(has_panicked.swap(true, Ordering::Relaxed), "the stopwatch broke");
            Duration::ZERO
        });
        let mut pool = Pool::new(Network::embedded()).unwrap();
        let request = Request::new(Game::default(), Limits::default());
        let go = Go { infinite: true, ..Go::default() };
        let plan = Plan { request, notices: Vec::new(), pause: Duration::ZERO };
        let (running, updates) = Running::start(&mut pool, plan, &go, stopwatch);

        assert!(matches!(updates.recv(), Ok(SearchUpdate::Notice(text)) if text.contains("broke")));
        assert!(matches!(updates.recv(), Ok(SearchUpdate::Progress(_))));
        assert!(updates.recv_timeout(Duration::from_millis(20)).is_err());
        running.stop_and_wait();
        let Ok(SearchUpdate::Finished(outcome)) = updates.recv() else {
            panic!("there is no result")
        };
        assert!(Chess::new().is_legal(outcome.best_move().unwrap()));
    }
}
