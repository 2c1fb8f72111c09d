//! A search on the caller's own thread.

use std::io;
use std::sync::Arc;

use super::job::Job;
use super::root_moves::RootMoves;
use super::tt::{AllocError, TranspositionTable};
use super::worker::{ThreadData, Worker};
use super::{Control, Event, Outcome, Request};
use crate::eval::nnue::Network;

/// The size of the TT of a biased search, in megabytes.
const SCRATCH_MB: usize = 1;

/// The transposition tables, which the searchers of a pool share.
#[derive(Clone)]
pub(super) struct SharedTts {
    pub main: Arc<TranspositionTable>,
    /// Cleared for each biased search, which so leaves the main one alone.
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
        if let Some(listener) = listener {
            request.take_faults().for_each(listener);
        }
        job.outcome(&moves, &mut self.data)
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
            .deepen(moves);
    }

    /// Searches until the job's main thread is done.
    pub(super) fn help(&mut self, job: &Job, moves: &mut RootMoves) {
        Worker::new(job, &mut self.data, false, None).deepen(moves);
    }
}
