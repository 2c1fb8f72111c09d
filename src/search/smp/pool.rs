//! The search threads, each of which keeps a [`Searcher`].

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Context;
use crossbeam_channel::{Receiver, Sender, unbounded};

use super::thread_builder;
use crate::eval::nnue::{Evaluator, Network};
use crate::search::job::Job;
use crate::search::root_moves::RootMoves;
use crate::search::searcher::{Searcher, SharedTts};
use crate::search::tt::{AllocError, DEFAULT_HASH_MB, TranspositionTable};
use crate::search::{Bound, Control, Event, Outcome, Request};

type Task = Box<dyn FnOnce(&mut Searcher) + Send>;

/// A thread that runs tasks in order, and ends when its last handle is dropped.
#[derive(Clone)]
struct Thread(Sender<Task>);

impl Thread {
    fn spawn(mut searcher: Searcher) -> std::io::Result<Self> {
        let (sender, tasks) = unbounded::<Task>();
        thread_builder("search").spawn(move || {
            tasks.iter().for_each(|task| task(&mut searcher));
        })?;
        Ok(Self(sender))
    }

    /// Queues a task, and returns where its result will arrive.
    fn run<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Searcher) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (sender, result) = crossbeam_channel::bounded(1);
        // Nobody need wait for the result, and whoever does learns of a dead thread from `recv`.
        let _ = self.0.send(Box::new(move |searcher| drop(sender.send(task(searcher)))));
        result
    }
}

/// Search threads with their shared TT. Its settings may change only between searches.
pub struct Pool {
    /// The main thread, then the helpers.
    threads: Vec<Thread>,
    tts: SharedTts,
    network: Arc<Network>,
}

impl Pool {
    /// One thread and a TT of [`DEFAULT_HASH_MB`].
    pub fn new(network: Arc<Network>) -> anyhow::Result<Self> {
        let mut pool = Self { threads: Vec::new(), tts: SharedTts::new(DEFAULT_HASH_MB)?, network };
        pool.set_threads(1)?;
        pool.clear();
        Ok(pool)
    }

    /// Changes the number of threads, or on an error keeps those that there were.
    pub fn set_threads(&mut self, count: usize) -> anyhow::Result<()> {
        let searcher = || Searcher::sharing(self.tts.clone(), Arc::clone(&self.network));
        let more = (self.threads.len()..count).map(|_| Thread::spawn(searcher()?));
        let more: Vec<Thread> = more
            .collect::<Result<_, _>>()
            .with_context(|| format!("cannot start {count} threads"))?;
        // The first write to each page of the histories should not happen on the clock.
        wait_for(more.iter().map(|thread| thread.run(|searcher| searcher.data.clear())));
        self.threads.extend(more);
        self.threads.truncate(count.max(1));
        Ok(())
    }

    /// Replaces the TT with an empty one, or on an error keeps the old one.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), AllocError> {
        self.tts.main = Arc::new(TranspositionTable::new(megabytes, Some(&self.tts.main))?);
        // Every thread lets go of the old TT before the new one is filled.
        wait_for(self.threads.iter().map(|thread| {
            let tts = self.tts.clone();
            thread.run(|searcher| searcher.tts = tts)
        }));
        self.clear();
        Ok(())
    }

    /// Changes the network, and forgets the old one's scores.
    pub fn set_network(&mut self, network: Arc<Network>) {
        for thread in &self.threads {
            let network = Arc::clone(&network);
            thread.run(|searcher| searcher.data.evaluator = Evaluator::new(network));
        }
        self.network = network;
        self.clear();
    }

    /// Forgets every earlier search, and returns when that is done.
    pub fn clear(&mut self) {
        let shares = self.threads.len();
        wait_for(self.threads.iter().enumerate().map(|(share, thread)| {
            thread.run(move |searcher| {
                searcher.tts.main.clear(share, shares);
                searcher.data.clear();
            })
        }));
    }

    /// Starts a search and returns at once.
    ///
    /// The main search thread calls `on_event` as it goes and then `on_finish`, even after a panic.
    /// A search that meets a limit or runs out of depth ends even while it is pondering.
    pub fn start(
        &mut self,
        request: Request,
        control: Arc<Control>,
        mut on_event: impl FnMut(Event) + Send + 'static,
        on_finish: impl FnOnce(Outcome) + Send + 'static,
    ) {
        let helpers = if request.bias.is_some() { Vec::new() } else { self.threads[1..].to_vec() };
        self.threads[0].run(move |searcher| {
            let job = prepare(searcher, &request, control, &mut on_event);
            let outcome = lead(searcher, &request, job, &helpers, &mut on_event);
            request.take_faults().for_each(on_event);
            on_finish(outcome);
        });
    }
}

