//! Carries out commands as their turn comes, and passes on what the running job reports.

use std::fmt::Display;
use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use crossbeam_channel::{Receiver, never, select};
use shakmaty::Chess;

use super::agenda::{Agenda, Entry};
use super::command::Command;
use super::format::{self, Wording};
use super::go::GoCommand;
use super::input::Input;
use super::inspect;
use super::output::{Output, presentable};
use super::position::{PositionCommand, castling_notation};
use super::tool::{RunningTool, Tool};
use crate::chess::{Game, KeyedPosition};
use crate::cli::system::fresh_seed;
use crate::engine::{SearchUpdate, Setting, ThreadedEngine, read_option};
use crate::search::Stopwatch;

const NO_POSITION: &str = "there is no position, since the last one was refused";

/// What bad input leads to.
#[derive(Clone, Copy)]
pub enum OnBadInput {
    /// An `info string`, and the server goes on.
    Report,
    /// The server ends with an error.
    Fail,
}

enum Job {
    Search { updates: Receiver<SearchUpdate>, wording: Wording },
    Tool(RunningTool),
}

/// What the server wakes up for. `None` means that the source has ended.
enum Wake {
    Input(Option<Box<Input>>),
    Update(Option<SearchUpdate>),
    ToolLine(Option<Result<String>>),
}

/// The engine's side of the protocol, for one client.
pub struct Server<W: Write> {
    engine: ThreadedEngine,
    /// The engine's position, or `None` after one was refused.
    position: Option<KeyedPosition>,
    agenda: Agenda,
    job: Option<Job>,
    output: Output<W>,
    on_bad_input: OnBadInput,
    /// Makes the stopwatch of a search that was asked for at some time.
    stopwatch: fn(Instant) -> Stopwatch,
}

impl<W: Write> Server<W> {
    pub fn new(
        writer: W,
        on_bad_input: OnBadInput,
        stopwatch: fn(Instant) -> Stopwatch,
    ) -> Result<Self> {
        Ok(Self {
            engine: ThreadedEngine::new(fresh_seed())?,
            position: Some(KeyedPosition::new(Chess::new())),
            agenda: Agenda::default(),
            job: None,
            output: Output::new(writer),
            on_bad_input,
            stopwatch,
        })
    }

    /// Serves the client until it quits, its input ends or it stops reading.
    pub fn run(mut self, inputs: &Receiver<Input>) -> Result<()> {
        while !self.agenda.is_done() {
            match self.wait(inputs) {
                Wake::Input(Some(input)) => self.accept(*input)?,
                Wake::Input(None) => self.agenda.close(),
                Wake::Update(Some(update)) => self.pass_on(update)?,
                Wake::ToolLine(Some(Ok(line))) => self.output.write(&line)?,
                Wake::ToolLine(Some(Err(error))) => self.complain(error)?,
                Wake::Update(None) | Wake::ToolLine(None) => self.finish_job(),
            }
            self.catch_up()?;
        }
        Ok(())
    }

    fn wait(&self, inputs: &Receiver<Input>) -> Wake {
        let inputs = if self.agenda.has_room() { inputs } else { &never() };
        let (updates, lines) = match &self.job {
            Some(Job::Search { updates, .. }) => (updates, &never()),
            Some(Job::Tool(tool)) => (&never(), &tool.lines),
            None => (&never(), &never()),
        };
        select! {
            recv(inputs) -> input => Wake::Input(input.ok().map(Box::new)),
            recv(updates) -> update => Wake::Update(update.ok()),
            recv(lines) -> line => Wake::ToolLine(line.ok()),
        }
    }

    fn accept(&mut self, input: Input) -> Result<()> {
        self.output.log_input(&input.text)?;
        if input.after_pause {
            self.agenda.note_pause();
        }
        if let Some(command) = input.command {
            if matches!(command, Command::PonderHit) {
                self.engine.ponderhit();
            }
            self.agenda.accept(command, input.read_at);
        }
        Ok(())
    }

    /// Does all that the agenda says is due.
    fn catch_up(&mut self) -> Result<()> {
        loop {
            if self.agenda.is_stopping() {
                self.stop_job()?;
            }
            // Before each command, since the next may be slow and a `bestmove` must not wait.
            self.output.flush()?;
            match self.agenda.take_due() {
                Some(entry) => self.execute(entry)?,
                None => return Ok(()),
            }
        }
    }

