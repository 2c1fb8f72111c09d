//! One search in progress: its reports, and the gate that holds its result back.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded, unbounded};
use shakmaty::Move;

use super::Go;
use crate::search::{Control, Event, Outcome, Pool, Progress, Request};

/// What the engine tells a front end about one search.
#[derive(Clone, Debug)]
pub enum Report {
    /// The best lines so far.
    Progress(Progress),
    /// A long search has started on the root move with this number, counted from one.
    CurrentMove { depth: u32, mv: Move, number: usize },
    /// Something that the user should know, such as a damaged file.
    Notice(String),
    /// The result, and the last report.
    Finished(Outcome),
}

impl From<Event> for Report {
    fn from(event: Event) -> Self {
        match event {
            Event::Progress(progress) => Self::Progress(progress),
            Event::CurrentMove { depth, mv, number } => Self::CurrentMove { depth, mv, number },
            Event::Fault(message) => Self::Notice(message),
        }
    }
}

/// The engine's handle on a search.
///
/// Its two channels carry nothing. Each signals by closing, which cannot be missed or done twice.
pub struct Running {
    control: Arc<Control>,
    pondering: bool,
    infinite: bool,
    /// While this lives, the result waits.
    hold: Option<Sender<Infallible>>,
    /// Closes once the result is sent.
    finished: Receiver<Infallible>,
}

impl Running {
    pub fn start(pool: &mut Pool, request: Request, go: &Go) -> (Self, Receiver<Report>) {
        let control = Control::since(go.asked_at.unwrap_or_else(Instant::now), go.ponder);
        let (hold, released) = bounded(0);
        let (unfinished, finished) = bounded(0);
        let (sender, reports) = unbounded();
        let hold = (go.ponder || go.infinite).then_some(hold);
        let events = sender.clone();
        pool.start(
            request,
            Arc::clone(&control),
            move |event| send(&events, event.into()),
            move |outcome| {
                finish(&sender, outcome, &released);
                drop(unfinished);
            },
        );
        (Self { control, pondering: go.ponder, infinite: go.infinite, hold, finished }, reports)
    }

    pub fn stop(&mut self) {
        self.hold = None;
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

fn send(sender: &Sender<Report>, report: Report) {
    // A front end that has dropped its receiver no longer cares.
    let _ = sender.send(report);
}

/// Sends the result once it is released. It runs on the search thread, which has nothing else to do.
fn finish(sender: &Sender<Report>, outcome: Outcome, released: &Receiver<Infallible>) {
    if released.try_recv() == Err(TryRecvError::Empty) {
        // The wait may be long, so show what was found.
        send(sender, Report::Progress(outcome.progress.clone()));
        wait_until_closed(released);
    }
    send(sender, Report::Finished(outcome));
}

fn wait_until_closed(signal: &Receiver<Infallible>) {
    let Err(_closed) = signal.recv();
}
