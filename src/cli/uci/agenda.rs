//! Decides when each command's turn comes. It is the one owner of the protocol's state.
//!
//! Commands take effect in the order in which they were sent, so while a job (a search or a tool)
//! runs, the others wait. `stop`, `ponderhit` and `quit` do not wait: they apply to every job sent
//! before them, running or not.

use std::collections::VecDeque;
use std::time::Instant;

use super::command::Command;

/// When this many commands wait, no more are read until there is room.
const MAX_WAITING: usize = 4096;

/// A command in its place in the order.
#[derive(Clone, Debug)]
pub struct Entry {
    pub command: Command,
    /// When a search's clock started to run.
    pub asked_at: Instant,
    stopped: bool,
    /// A script that runs a tool and quits wants the tool's result first.
    outlasts_quit: bool,
}

impl Entry {
    fn is_job(&self) -> bool {
        matches!(self.command, Command::Go(_) | Command::Tool(_))
    }

    fn is_open_ended(&self) -> bool {
        matches!(&self.command, Command::Go(go) if go.is_open_ended())
    }

    fn needs_idle_engine(&self) -> bool {
        self.is_job() || matches!(self.command, Command::SetOption { .. } | Command::NewGame)
    }
}

/// The running job and the commands behind it.
#[derive(Default)]
pub struct Agenda {
    running: Option<Entry>,
    waiting: VecDeque<Entry>,
    /// When a job last ran to its own end.
    free_since: Option<Instant>,
    closed: bool,
}

impl Agenda {
    /// Takes a command that was read at the given time.
    pub fn accept(&mut self, command: Command, read_at: Instant) {
        match command {
            Command::Stop => self.stop_where(|_| true),
            Command::PonderHit => self.ponderhit(read_at),
            Command::Quit => {
                self.stop_where(|entry| !entry.outlasts_quit);
                self.closed = true;
            }
            command => {
                let outlasts_quit = matches!(command, Command::Tool(_));
                let entry = Entry { command, asked_at: read_at, stopped: false, outlasts_quit };
                // A job would wait for ever behind an endless search, and so would a `stop` that
                // there is no room to read.
                if entry.is_job() {
                    self.stop_where(Entry::is_open_ended);
                }
                self.waiting.push_back(entry);
                if self.waiting.len() >= MAX_WAITING {
                    self.stop_where(Entry::is_open_ended);
                }
            }
        }
    }

    /// The client has paused, so it is no script, and a `quit` from now on means at once.
    pub fn note_pause(&mut self) {
        self.entries().for_each(|entry| entry.outlasts_quit = false);
    }

    /// The input has ended. Jobs that can finish by themselves are left to, as a script expects.
    pub fn close(&mut self) {
        self.stop_where(Entry::is_open_ended);
        self.closed = true;
    }

    /// The next command whose turn has come. A job counts as running until [`Self::finish_job`].
    pub fn take_due(&mut self) -> Option<Entry> {
        let Some(running) = &self.running else {
            let mut entry = self.waiting.pop_front()?;
            if entry.is_job() {
                // The second search of a script has not been on the clock during the first.
                entry.asked_at = entry.asked_at.max(self.free_since.unwrap_or(entry.asked_at));
                self.running = Some(entry.clone());
            }
            return Some(entry);
        };
        // A stopped job ends in a moment, and `readyok` should then vouch for all before it.
        if running.stopped {
            return None;
        }
        if running.is_open_ended() && !self.waiting.front()?.needs_idle_engine() {
            return self.waiting.pop_front();
        }
        let ping = self.waiting.iter().position(|e| matches!(e.command, Command::IsReady))?;
        self.waiting.remove(ping)
    }

    /// The running job has ended.
    pub fn finish_job(&mut self, now: Instant) {
        if self.running.take().is_some_and(|job| !job.stopped) {
            self.free_since = Some(now);
        }
    }

    /// Whether the running job should end now.
    pub fn is_stopping(&self) -> bool {
        self.running.as_ref().is_some_and(|job| job.stopped)
    }

    /// Whether to read another command.
    pub fn has_room(&self) -> bool {
        !self.closed && self.waiting.len() < MAX_WAITING
    }

    /// Whether everything is done and nothing more will come.
    pub fn is_done(&self) -> bool {
        self.closed && self.running.is_none() && self.waiting.is_empty()
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.running.iter_mut().chain(&mut self.waiting)
    }

    fn stop_where(&mut self, applies: impl Fn(&Entry) -> bool) {
        for entry in self.entries() {
            entry.stopped |= applies(entry);
        }
    }

    fn ponderhit(&mut self, read_at: Instant) {
        for entry in self.entries() {
            if let Command::Go(go) = &mut entry.command
                && std::mem::take(&mut go.ponder)
            {
                entry.asked_at = read_at;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// An agenda that read these lines at `start`, with its first job running.
    fn running(lines: &[&str], start: Instant) -> Agenda {
        let mut agenda = Agenda::default();
        for line in lines {
            agenda.accept(Command::parse(line).unwrap(), start);
        }
        assert!(agenda.take_due().unwrap().is_job());
        agenda
    }

    fn due(agenda: &mut Agenda) -> Option<Command> {
        agenda.take_due().map(|entry| entry.command)
    }

    #[test]
    fn only_isready_overtakes_a_search_that_will_end() {
        let mut agenda = running(&["go depth 9", "d", "go depth 1", "isready"], Instant::now());
        assert!(matches!(due(&mut agenda), Some(Command::IsReady)));
        assert!(due(&mut agenda).is_none());
    }

    #[test]
    fn what_leaves_the_search_alone_need_not_wait_for_an_endless_one() {
        let mut agenda = running(&["go infinite", "d", "ucinewgame", "eval"], Instant::now());
        assert!(matches!(due(&mut agenda), Some(Command::Display)));
        assert!(due(&mut agenda).is_none());
    }

    #[test]
    fn after_stop_readyok_waits_for_the_options_before_it() {
        let lines = ["go infinite", "stop", "setoption name Hash value 64", "isready"];
        let mut agenda = running(&lines, Instant::now());
        assert!(due(&mut agenda).is_none());
        agenda.finish_job(Instant::now());
        assert!(matches!(due(&mut agenda), Some(Command::SetOption { .. })));
        assert!(matches!(due(&mut agenda), Some(Command::IsReady)));
    }

    #[test]
    fn the_clock_runs_from_reading_go_except_behind_a_whole_search() {
        let start = Instant::now();
        for (between, expected) in [("stop", start), ("d", start + SECOND)] {
            let mut agenda = running(&["go movetime 1000", between, "go wtime 50"], start);
            agenda.finish_job(start + SECOND);
            let second = std::iter::from_fn(|| agenda.take_due()).last().unwrap();
            assert_eq!(second.asked_at, expected);
            assert!(!agenda.is_stopping());
        }
    }

    #[test]
    fn quit_spares_a_tool_only_at_the_end_of_a_script() {
        for (job, paused, stops) in
            [("go perft 7", false, false), ("go perft 7", true, true), ("go depth 9", false, true)]
        {
            let mut agenda = running(&[job], Instant::now());
            if paused {
                agenda.note_pause();
            }
            agenda.accept(Command::Quit, Instant::now());
            assert_eq!(agenda.is_stopping(), stops, "{job}, paused: {paused}");
        }
    }

    #[test]
    fn a_full_agenda_ends_an_endless_search() {
        let mut agenda = running(&["go infinite"], Instant::now());
        while agenda.has_room() {
            assert!(!agenda.is_stopping());
            agenda.accept(Command::NewGame, Instant::now());
        }
        assert!(agenda.is_stopping());
    }
}
