//! A search on the caller's own thread, for tools.

use std::sync::Arc;

use super::job::Job;
use super::table::{AllocError, Table};
use super::worker::{Worker, Workspace};
use super::{Control, Outcome, Request};
use crate::nnue::Network;

/// Searches with one thread and a table of its own. The same requests give the same results.
///
/// A deep search needs a thread from [`super::thread_builder`].
pub struct Searcher {
    table: Arc<Table>,
    workspace: Workspace,
}

impl Searcher {
    /// A searcher with an empty table of `hash_mb` megabytes.
    pub fn new(network: Arc<Network>, hash_mb: usize) -> Result<Self, AllocError> {
        let table = Arc::new(Table::new(hash_mb, None)?);
        table.clear(0, 1);
        let workspace =
            Workspace::new(network).map_err(|cause| AllocError { megabytes: hash_mb, cause })?;
        Ok(Self { table, workspace })
    }

    /// Searches until one of the request's limits is met.
    pub fn search(&mut self, request: &Request) -> Outcome {
        self.search_under(request, Control::new(false))
    }

    /// Searches until a limit is met or `control` says stop.
    pub fn search_under(&mut self, request: &Request, control: Arc<Control>) -> Outcome {
        let job = Job::new(request, control, Arc::clone(&self.table));
        let mut moves = job.root_moves.clone();
        Worker::new(&job, &mut self.workspace, true, None).deepen(&mut moves);
        job.outcome(&moves, &mut self.workspace)
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.table.clear(0, 1);
        self.workspace.clear();
    }
}
