//! `rookling habits`: trains the network that predicts people's moves.

mod games;
mod pass;
#[cfg(test)]
mod tests;
mod trainer;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::skill::habits::network::Network;
use games::{Games, RatedGame};

const EPOCHS: usize = 1;
/// The plies that count as the opening, where moves are known by heart.
const OPENING_PLIES: usize = 10;

/// The arguments of `rookling habits`.
#[derive(clap::Args)]
pub struct Args {
    /// Rated games between people. The second of every ten is held out for testing
    pgn: PathBuf,
}

/// Prints the source of `weights.rs`, and on stderr how well it predicts unseen games.
pub fn run(args: Args) -> anyhow::Result<()> {
    let games = Games::read(&args.pgn)?;
    writeln!(io::stderr(), "{games}")?;
    ensure!(
        !games.learned.is_empty() && !games.held_out.is_empty(),
        "{} needs a game with ratings and moves to learn from, and one to hold out",
        args.pgn.display()
    );
    let text = trainer::train(&games.learned, EPOCHS).to_text();
    io::stdout().write_all(source(&text).as_bytes())?;
    report(&Network::from_text(&text).context("the network cannot be read back")?, &games)?;
    Ok(())
}

/// The source of `weights.rs`. The build script checks its last line against the others.
fn source(text: &str) -> String {
    let code = format!(
        "//! The network that predicts people's moves. Written by `rookling habits`: see \
         docs/skill.md.\n\npub const WEIGHTS: &str = \"\\\n{text}\";\n"
    );
    format!("{code}// CRC-32: {:08x}\n", crc32fast::hash(code.as_bytes()))
}

fn report(network: &Network, games: &Games) -> io::Result<()> {
    let sample = &games.learned[..games.learned.len().min(games.held_out.len())];
    let ([learned, _], [unseen, late]) = (test(network, sample), test(network, &games.held_out));
    let mut out = io::stderr().lock();
    if late.positions > 0 {
        let Agreement { positions, likeliest, drawn } = late;
        writeln!(
            out,
            "in {positions} unseen positions past ply {OPENING_PLIES}, the person plays the \
             likeliest move in {:.1}% and a move drawn at its chance in {:.1}%",
            late.percent(likeliest),
            late.percent(drawn)
        )?;
    }
    for (kind, all) in [("learned", learned), ("unseen", unseen)] {
        let (percent, count) = (all.percent(all.likeliest), all.positions);
        writeln!(
            out,
            "the most natural move is played in {percent:.1}% of {count} {kind} positions"
        )?;
    }
    Ok(())
}

/// In how many positions the person played the network's likeliest move, and would be expected to
/// play one that is drawn by its chances.
#[derive(Clone, Copy, Default)]
struct Agreement {
    positions: usize,
    likeliest: f64,
    drawn: f64,
}

impl Agreement {
    fn count(&mut self, log_chances: &[f32], played: usize) {
        self.positions += 1;
        self.likeliest += f64::from(log_chances.iter().all(|&other| other <= log_chances[played]));
        self.drawn += f64::from(log_chances[played].exp());
    }

    fn percent(self, hits: f64) -> f64 {
        100.0 * hits / self.positions as f64
    }
}

/// The agreement in all positions of the games, and in those past the opening.
fn test(network: &Network, games: &[RatedGame]) -> [Agreement; 2] {
    let [mut all, mut late] = [Agreement::default(); 2];
    for (ply, choice) in games.iter().flat_map(|game| game.choices().enumerate()) {
        let (inputs, played) = choice.example();
        let log_chances = network.forward(&inputs).log_chances();
        all.count(&log_chances, played);
        if ply >= OPENING_PLIES {
            late.count(&log_chances, played);
        }
    }
    [all, late]
}
