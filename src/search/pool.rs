//! The search threads. All search the same root and help each other through the table (Lazy SMP).

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Context;
use crossbeam_channel::{Receiver, Sender, unbounded};

use super::job::Job;
use super::root_moves::RootMoves;
use super::table::{AllocError, Table};
use super::worker::{Worker, Workspace};
use super::{Bound, Control, Event, Outcome, Request, thread_builder};
use crate::nnue::{Evaluator, Network};

/// The size of a new pool's table, in megabytes.
pub const DEFAULT_HASH_MB: usize = 16;
/// The same for the table of a search with a taste, which is cleared for each one.
const SCRATCH_MB: usize = 1;

type Task = Box<dyn FnOnce(&mut Workspace) + Send>;

/// A thread that runs tasks in order, and ends when its last handle is dropped.
#[derive(Clone)]
struct Thread(Sender<Task>);

impl Thread {
    fn spawn(network: Arc<Network>) -> std::io::Result<Self> {
        let (sender, tasks) = unbounded::<Task>();
        let mut workspace = Workspace::new(network)?;
        thread_builder("search").spawn(move || {
            tasks.iter().for_each(|task| task(&mut workspace));
        })?;
        Ok(Self(sender))
    }

    /// Queues a task, and returns where its result will arrive.
    fn run<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Workspace) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (sender, result) = crossbeam_channel::bounded(1);
        // Nobody need wait for the result, and whoever does learns of a dead thread from `recv`.
        let _ = self.0.send(Box::new(move |workspace| drop(sender.send(task(workspace)))));
        result
    }
}

/// Search threads with their shared table. Its settings may change only between searches.
pub struct Pool {
    /// The main thread, then the helpers.
    threads: Vec<Thread>,
    table: Arc<Table>,
    scratch: Arc<Table>,
    network: Arc<Network>,
}

impl Pool {
    /// One thread and a table of [`DEFAULT_HASH_MB`].
    pub fn new(network: Arc<Network>) -> anyhow::Result<Self> {
        let mut pool = Self {
            threads: Vec::new(),
            table: Arc::new(Table::new(DEFAULT_HASH_MB, None)?),
            scratch: Arc::new(Table::new(SCRATCH_MB, None)?),
            network,
        };
        pool.set_threads(1)?;
        pool.clear();
        Ok(pool)
    }

    /// Changes the number of threads, or on an error keeps those that there were.
    pub fn set_threads(&mut self, count: usize) -> anyhow::Result<()> {
        let more = (self.threads.len()..count).map(|_| Thread::spawn(Arc::clone(&self.network)));
        let more: Vec<Thread> = more
            .collect::<Result<_, _>>()
            .with_context(|| format!("cannot start {count} threads"))?;
        // The first write to each page of the histories should not happen on the clock.
        wait_for(more.iter().map(|thread| thread.run(Workspace::clear)));
        self.threads.extend(more);
        self.threads.truncate(count.max(1));
        Ok(())
    }

    /// Replaces the table with an empty one, or on an error keeps the old one.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), AllocError> {
        self.table = Arc::new(Table::new(megabytes, Some(&self.table))?);
        self.clear();
        Ok(())
    }

    /// Changes the network, and forgets the old one's scores.
    pub fn set_network(&mut self, network: Arc<Network>) {
        for thread in &self.threads {
            let network = Arc::clone(&network);
            thread.run(|workspace| workspace.evaluator = Evaluator::new(network));
        }
        self.network = network;
        self.clear();
    }

    /// Forgets every earlier search, and returns when that is done.
    pub fn clear(&mut self) {
        let shares = self.threads.len();
        wait_for(self.threads.iter().enumerate().map(|(share, thread)| {
            let table = Arc::clone(&self.table);
            thread.run(move |workspace| {
                table.clear(share, shares);
                workspace.clear();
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
        let (table, helpers) = match request.taste {
            Some(_) => (Arc::clone(&self.scratch), Vec::new()),
            None => (Arc::clone(&self.table), self.threads[1..].to_vec()),
        };
        self.threads[0].run(move |workspace| {
            if request.taste.is_some() {
                table.clear(0, 1);
                workspace.clear();
            }
            let job = prepare(&request, control, table, &mut on_event);
            let outcome = lead(job, &helpers, workspace, &mut on_event);
            for fault in request.tablebase.iter().flat_map(|tables| tables.take_faults()) {
                on_event(Event::Fault(fault));
            }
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
    request: &Request,
    control: Arc<Control>,
    table: Arc<Table>,
    on_event: &mut dyn FnMut(Event),
) -> Job {
    catch_unwind(AssertUnwindSafe(|| Job::new(request, Arc::clone(&control), Arc::clone(&table))))
        .unwrap_or_else(|panic| {
            on_event(Event::Fault(describe(&*panic)));
            Job::new(&Request { tablebase: None, ..request.clone() }, control, table)
        })
}

/// The main thread's part: starts the helpers, searches, stops them and chooses the result.
fn lead(
    job: Job,
    helpers: &[Thread],
    workspace: &mut Workspace,
    on_event: &mut dyn FnMut(Event),
) -> Outcome {
    let job = Arc::new(job);
    let help = |helper: &Thread| {
        let job = Arc::clone(&job);
        helper.run(move |workspace| search_guarded(&job, workspace, None))
    };
    let results: Vec<_> = helpers.iter().map(help).collect();
    let (mut best, fault) = search_guarded(&job, workspace, Some(on_event));
    job.finished.store(true, Relaxed);

    let mut faults = Vec::from_iter(fault);
    for (moves, fault) in results.iter().flat_map(Receiver::recv) {
        faults.extend(fault);
        // A search to a fixed depth reports that depth, whatever a helper has found.
        if job.limits.depth.is_none() && is_better(&moves, &best) {
            best = moves;
        }
    }
    faults.dedup();
    faults.into_iter().map(Event::Fault).for_each(on_event);
    job.outcome(&best, workspace)
}

/// Searches, and returns what was found even if a panic ended it.
fn search_guarded(
    job: &Job,
    workspace: &mut Workspace,
    listener: Option<&mut dyn FnMut(Event)>,
) -> (RootMoves, Option<String>) {
    let mut moves = job.root_moves.clone();
    let is_main = listener.is_some();
    let result = catch_unwind(AssertUnwindSafe(|| {
        let listener = listener.map(|listener| listener as &mut dyn FnMut(Event));
        Worker::new(job, workspace, is_main, listener).deepen(&mut moves);
    }));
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
