//! Goes through the games of some files one at a time, and reviews those that were asked for.

use std::collections::HashSet;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use shakmaty::Color;

use super::args::Args;
use super::players::{self, Fit};
use super::report::GameReport;
use super::streams::{self, Games, Output};
use super::summaries::Summaries;
use super::workers::Workers;
use super::{paths, retry};
use crate::chess::pgn::{PgnError, PgnGame};
use crate::chess::text::printable;
use crate::cli::diagram::Style;
use crate::cli::prompt::Prompt;
use crate::coach::review::{Puzzle, Review, annotated, is_program, json, player_name};
use crate::engine::syzygy::SyzygyTables;
use crate::files::{is_closed_pipe, warn};
use crate::search::Tablebase;

/// Runs `rookling review`. It fails, once the other games are done, if any could not be read.
pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        !(args.retry && args.paths.iter().any(|path| streams::is_stdin(path))),
        "--retry reads your moves from standard input, so the games must come from a file"
    );
    let files = paths::files(&args.paths)?;
    let mut batch = Batch::new(&args, &files)?;
    for file in &files {
        batch.read(file)?;
    }
    batch.finish()
}

/// A game that was asked for, and where it is from.
struct Entry<'a> {
    file: &'a Path,
    number: usize,
    game: PgnGame,
    /// The sides that `--player` means.
    sides: Option<Vec<Color>>,
}

impl Entry<'_> {
    /// The one side whose moves are told of, if not both.
    fn player(&self) -> Option<Color> {
        self.sides.as_ref().filter(|sides| sides.len() == 1).map(|sides| sides[0])
    }

    /// Who gets puzzles and a summary: those who were asked for, or else the people.
    fn pupils(&self) -> Vec<Color> {
        let people = Color::ALL.into_iter().filter(|&side| !is_program(&self.game, side));
        self.sides.clone().unwrap_or_else(|| people.collect())
    }
}

/// The run through all the files.
struct Batch<'a> {
    args: &'a Args,
    has_several_files: bool,
    workers: Workers,
    output: Option<Output<'a>>,
    /// Where the answers to `--retry` come from.
    prompt: Option<Prompt>,
    summaries: Summaries,
    /// False once the user has quit the puzzles or closed the pipe. `--output` is still finished.
    has_reader: bool,
    /// Games in which `--player` is only part of a word. They wait in case it is nowhere a whole one.
    near_misses: Vec<Entry<'a>>,
    /// The names that `--player` has matched.
    matched: HashSet<String>,
    /// The most games in one file.
    most_games: usize,
    /// The games that were refused, or had more moves after an illegal one.
    unreadable: usize,
    unreadable_files: usize,
    /// The games that `--game` and `--player` let through.
    chosen: usize,
}

impl<'a> Batch<'a> {
    fn new(args: &'a Args, files: &[PathBuf]) -> anyhow::Result<Self> {
        Ok(Self {
            args,
            has_several_files: files.len() > 1,
            workers: Workers::new(args.threads, args.syzygy.as_deref().map(tables).transpose()?),
            output: args.output.as_deref().map(|path| Output::new(path, files)).transpose()?,
            prompt: args.retry.then(Prompt::new).transpose()?,
            summaries: Summaries::default(),
            has_reader: true,
            near_misses: Vec::new(),
            matched: HashSet::new(),
            most_games: 0,
            unreadable: 0,
            unreadable_files: 0,
            chosen: 0,
        })
    }

    fn read(&mut self, file: &'a Path) -> anyhow::Result<()> {
        let mut games = match Games::open(file, self.args.written.dialect()) {
            Ok(games) => games,
            Err(error) => return self.pass_over(file, error),
        };
        let (only, chosen, mut count) = (self.args.game.map(NonZero::get), self.chosen, 0);
        while (self.has_reader || self.output.is_some()) && only != Some(count) {
            let Some(game) = games.next() else { break };
            count += 1;
            match game {
                Err(PgnError::Io(error)) => return self.pass_over(file, error),
                _ if only.is_some_and(|only| only != count) => {}
                Err(fault) => {
                    self.unreadable += 1;
                    warn(format_args!("{}{fault}", self.prefix(file)));
                }
                Ok(game) => self.consider(Entry { file, number: count, game, sides: None })?,
            }
        }
        self.most_games = self.most_games.max(count);
        let has_every_game = self.chosen - chosen == count && only.is_none();
        self.output.as_ref().map_or(Ok(()), |output| output.spare(&games, has_every_game))
    }

    /// One bad file does not stop the others, unless its games would be missing from `--output`.
    fn pass_over(&mut self, file: &Path, error: io::Error) -> anyhow::Result<()> {
        let message = format!("cannot read {}: {error}", streams::name(file));
        ensure!(self.has_several_files && self.output.is_none(), message);
        self.unreadable_files += 1;
        warn(message);
        Ok(())
    }

    /// What goes before a game's number, where that alone would not find it.
    fn prefix(&self, file: &Path) -> String {
        if self.has_several_files { format!("{}, ", streams::name(file)) } else { String::new() }
    }