    fn execute(&mut self, Entry { command, asked_at, .. }: Entry) -> Result<()> {
        match command {
            Command::Uci => self.answer(Ok(format::identity())),
            Command::IsReady => self.answer(Ok("readyok".to_owned())),
            Command::Help => self.answer(Ok(inspect::help())),
            Command::Display => self.answer(self.position().map(inspect::display)),
            Command::Eval => {
                let network = self.engine.network();
                self.answer(self.position().map(|at| inspect::evaluation(at, network)))
            }
            Command::SetOption { name, value } => match self.set_option(&name, &value) {
                Ok(notices) => Ok(notices.iter().try_for_each(|n| self.output.message(n))?),
                Err(error) => self.complain(error),
            },
            Command::NewGame => {
                self.engine.new_game(fresh_seed());
                Ok(())
            }
            Command::Position(position) => self.set_position(position),
            Command::Go(go) => self.start_search(&go, asked_at),
            Command::Tool(tool) => self.start_tool(tool),
            Command::Invalid(cause) => self.complain(cause),
            // The agenda acts on these as they arrive.
            Command::Stop | Command::PonderHit | Command::Quit => Ok(()),
        }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<Vec<String>> {
        let (setting, clamped) = read_option(name, value)?;
        if let Setting::DebugLogFile(path) = &setting {
            self.output.set_log(path)?;
        }
        let notices = self.engine.set(setting)?;
        Ok(clamped.into_iter().chain(notices).collect())
    }

    fn set_position(&mut self, command: Result<PositionCommand, String>) -> Result<()> {
        let complaint = command.as_ref().ok().and_then(PositionCommand::complaint);
        let game = command.and_then(|command| command.to_game(self.engine.settings().chess960));
        self.position = game.as_ref().ok().map(Game::position).cloned();
        if let Err(cause) = &game {
            self.complain(format_args!("position refused: {cause}"))?;
        } else if let Some(complaint) = complaint {
            self.complain(complaint)?;
        }
        // Not even a score may come from the position before a refused one.
        self.engine.set_position(game.unwrap_or_default());
        Ok(())
    }

    fn position(&self) -> Result<&KeyedPosition> {
        self.position.as_ref().context(NO_POSITION)
    }

    fn start_search(&mut self, command: &GoCommand, asked_at: Instant) -> Result<()> {
        let root = self.position.as_deref().cloned().unwrap_or_default();
        let (mut go, mut fault) = command.resolve(&root);
        if self.position.is_none() {
            // A search of no moves answers `(none)`, and keeps the rules on when to answer.
            go.root_moves = Some(Vec::new());
            fault = Some(NO_POSITION.to_owned());
        }
        if let Some(fault) = fault {
            self.complain(fault)?;
        }
        let updates = self.engine.start(go, (self.stopwatch)(asked_at));
        let wording = Wording::new(&root, self.engine.settings());
        self.job = Some(Job::Search { updates, wording });
        Ok(())
    }

    fn start_tool(&mut self, tool: Tool) -> Result<()> {
        let started = match tool {
            Tool::Perft(depth) => self.position().and_then(|position| {
                let castling = castling_notation(position, self.engine.settings().chess960);
                RunningTool::perft(Chess::clone(position), depth, castling)
            }),
            Tool::Bench(words) => RunningTool::bench(&words, self.engine.network()),
            Tool::GenFens(words) => RunningTool::genfens(words),
        };
        match started {
            Ok(tool) => self.job = Some(Job::Tool(tool)),
            Err(error) => {
                self.finish_job();
                self.complain(error)?;
            }
        }
        Ok(())
    }

    fn pass_on(&mut self, update: SearchUpdate) -> Result<()> {
        let Some(Job::Search { wording, .. }) = &self.job else { return Ok(()) };
        match update {
            SearchUpdate::Progress(progress) => self.output.write(&wording.progress(&progress))?,
            SearchUpdate::CurrentMove { depth, mv, number } => {
                self.output.write(&wording.current_move(depth, mv, number))?;
            }
            SearchUpdate::Notice(notice) => self.output.message(notice)?,
            SearchUpdate::Finished(outcome) => {
                self.output.write(&wording.progress(&outcome.progress))?;
                self.output.write(&wording.best_move(&outcome))?;
                self.finish_job();
            }
        }
        Ok(())
    }

    fn stop_job(&mut self) -> Result<()> {
        if let Some(Job::Tool(_)) = self.job {
            self.finish_job();
            self.output.message("stopped before the end")?;
        } else {
            self.engine.stop();
        }
        Ok(())
    }

    fn finish_job(&mut self) {
        self.job = None;
        self.agenda.finish_job(Instant::now());
    }

    fn answer(&mut self, answer: Result<String>) -> Result<()> {
        match answer {
            Ok(text) => Ok(self.output.write(&text)?),
            Err(error) => self.complain(error),
        }
    }

    fn complain(&mut self, cause: impl Display) -> Result<()> {
        match self.on_bad_input {
            OnBadInput::Report => Ok(self.output.message(cause)?),
            OnBadInput::Fail => bail!(presentable(cause)),
        }
    }
}
