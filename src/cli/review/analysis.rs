//! Has the engine assess a game: a glance at every position, then a close look at suspected errors.
//!
//! The game is cut into stretches, and each is searched by one thread from an empty table. That
//! keeps every core busy, and gives the same result however many there are.

use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use shakmaty::Move;

use super::record::Record;
use crate::chess::{Ending, Game};
use crate::cli::system::fresh_seed;
use crate::engine::{Go, ThreadedEngine};
use crate::eval::{Score, chances};
use crate::search::Limits;

/// A glance takes this many times fewer nodes than a close look.
const GLANCE_DIVISOR: u64 = 8;
/// The positions that share a table. Longer stretches would leave threads idle.
const STRETCH: usize = 8;
/// A change in the winning chances that a close look might turn into an error.
const SUSPICIOUS_SWING: f64 = 4.0;
/// The plies of a line that are worth showing, unless it ends in mate.
const SHOWN_PLIES: usize = 6;

/// The engine's view of a position.
#[derive(Clone, Debug, Default)]
pub struct Assessment {
    /// For the side to move.
    pub score: Score,
    /// The best play. Empty when the game is over.
    pub line: Vec<Move>,
}

impl Assessment {
    /// The verdict of the rules on a finished game.
    pub fn of_ending(ending: Ending) -> Self {
        let is_mate = matches!(ending, Ending::Checkmate { .. });
        Self { score: if is_mate { Score::mated_at(0) } else { Score::DRAW }, line: Vec::new() }
    }

    /// As much of the line as helps a reader. Its far end is the least sure part.
    pub fn shown_line(&self) -> &[Move] {
        let plies = self.score.mate_plies().unwrap_or(SHOWN_PLIES);
        &self.line[..plies.min(self.line.len())]
    }
}

/// Engines at full strength, one for each thread that there is work for.
pub struct Analyst {
    engines: Vec<ThreadedEngine>,
    threads: usize,
    /// The nodes of a close look.
    nodes: u64,
}

impl Analyst {
    pub fn new(threads: usize, nodes: u64) -> Self {
        Self { engines: Vec::new(), threads, nodes }
    }

    /// An assessment of each of the record's positions.
    pub fn assess(&mut self, record: &Record) -> anyhow::Result<Vec<Assessment>> {
        let count = record.positions.len();
        let mut assessments = vec![Assessment::default(); count];
        let all: Vec<usize> = (0..count).collect();
        let bar = progress_bar()?.with_message("Analysing the moves");
        self.look(record, &all, self.nodes / GLANCE_DIVISOR, &bar, &mut assessments)?;

        // A close look changes a score, and so may cast suspicion on the moves next to it.
        bar.set_message("Checking the errors");
        bar.set_length(0);
        bar.reset();
        let mut unchecked = all;
        loop {
            let suspect = |ply| is_suspect(record, &assessments, ply);
            let wanted: Vec<usize> = unchecked
                .extract_if(.., |&mut ply| suspect(ply) || ply.checked_sub(1).is_some_and(suspect))
                .collect();
            if wanted.is_empty() {
                return Ok(assessments);
            }
            self.look(record, &wanted, self.nodes, &bar, &mut assessments)?;
        }
    }

    /// A close look at one position.
    pub fn assess_one(&mut self, game: Game) -> anyhow::Result<Assessment> {
        if let Some(ending) = game.ending() {
            return Ok(Assessment::of_ending(ending));
        }
        let nodes = self.nodes;
        let engine = &mut self.engines(1)?[0];
        engine.new_game(fresh_seed());
        Ok(search(engine, game, nodes))
    }

    /// Searches the positions at `plies`, which are in order, and replaces their assessments.
    fn look(
        &mut self,
        record: &Record,
        plies: &[usize],
        nodes: u64,
        bar: &ProgressBar,
        assessments: &mut [Assessment],
    ) -> anyhow::Result<()> {
        bar.inc_length(plies.len() as u64);
        let (queue, stretches) = crossbeam_channel::unbounded();
        for stretch in plies.chunk_by(|a, b| a / STRETCH == b / STRETCH) {
            queue.send(stretch).expect("the receiver is at hand");
        }
        let engines = self.engines(stretches.len())?;
        let (sender, results) = crossbeam_channel::unbounded();
        let work = |engine: &mut ThreadedEngine| {
            for stretch in stretches.try_iter() {
                engine.new_game(fresh_seed());
                // Going backwards, the table knows what came of a move by the time it is judged.
                for &ply in stretch.iter().rev() {
                    sender.send((ply, assess_position(engine, record, ply, nodes))).ok();
                    bar.inc(1);
                }
            }
        };
        thread::scope(|scope| {
            for engine in engines {
                scope.spawn(|| work(engine));
            }
        });
        results.try_iter().for_each(|(ply, assessment)| assessments[ply] = assessment);
        Ok(())
    }

    fn engines(&mut self, wanted: usize) -> anyhow::Result<&mut [ThreadedEngine]> {
        let count = wanted.min(self.threads);
        while self.engines.len() < count {
            self.engines.push(ThreadedEngine::new(fresh_seed())?);
        }
        Ok(&mut self.engines[..count])
    }
}

fn progress_bar() -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} [{bar:40}] {pos}/{len}")?.progress_chars("=> ");
    Ok(ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear))
}

fn assess_position(
    engine: &mut ThreadedEngine,
    record: &Record,
    ply: usize,
    nodes: u64,
) -> Assessment {
    let game = record.game_at(ply);
    // Over the board a draw has to be claimed, so a game may go on past one.
    match game.ending().filter(|_| ply == record.moves.len()) {
        Some(ending) => Assessment::of_ending(ending),
        None => search(engine, game, nodes),
    }
}

fn search(engine: &mut ThreadedEngine, game: Game, nodes: u64) -> Assessment {
    // An unfinished iteration is mostly wasted, so the limits lie on either side of the budget.
    let (soft_nodes, nodes) = (Some(nodes * 2 / 3), Some(nodes * 3 / 2));
    engine.set_position(game);
    let outcome = engine.search(Go::new(Limits { soft_nodes, nodes, ..Limits::default() }));
    let best = outcome.best_line();
    Assessment { score: best.score, line: best.pv.clone() }
}

/// Whether move `ply` looks like an error, or shows that the position before it was misjudged.
fn is_suspect(record: &Record, assessments: &[Assessment], ply: usize) -> bool {
    ply < record.moves.len() && {
        let (best, played) = (assessments[ply].score, -assessments[ply + 1].score);
        chances::lost(best, played) >= SUSPICIOUS_SWING
            || chances::lost(played, best) >= chances::MISTAKE
            || chances::judge(best, played).is_some()
    }
}
