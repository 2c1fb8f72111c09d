//! Goes through a file's games one at a time, and reviews those that were asked for.

use std::io::{self, Write};
use std::num::NonZero;

use anyhow::{Context, bail, ensure};
use shakmaty::Color;

use super::args::Args;
use super::report::GameReport;
use super::retry;
use super::streams::{self, Games, Output};
use super::workers::Workers;
use crate::chess::notation::color_name;
use crate::chess::pgn::{PgnError, PgnGame};
use crate::chess::text;
use crate::cli::diagram::Style;
use crate::cli::prompt::Prompt;
use crate::coach::review::{Puzzle, annotated, json, player_name};
use crate::files::{is_closed_pipe, warn};

/// Runs `rookling review`. It fails, once the other games are done, if any could not be read.
pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        !(args.retry && streams::is_stdin(&args.file)),
        "--retry reads your moves from standard input, so the games must come from a file"
    );
    let cannot_read = || format!("cannot read {}", streams::name(&args.file));
    let mut games = Games::open(&args.file, args.written.dialect()).with_context(cannot_read)?;
    let mut batch = Batch::new(&args)?;
    let only = args.game.map(NonZero::get);
    for (number, game) in (1..).zip(&mut games).take(only.unwrap_or(usize::MAX)) {
        batch.games = number;
        match game {
            Err(PgnError::Io(error)) => return Err(error).with_context(cannot_read),
            _ if only.is_some_and(|only| only != number) => {}
            Err(fault) => {
                batch.unreadable += 1;
                warn(fault);
            }
            Ok(game) => batch.consider(number, &game)?,
        }
        if !batch.has_reader && batch.output.is_none() {
            break;
        }
    }
    if let Some(output) = batch.output.take() {
        let has_every_game = batch.chosen == batch.games && only.is_none();
        output.finish(&games, has_every_game)?;
    }
    batch.finish()
}

/// The run through one file.
struct Batch<'a> {
    args: &'a Args,
    workers: Workers,
    output: Option<Output<'a>>,
    /// Where the answers to `--retry` come from.
    prompt: Option<Prompt>,
    /// False once the user has quit the puzzles or closed the pipe. `--output` is still finished.
    has_reader: bool,
    games: usize,
    /// The games that were refused, or had more moves after an illegal one.
    unreadable: usize,
    /// The games that `--game` and `--player` let through.
    chosen: usize,
}

impl<'a> Batch<'a> {
    fn new(args: &'a Args) -> anyhow::Result<Self> {
        Ok(Self {
            args,
            workers: Workers::new(args.threads),
            output: args.output.as_deref().map(|path| Output::new(path, &args.file)).transpose()?,
            prompt: args.retry.then(Prompt::new).transpose()?,
            has_reader: true,
            games: 0,
            unreadable: 0,
            chosen: 0,
        })
    }

    fn consider(&mut self, number: usize, game: &PgnGame) -> anyhow::Result<()> {
        let player = match self.args.player.as_deref().map(|name| sides_of(name, game)).as_deref() {
            Some([]) => return Ok(()),
            Some(&[side]) => Some(side),
            _ => None,
        };
        self.chosen += 1;
        self.unreadable += usize::from(game.unread_moves > 0);
        for warning in &game.warnings {
            warn(format_args!("game {number}: {warning}"));
        }
        // A file that cannot be written should not wait for the analysis to say so.
        self.output.as_mut().map(Output::prepare).transpose()?;
        let review = self.workers.review(game, self.args.nodes)?;
        if let Some(output) = &mut self.output {
            output.write(&annotated(game, &review, player))?;
        }
        if self.has_reader {
            let report = GameReport { game, review: &review, player, style: Style::for_stdout() };
            match self.present(number, &report, &mut io::stdout()) {
                Err(error) if is_closed_pipe(&error) => self.has_reader = false,
                result => result?,
            }
        }
        Ok(())
    }

    fn present(
        &mut self,
        number: usize,
        report: &GameReport,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        if self.args.json {
            return Ok(writeln!(out, "{}", json::review(number, report.game, report.review))?);
        }
        report.heading(number, out)?;
        report.overview(out)?;
        // The puzzles come before the details, which hold their solutions.
        if let Some(prompt) = &mut self.prompt
            && let puzzles = Puzzle::all(report.review, report.player, self.args.nodes)
            && retry::run(report, puzzles, self.workers.analyst()?, prompt, out)?
                == retry::End::Quit
        {
            self.has_reader = false;
            return Ok(());
        }
        Ok(report.details(out)?)
    }

    fn finish(self) -> anyhow::Result<()> {
        let Self { args, games, unreadable, chosen, .. } = self;
        let file = streams::name(&args.file);
        ensure!(games > 0, "there is no game in {file}");
        if let Some(wanted) = args.game.filter(|wanted| wanted.get() > games) {
            bail!("there is no game {wanted}: the last in {file} is game {games}");
        }
        ensure!(unreadable == 0, "could not review {unreadable} of the games in {file} in full");
        if let Some(name) = args.player.as_deref().filter(|_| chosen == 0) {
            let place = args.game.map_or(file.clone(), |game| format!("game {game} of {file}"));
            bail!("there is no player called '{}' in {place}", text::printable(name));
        }
        Ok(())
    }
}

/// The sides that `--player` means: by whole name, else by colour, else by part of a name.
fn sides_of(wanted: &str, game: &PgnGame) -> Vec<Color> {
    let wanted = wanted.trim().to_lowercase();
    let name = |side| player_name(game, side).unwrap_or_default().to_lowercase();
    let tests: [&dyn Fn(&Color) -> bool; 3] = [
        &|&side| name(side) == wanted,
        &|&side| color_name(side).eq_ignore_ascii_case(&wanted),
        &|&side| name(side).contains(&wanted),
    ];
    let mut matches = tests.iter().map(|test| Vec::from_iter(Color::ALL.into_iter().filter(test)));
    matches.find(|sides| !sides.is_empty()).unwrap_or_default()
}
