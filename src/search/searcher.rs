//! A search on the caller's own thread.

use std::io;
use std::sync::Arc;

use super::job::Job;
use super::root_moves::RootMoves;
use super::tablebase::run_on_to_mate;
use super::tt::{AllocError, TranspositionTable};
use super::worker::{ThreadData, Worker};
use super::{Control, Event, Limits, Line, Outcome, Progress, Request};
use crate::chess::Game;
use crate::eval::nnue::Network;

/// The size of the TT of a biased search or a quick one, in megabytes.
const SCRATCH_MB: usize = 1;
/// The nodes for a move of a mating line: a few milliseconds.
const QUICK_SEARCH_NODES: u64 = 3000;

/// The transposition tables, which the searchers of a pool share.
#[derive(Clone)]
pub(super) struct SharedTts {
    pub main: Arc<TranspositionTable>,
    /// Cleared for each biased or quick search, which so leaves the main one alone.
    scratch: Arc<TranspositionTable>,
}

impl SharedTts {
    pub fn new(hash_mb: usize) -> Result<Self, AllocError> {
        let table = |megabytes| TranspositionTable::new(megabytes, None).map(Arc::new);
        Ok(Self { main: table(hash_mb)?, scratch: table(SCRATCH_MB)? })
    }
}

/// Searches with one thread. The same requests give the same results.
///
/// The deepest search needs several megabytes of stack.
pub struct Searcher {
    pub(super) tts: SharedTts,
    pub(super) data: ThreadData,
}

impl Searcher {
    /// A searcher with an empty TT of `hash_mb` megabytes.
    pub fn new(network: Arc<Network>, hash_mb: usize) -> Result<Self, AllocError> {
        let tts = SharedTts::new(hash_mb)?;
        tts.main.clear(0, 1);
        Self::sharing(tts, network).map_err(|cause| AllocError { megabytes: hash_mb, cause })
    }

    pub(super) fn sharing(tts: SharedTts, network: Arc<Network>) -> io::Result<Self> {
        Ok(Self { tts, data: ThreadData::new(network)? })
    }

    /// Searches in silence until one of the request's limits, other than a time, is met.
    pub fn search(&mut self, request: &Request) -> Outcome {
        self.search_under(request, Control::untimed(), None)
    }

    /// Searches until a limit is met or `control` says stop, and reports to `listener` as it goes.
    pub fn search_under(
        &mut self,
        request: &Request,
        control: Arc<Control>,
        mut listener: Option<&mut dyn FnMut(Event)>,
    ) -> Outcome {
        let job = self.prepare(request, control);
        let mut moves = job.root_moves.clone();
        self.lead(&job, &mut moves, listener.as_mut().map(|listener| listener as _));
        let mut outcome = job.outcome(&moves, &mut self.data);
        self.complete_table_lines(request, &job, &mut outcome);
        if let Some(listener) = listener {
            request.take_faults().for_each(listener);
        }
        outcome
    }

    /// What the TT holds of a position that an earlier search met.
    #[cfg(feature = "os")]
    pub fn recall(&self, position: &crate::chess::KeyedPosition) -> Option<super::tt::Entry> {
        self.tts.main.probe(position.key(), 0)
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.tts.main.clear(0, 1);
        self.data.clear();
    }

    /// Makes the job. A biased search gets a clean slate.
    pub(super) fn prepare(&mut self, request: &Request, control: Arc<Control>) -> Job {
        let tt = if request.bias.is_some() {
            self.tts.scratch.clear(0, 1);
            self.data.clear();
            &self.tts.scratch
        } else {
            &self.tts.main
        };
        Job::new(request, control, Arc::clone(tt))
    }

    /// Searches as the job's main thread, which decides when it ends.
    pub(super) fn lead(
        &mut self,
        job: &Job,
        moves: &mut RootMoves,
        listener: Option<&mut dyn FnMut(Event)>,
    ) {
        Worker::new(job, &mut self.data, true, listener.map(|listener| listener as _))
            .deepen_iteratively(moves);
    }

    /// Runs each line of a table win or loss on to mate, as far as the clock allows.
    pub(super) fn complete_table_lines(
        &mut self,
        request: &Request,
        job: &Job,
        outcome: &mut Outcome,
    ) {
        let Progress { lines, elapsed, .. } = &mut outcome.progress;
        let searched_for = *elapsed;
        for line in lines {
            let Some(tables) = job.tables_deciding(line) else { continue };
            let has_time = || job.has_time_left(searched_for);
            run_on_to_mate(line, &job.game, tables, &has_time, |game| {
                self.quick_search(request, game)
            });
            *elapsed = job.control.elapsed();
        }
    }

    /// The best line of a small search with a request's tables, which leaves the main TT alone.
    fn quick_search(&mut self, request: &Request, game: &Game) -> Line {
        let limits = Limits { nodes: Some(QUICK_SEARCH_NODES), ..Limits::default() };
        let tablebase = request.tablebase.clone();
        let request = Request { tablebase, ..Request::new(game.clone(), limits) };
        self.tts.scratch.clear(0, 1);
        let job = Job::new(&request, Control::untimed(), Arc::clone(&self.tts.scratch));
        let mut moves = job.root_moves.clone();
        self.lead(&job, &mut moves, None);
        job.outcome(&moves, &mut self.data).best_line().clone()
    }

    /// Searches until the job's main thread is done.
    pub(super) fn help(&mut self, job: &Job, moves: &mut RootMoves) {
        Worker::new(job, &mut self.data, false, None).deepen_iteratively(moves);
    }
}
