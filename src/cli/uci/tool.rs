//! Runs `go perft`, `bench` and `genfens` on a thread, so that the prompt stays alive.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, anyhow};
use clap::Parser;
use crossbeam_channel::{Receiver, Sender};
use shakmaty::{CastlingMode, Chess};

use crate::cli::{bench, perft};
use crate::eval::nnue::Network;
use crate::search::thread_builder;
use crate::train::datagen;

/// Long work that is not a search for a move.
#[derive(Clone, Debug)]
pub enum Tool {
    /// To this depth.
    Perft(u32),
    /// With these words.
    Bench(String),
    /// With these words.
    GenFens(String),
}

/// A tool at work. Dropping it calls the work off.
pub struct RunningTool {
    /// Each line of output, then an error if the tool failed. Closes when the tool has ended.
    pub lines: Receiver<anyhow::Result<String>>,
    stop: Arc<AtomicBool>,
}

impl RunningTool {
    pub fn perft(position: Chess, depth: u32, castling: CastlingMode) -> anyhow::Result<Self> {
        Self::spawn("perft", move |out, stop| {
            let counts = perft::divide(&position, depth, stop).context("stopped")?;
            for (mv, leaves) in &counts {
                writeln!(out, "{}: {leaves}", mv.to_uci(castling))?;
            }
            let total = perft::total(&counts, depth);
            Ok(writeln!(out, "\nNodes searched: {total}")?)
        })
    }

    pub fn bench(words: &str, network: Arc<Network>) -> anyhow::Result<Self> {
        let args = read_bench_args(words)?;
        Self::spawn("bench", move |out, stop| bench::report(&args, network, stop, out))
    }

    pub fn genfens(words: String) -> anyhow::Result<Self> {
        Self::spawn("genfens", move |out, _| datagen::genfens::run(&words, out))
    }

    fn spawn(
        name: &'static str,
        work: impl FnOnce(&mut LineSender, &AtomicBool) -> anyhow::Result<()> + Send + 'static,
    ) -> anyhow::Result<Self> {
        let (sender, lines) = crossbeam_channel::bounded(0);
        let tool = Self { lines, stop: Arc::default() };
        let stop = Arc::clone(&tool.stop);
        let body = move || {
            let mut out = LineSender { sender, line: Vec::new() };
            if let Err(error) = work(&mut out, &stop) {
                // Nobody listens to a tool that was called off.
                let _ = out.sender.send(Err(error.context(name)));
            }
        };
        thread_builder(name).spawn(body).with_context(|| format!("cannot start {name}"))?;
        Ok(tool)
    }
}

impl Drop for RunningTool {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Takes the arguments of `rookling bench`.
fn read_bench_args(words: &str) -> anyhow::Result<bench::Args> {
    #[derive(Parser)]
    #[command(no_binary_name = true, disable_help_flag = true)]
    struct Flags {
        #[command(flatten)]
        args: bench::Args,
    }

    match Flags::try_parse_from(words.split_whitespace()) {
        Ok(flags) => Ok(flags.args),
        Err(error) => {
            let usage = error.to_string();
            let cause = usage.lines().next().unwrap_or_default().trim_start_matches("error: ");
            Err(anyhow!("bench: {cause}"))
        }
    }
}

/// Hands whole lines to the server, which alone writes. It fails once the tool is called off.
struct LineSender {
    sender: Sender<anyhow::Result<String>>,
    line: Vec<u8>,
}

impl Write for LineSender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            if byte == b'\n' {
                let line = String::from_utf8_lossy(&self.line).into_owned();
                self.sender.send(Ok(line)).map_err(|_| io::ErrorKind::BrokenPipe)?;
                self.line.clear();
            } else {
                self.line.push(byte);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
