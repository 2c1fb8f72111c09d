//! `rookling solve`: searches each position of an EPD test suite, and counts those that it solves.

mod problem;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::value_parser;
use serde::Serialize;
use shakmaty::Position;

use super::resources::Resources;
use super::system::stopwatch;
use crate::chess::notation::san;
use crate::chess::{epd, to_fen};
use crate::engine::{Go, Setting, ThreadedEngine};
use crate::eval::wdl;
use crate::files;
use crate::search::Limits;
use problem::Problem;

/// The command line of `rookling solve`.
#[derive(clap::Args)]
pub struct Args {
    /// The suite: a position on each line, with bm (best moves), am (moves to avoid) or dm (mate)
    #[arg(value_name = "FILE.epd")]
    file: PathBuf,
    /// How many nodes to search in each position
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How long to search each position, instead of a number of nodes
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    #[command(flatten)]
    resources: Resources,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    solved: usize,
    total: usize,
    positions: Vec<Attempt>,
}

/// What the search made of one problem.
#[derive(Serialize)]
struct Attempt {
    line: usize,
    id: Option<String>,
    fen: String,
    solved: bool,
    best_move: Option<String>,
    san: Option<String>,
    cp: Option<i32>,
    mate: Option<i32>,
    depth: u32,
    nodes: u64,
    time_ms: u128,
}

/// Runs a suite. Problems that stay unsolved are no error.
pub fn run(args: Args) -> anyhow::Result<()> {
    let name = args.file.display();
    let problems = read_suite(&args.file).with_context(|| format!("cannot read {name}"))?;
    let (mut engine, mut out) = (ThreadedEngine::new(1)?, io::stdout().lock());
    engine.set(Setting::Threads(args.resources.threads.into()))?;
    engine.set(Setting::Hash(args.resources.hash as usize))?;
    engine.set(Setting::MoveOverhead(0))?;

    let mut positions = Vec::new();
    for (line, problem) in problems {
        let attempt = attempt(&mut engine, line, &problem, args.limits(&problem));
        if !args.json {
            writeln!(out, "{}", describe(&attempt, &problem))?;
        }
        positions.push(attempt);
    }
    let (solved, total) = (positions.iter().filter(|tried| tried.solved).count(), positions.len());
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&Summary { solved, total, positions })?)?;
    } else {
        writeln!(out, "{solved} of {total} solved")?;
    }
    Ok(())
}

impl Args {
    /// A search ends early only on finding the mate that is asked for.
    fn limits(&self, problem: &Problem) -> Limits {
        Limits {
            nodes: self.movetime.is_none().then_some(self.nodes),
            move_time: self.movetime.map(|millis| Duration::from_millis(millis.into())),
            mate: problem.mate.and_then(|moves| moves.try_into().ok()),
            depth: Some(u32::MAX),
            ..Limits::default()
        }
    }
}

/// Reads every line first, so that a mistake in the last does not come to light after an hour.
fn read_suite(path: &Path) -> anyhow::Result<Vec<(usize, Problem)>> {
    let problems = epd::lines(files::open(path)?).map(|line| {
        let (number, line) = line?;
        Ok((number, Problem::parse(&line).with_context(|| format!("line {number}"))?))
    });
    let problems: Vec<_> = problems.collect::<anyhow::Result<_>>()?;
    ensure!(!problems.is_empty(), "it holds no position");
    Ok(problems)
}

fn attempt(engine: &mut ThreadedEngine, line: usize, problem: &Problem, limits: Limits) -> Attempt {
    engine.new_game(1);
    engine.set_position(problem.game.clone());
    let outcome = engine.search(Go::new(limits), stopwatch(Instant::now()));
    let (position, played) = (problem.game.position(), outcome.best_move());
    let score = outcome.best_line().score;
    Attempt {
        line,
        id: problem.name.clone(),
        fen: to_fen(position),
        solved: problem.is_solved_by(played, score),
        best_move: played.map(|mv| mv.to_uci(position.castles().mode()).to_string()),
        san: played.map(|mv| san(position, mv)),
        cp: score.mate_moves().is_none().then(|| wdl::centipawns(score, position)),
        mate: score.mate_moves(),
        depth: outcome.best_line().depth,
        nodes: outcome.progress.nodes,
        time_ms: outcome.progress.elapsed.as_millis(),
    }
}

/// One line: the verdict, the move and its score, and what was asked for.
fn describe(attempt: &Attempt, problem: &Problem) -> String {
    let Attempt { line, id, san: played, depth, .. } = attempt;
    let verdict = if attempt.solved { "solved" } else { "FAILED" };
    let score = match attempt.mate {
        Some(moves) => format!("#{moves}"),
        None => format!("{:+.2}", f64::from(attempt.cp.unwrap_or(0)) / 100.0),
    };
    let mut notes = Vec::new();
    for (opcode, moves) in [("bm", &problem.best), ("am", &problem.avoid)] {
        let moves: Vec<String> = moves.iter().map(|&mv| san(problem.game.position(), mv)).collect();
        notes.extend((!moves.is_empty()).then(|| format!("{opcode} {}", moves.join(" "))));
    }
    notes.extend(problem.mate.map(|moves| format!("dm {moves}")));
    notes.extend(id.clone());
    let played = played.as_deref().unwrap_or("-");
    format!("{line:>5}  {verdict}  {played:<7} {score:>7}  depth {depth:<3}  {}", notes.join("; "))
}