/// Starts every task before it waits for the first.
fn wait_for(tasks: impl Iterator<Item = Receiver<()>>) {
    for done in tasks.collect::<Vec<_>>() {
        let _ = done.recv();
    }
}

/// Makes the job, without the tablebases if reading them for the root panics.
fn prepare(
    searcher: &mut Searcher,
    request: &Request,
    control: Arc<Control>,
    on_event: &mut dyn FnMut(Event),
) -> Job {
    catch_unwind(AssertUnwindSafe(|| searcher.prepare(request, Arc::clone(&control))))
        .unwrap_or_else(|panic| {
            on_event(Event::Fault(describe(&*panic)));
            searcher.prepare(&Request { tablebase: None, ..request.clone() }, control)
        })
}

/// The main thread's part: starts the helpers, searches, stops them and chooses the result.
fn lead(
    searcher: &mut Searcher,
    request: &Request,
    job: Job,
    helpers: &[Thread],
    on_event: &mut dyn FnMut(Event),
) -> Outcome {
    let job = Arc::new(job);
    let help = |helper: &Thread| {
        let job = Arc::clone(&job);
        helper.run(move |searcher| guarded(&job, |moves| searcher.help(&job, moves)))
    };
    let results: Vec<_> = helpers.iter().map(help).collect();
    let (mut best, fault) = guarded(&job, |moves| searcher.lead(&job, moves, Some(on_event)));
    job.finished.store(true, Relaxed);

    let mut faults = Vec::from_iter(fault);
    for (moves, fault) in results.iter().flat_map(Receiver::recv) {
        faults.extend(fault);
        // A search to a fixed depth reports that depth, whatever a helper has found.
        if job.limits.depth.is_none() && is_better(&moves, &best) {
            best = moves;
        }
    }
    let (outcome, fault) = conclude(searcher, request, &job, &best);
    faults.extend(fault);
    faults.dedup();
    faults.into_iter().map(Event::Fault).for_each(on_event);
    outcome
}

/// The result, with each line cut to its first move if reading the tables for the rest panics.
fn conclude(
    searcher: &mut Searcher,
    request: &Request,
    job: &Job,
    best: &RootMoves,
) -> (Outcome, Option<String>) {
    let whole = catch_unwind(AssertUnwindSafe(|| {
        let mut outcome = job.outcome(best, &mut searcher.data);
        searcher.complete_table_lines(request, job, &mut outcome);
        outcome
    }));
    match whole {
        Ok(outcome) => (outcome, None),
        Err(panic) => (job.bare_outcome(best, &mut searcher.data), Some(describe(&*panic))),
    }
}

/// Searches, and returns what was found even if a panic ended it.
fn guarded(job: &Job, search: impl FnOnce(&mut RootMoves)) -> (RootMoves, Option<String>) {
    let mut moves = job.root_moves.clone();
    let result = catch_unwind(AssertUnwindSafe(|| search(&mut moves)));
    (moves, result.err().map(|panic| describe(&*panic)))
}

/// Whether a helper has found a nearer win than the best so far, or a better score by looking deeper.
fn is_better(helper: &RootMoves, best: &RootMoves) -> bool {
    match (&helper.lines()[..], &best.lines()[..]) {
        ([new], [old]) if best.multi_pv == 1 => {
            new.bound == Bound::Exact
                && new.score > old.score
                && (new.depth > old.depth || new.score.is_win())
        }
        (_, old) => old.is_empty(),
    }
}

fn describe(panic: &(dyn Any + Send)) -> String {
    let text = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or_else(|| panic.downcast_ref::<&str>().copied());
    format!("a search thread panicked: {}", text.unwrap_or("no message"))
}