    fn consider(&mut self, mut entry: Entry<'a>) -> anyhow::Result<()> {
        let Some(wanted) = &self.args.player else { return self.review(&entry) };
        let Some((fit, sides)) = players::find(wanted, &entry.game) else { return Ok(()) };
        entry.sides = Some(sides);
        if fit == Fit::PartOfWord {
            self.near_misses.extend((self.chosen == 0).then_some(entry));
            return Ok(());
        }
        self.near_misses.clear();
        if fit != Fit::Colour {
            self.say_who_matched(&entry);
        }
        self.review(&entry)
    }

    fn say_who_matched(&mut self, entry: &Entry) {
        for name in entry.pupils().into_iter().filter_map(|side| player_name(&entry.game, side)) {
            if self.matched.insert(name.to_owned()) {
                writeln!(io::stderr(), "--player matches {}", printable(name)).ok();
            }
        }
    }

    fn review(&mut self, entry: &Entry) -> anyhow::Result<()> {
        let Entry { file, number, game, .. } = entry;
        self.chosen += 1;
        self.unreadable += usize::from(game.unread_moves > 0);
        let place = format!("{}game {number}", self.prefix(file));
        game.warnings.iter().for_each(|warning| warn(format_args!("{place}: {warning}")));
        // A file that cannot be written should not wait for the analysis to say so.
        self.output.as_mut().map(Output::check).transpose()?;
        let review = self.workers.review(game, self.args.nodes)?;
        if let Some(output) = &mut self.output {
            output.write(&annotated(game, &review, entry.player()))?;
        }
        if self.args.summary {
            entry
                .pupils()
                .into_iter()
                .for_each(|side| self.summaries.add(game, &review, side, &place));
        } else if self.has_reader {
            match self.present(entry, &review, &mut io::stdout()) {
                Err(error) if is_closed_pipe(&error) => self.has_reader = false,
                result => result?,
            }
        }
        Ok(())
    }

    fn present(
        &mut self,
        entry: &Entry,
        review: &Review,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        let file = self.has_several_files.then(|| streams::name(entry.file));
        if self.args.json {
            let mut object = json::review(entry.number, &entry.game, review);
            file.into_iter().for_each(|file| object["file"] = file.into());
            return Ok(writeln!(out, "{object}")?);
        }
        file.into_iter().try_for_each(|file| writeln!(out, "{file}"))?;
        let report = GameReport {
            game: &entry.game,
            review,
            player: entry.player(),
            style: Style::for_stdout(),
        };
        report.heading(entry.number, out)?;
        report.overview(out)?;
        // The puzzles come before the details, which hold their solutions.
        if let Some(prompt) = &mut self.prompt {
            let puzzles = Puzzle::all(review, &entry.pupils(), self.args.nodes);
            self.has_reader = retry::run(&report, puzzles, self.workers.analyst()?, prompt, out)?
                != retry::End::Quit;
        }
        if self.has_reader { Ok(report.details(out)?) } else { Ok(()) }
    }

    fn finish(mut self) -> anyhow::Result<()> {
        for entry in std::mem::take(&mut self.near_misses) {
            if self.has_reader || self.output.is_some() {
                self.say_who_matched(&entry);
                self.review(&entry)?;
            }
        }
        self.output.take().map(Output::finish).transpose()?;
        if self.args.summary && self.chosen > 0 {
            std::mem::take(&mut self.summaries).print(self.args.json, &mut io::stdout())?;
        }
        self.check_all_was_done()
    }

    fn check_all_was_done(&self) -> anyhow::Result<()> {
        let Self { args, most_games, unreadable, unreadable_files, chosen, .. } = *self;
        let file = match &args.paths[..] {
            [path] => streams::name(path),
            _ => "these files".to_owned(),
        };
        ensure!(unreadable_files == 0, "could not read {unreadable_files} of the files");
        ensure!(most_games > 0, "there is no game in {file}");
        if let Some(wanted) = args.game.filter(|wanted| wanted.get() > most_games) {
            bail!("there is no game {wanted}: the last in {file} is game {most_games}");
        }
        ensure!(unreadable == 0, "could not review {unreadable} of the games in {file} in full");
        if let Some(name) = args.player.as_deref().filter(|_| chosen == 0) {
            let place = args.game.map_or(file.clone(), |game| format!("game {game} of {file}"));
            bail!("there is no player called '{}' in {place}", printable(name));
        }
        Ok(())
    }
}

/// The tables in the folders that `--syzygy` names.
fn tables(folders: &str) -> anyhow::Result<Arc<dyn Tablebase>> {
    let (tables, mut messages) = SyzygyTables::open(folders);
    let tables = tables.with_context(|| format!("cannot use --syzygy: {}", messages.join("; ")))?;
    // The last message only counts what was found.
    messages.pop();
    messages.into_iter().for_each(warn);
    Ok(Arc::new(tables))
}
