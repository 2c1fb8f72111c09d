//! `rookling bench`: searches fixed positions to a fixed depth.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use clap::value_parser;
use crossbeam_channel::RecvTimeoutError;
use serde::Serialize;
use shakmaty::CastlingMode;

use super::resources::Resources;
use super::system::stopwatch;
use crate::chess::to_fen;
use crate::engine::bench::{self, DEFAULT_DEPTH, Totals};
use crate::eval::nnue::{self, Network};
use crate::search::{Control, Event, MAX_DEPTH, Outcome, Pool, Request};

/// How often a waiting bench looks whether it has been called off.
const STOP_INTERVAL: Duration = Duration::from_millis(50);

/// The command line of `rookling bench`.
#[derive(clap::Args)]
pub struct Args {
    /// The same as --depth
    #[arg(value_name = "DEPTH", conflicts_with = "depth")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    plain_depth: Option<u32>,
    /// How deep to search each position
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DEPTH)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    resources: Resources,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    nodes: u64,
    nps: u64,
    time_ms: u128,
    depth: u32,
    threads: u16,
    hash_mb: u32,
    kernel: &'static str,
    network: String,
    positions: Vec<Searched>,
}

#[derive(Serialize)]
struct Searched {
    fen: String,
    best_move: Option<String>,
    nodes: u64,
}

/// Runs the bench with the embedded network.
pub fn run(args: Args) -> anyhow::Result<()> {
    report(&args, Network::embedded(), &AtomicBool::new(false), &mut io::stdout().lock())
}

/// Runs the bench and writes its result. It fails soon after `stop` is set.
pub fn report(
    args: &Args,
    network: Arc<Network>,
    stop: &AtomicBool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let description = network.describe();
    let mut pool = Pool::new(network)?;
    pool.set_threads(args.resources.threads.into())?;
    pool.set_hash(args.resources.hash as usize)?;

    let (depth, mut positions) = (args.plain_depth.unwrap_or(args.depth), Vec::new());
    let Totals { nodes, elapsed } = bench::run(depth, |request| {
        let fen = to_fen(request.game.position());
        let outcome = search(&mut pool, request, stop)?;
        let best_move = outcome.best_move().map(|mv| mv.to_uci(CastlingMode::Standard).to_string());
        let nodes = outcome.progress.nodes;
        if !args.json {
            writeln!(out, "{nodes:>10}  {:<5}  {fen}", best_move.as_deref().unwrap_or("-"))?;
        }
        positions.push(Searched { fen, best_move, nodes });
        anyhow::Ok(outcome)
    })?;

    let summary = Summary {
        nodes,
        nps: (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64,
        time_ms: elapsed.as_millis(),
        depth,
        threads: args.resources.threads,
        hash_mb: args.resources.hash,
        kernel: nnue::kernel_name(),
        network: description,
        positions,
    };
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&summary)?)?;
    } else {
        let Summary { nps, time_ms, depth, kernel, network, .. } = summary;
        writeln!(out, "\nNetwork: {network}\nKernel: {kernel}\nDepth {depth} in {time_ms} ms")?;
        writeln!(out, "{nodes} nodes {nps} nps")?;
    }
    Ok(())
}

/// Searches one position from an empty TT. A fault in the search spoils the count.
fn search(pool: &mut Pool, request: Request, stop: &AtomicBool) -> anyhow::Result<Outcome> {
    pool.clear();
    let control = Control::new(stopwatch(Instant::now()), false);
    let (sender, results) = crossbeam_channel::unbounded();
    let faults = sender.clone();
    // Sending fails only when the bench has already given up.
    let on_event = move |event| {
        if let Event::Fault(fault) = event {
            faults.send(Err(anyhow::Error::msg(fault))).ok();
        }
    };
    pool.start(request, Arc::clone(&control), on_event, move |outcome| {
        sender.send(Ok(outcome)).ok();
    });
    while !stop.load(Ordering::Relaxed) {
        match results.recv_timeout(STOP_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => {}
            result => return result.context("the search thread has died")?,
        }
    }
    control.stop();
    bail!("stopped")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bench(depth: u32, json: bool, stop: bool) -> anyhow::Result<String> {
        let mut out = Vec::new();
        let args =
            Args { plain_depth: None, depth, resources: Resources { threads: 1, hash: 1 }, json };
        report(&args, Network::embedded(), &AtomicBool::new(stop), &mut out)?;
        Ok(String::from_utf8(out)?)
    }

    #[test]
    fn every_run_gives_the_same_count_in_either_form() {
        let json: serde_json::Value =
            serde_json::from_str(&bench(4, true, false).unwrap()).unwrap();
        assert_eq!(json["positions"].as_array().unwrap().len(), 40);
        let text = bench(4, false, false).unwrap();
        assert!(text.contains(nnue::kernel_name()));
        let last: Vec<&str> = text.lines().last().unwrap().split(' ').collect();
        let [nodes, "nodes", nps, "nps"] = last[..] else { panic!("{text}") };
        assert_eq!(json["nodes"], nodes.parse::<u64>().unwrap());
        assert!(nps.parse::<u64>().unwrap() > 0);
    }

    #[test]
    fn a_bench_can_be_called_off() {
        assert_eq!(bench(MAX_DEPTH, false, true).unwrap_err().to_string(), "stopped");
    }
}
