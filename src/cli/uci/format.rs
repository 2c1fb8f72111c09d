//! Words the engine's options and reports as UCI lines.

use shakmaty::{CastlingMode, Chess, Move};

use super::position::castling_notation;
use crate::engine::{Kind, OptionSpec, Settings, options};
use crate::eval::wdl;
use crate::search::{Bound, Line, Outcome, Param, Progress};

/// The answer to `uci`.
pub fn identity() -> String {
    let version = env!("ROOKLING_VERSION");
    let options: Vec<String> = options().map(option).collect();
    let options = options.join("\n");
    format!("id name Rookling {version}\nid author the Rookling developers\n{options}\nuciok")
}

fn option(OptionSpec { name, kind }: OptionSpec) -> String {
    let kind = match kind {
        Kind::Spin { default, min, max, .. } => {
            format!("spin default {default} min {min} max {max}")
        }
        Kind::SignedSpin { limit, .. } => format!("spin default 0 min -{limit} max {limit}"),
        Kind::Param(Param { default, min, max, .. }) => {
            format!("spin default {default} min {min} max {max}")
        }
        Kind::Check { default, .. } => format!("check default {default}"),
        Kind::Combo { choices, .. } => {
            format!("combo default {} var {}", choices[0], choices.join(" var "))
        }
        Kind::Path { default, .. } => format!("string default {default}"),
        Kind::Button { .. } => "button".to_owned(),
    };
    format!("option name {name} type {kind}")
}

/// What it takes to word one search's reports, which may outlive the position and the settings.
pub struct Wording {
    root: Chess,
    castling: CastlingMode,
    show_wdl: bool,
}

impl Wording {
    pub fn new(root: &Chess, settings: &Settings) -> Self {
        let castling = castling_notation(root, settings.chess960);
        Self { root: root.clone(), castling, show_wdl: settings.show_wdl }
    }

    /// One `info` line for each of the best lines.
    pub fn progress(&self, progress: &Progress) -> String {
        let Progress { lines, nodes, elapsed, hashfull, tablebase_hits } = progress;
        let nps = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
        let time = elapsed.as_millis();
        let totals = format!(
            "nodes {nodes} nps {nps} hashfull {hashfull} tbhits {tablebase_hits} time {time}"
        );
        let lines: Vec<String> =
            lines.iter().zip(1..).map(|(line, rank)| self.line(line, rank, &totals)).collect();
        lines.join("\n")
    }

    fn line(&self, line: &Line, rank: usize, totals: &str) -> String {
        let Line { depth, seldepth, pv, .. } = line;
        let score = self.score(line);
        let mut text =
            format!("info depth {depth} seldepth {seldepth} multipv {rank} score {score} {totals}");
        // The moves go last: clients take every word after `pv` for one.
        if !pv.is_empty() {
            text += " pv";
            text.extend(pv.iter().map(|&mv| format!(" {}", mv.to_uci(self.castling))));
        }
        text
    }

    fn score(&self, &Line { score, bound, is_drawn, .. }: &Line) -> String {
        let mut text = match score.mate_moves() {
            Some(moves) => format!("mate {moves}"),
            None => format!("cp {}", wdl::centipawns(score, &self.root)),
        };
        text += match bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        if self.show_wdl {
            let [win, draw, loss] =
                if is_drawn { [0, 1000, 0] } else { wdl::per_mille(score, &self.root) };
            text += &format!(" wdl {win} {draw} {loss}");
        }
        text
    }

    pub fn current_move(&self, depth: u32, mv: Move, number: usize) -> String {
        format!("info depth {depth} currmove {} currmovenumber {number}", mv.to_uci(self.castling))
    }

    pub fn best_move(&self, outcome: &Outcome) -> String {
        let uci = |mv: Move| mv.to_uci(self.castling);
        match (outcome.best_move().map(uci), outcome.ponder_move().map(uci)) {
            (Some(best), Some(reply)) => format!("bestmove {best} ponder {reply}"),
            (Some(best), None) => format!("bestmove {best}"),
            (None, _) => "bestmove (none)".to_owned(),
        }
    }
}
