//! `rookling perft`: counts the positions that a number of moves can reach, to test the rules.

mod count;
mod suite;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::value_parser;
use indicatif::ProgressBar;
use serde_json::json;
use shakmaty::{Chess, Position};

use crate::chess::{epd, to_fen};
use crate::engine::MAX_THREADS;
pub use count::{MAX_DEPTH, divide, total};

/// The arguments of `rookling perft`.
#[derive(clap::Args)]
pub struct Args {
    /// How many plies deep to count
    #[arg(required_unless_present = "suite", value_parser = value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The position to count from, Chess960 included [default: the starting position]
    #[arg(long)]
    fen: Option<String>,
    /// Show the count under each move
    #[arg(long)]
    divide: bool,
    /// Check every count in an EPD file, with lines like "FEN ;D1 20 ;D2 400"
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "divide"])]
    suite: Option<PathBuf>,
    /// Skip the suite's counts that are deeper than this
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    max_depth: Option<u32>,
    /// How many threads count
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

/// Counts from one position, or checks a suite.
pub fn run(args: Args) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    match &args.suite {
        Some(path) => suite::check(path, &args, out),
        None => report_count(&args, out),
    }
}

fn report_count(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let position = args.fen.as_deref().map_or(Ok(Chess::new()), epd::position)?;
    let depth = args.depth.unwrap_or_default();
    let progress = ProgressBar::no_length();
    let start = Instant::now();
    let counts = count::divide_in_parallel(&position, depth, args.threads.into(), &progress)?;
    let elapsed = start.elapsed();
    progress.finish_and_clear();

    let nodes = count::total(&counts, depth);
    let nps = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    let mode = position.castles().mode();
    let moves: BTreeMap<String, u64> =
        counts.into_iter().map(|(mv, leaves)| (mv.to_uci(mode).to_string(), leaves)).collect();
    if args.json {
        let mut report = json!({
            "fen": to_fen(&position),
            "depth": depth,
            "nodes": nodes,
            "time_ms": elapsed.as_millis() as u64,
            "nps": nps,
        });
        if args.divide {
            report["moves"] = json!(moves);
        }
        return Ok(writeln!(out, "{report}")?);
    }
    if args.divide {
        for (mv, leaves) in moves {
            writeln!(out, "{mv}: {leaves}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "Time: {} ms, {nps} nodes per second", elapsed.as_millis())?;
    Ok(writeln!(out, "Nodes searched: {nodes}")?)
}
