//! Sets a game's mistakes and blunders again as puzzles.

use std::io::{self, Write};

use shakmaty::{Move, Position};

use super::analysis::Analyst;
use super::findings::Lapse;
use super::reason::sentence;
use super::record::written;
use super::report::Report;
use crate::chess::notation::{color_name, read_move, role_name, san};
use crate::cli::prompt::Prompt;
use crate::eval::chances::Judgement;

const COMMANDS: [&str; 3] = ["hint", "skip", "quit"];
const HELP: &str = "Type a move, or hint, skip or quit.";

/// How a puzzle, or a game's last puzzle, ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Solved,
    Skipped,
    Quit,
}

/// Sets the puzzles of one game.
pub fn run(
    report: &Report,
    analyst: &mut Analyst,
    prompt: &mut Prompt,
    out: &mut dyn Write,
) -> anyhow::Result<End> {
    let lapses = report.review.lapses_of(report.player);
    let serious = lapses.filter(|(_, lapse)| lapse.judgement >= Judgement::Mistake);
    let plies: Vec<usize> = serious.map(|(ply, _)| ply).collect();
    if plies.is_empty() {
        writeln!(out, "There is no mistake or blunder to retry.\n")?;
        return Ok(End::Skipped);
    }
    let (mut solved, mut end) = (0, End::Skipped);
    for (index, &ply) in plies.iter().enumerate() {
        writeln!(out, "Puzzle {} of {}\n", index + 1, plies.len())?;
        end = Puzzle { report, ply }.set(analyst, prompt, out)?;
        writeln!(out)?;
        match end {
            End::Solved => solved += 1,
            End::Skipped => {}
            End::Quit => break,
        }
    }
    writeln!(out, "You solved {solved} of {}.\n", plies.len())?;
    Ok(end)
}

/// The position before move `ply`.
struct Puzzle<'a> {
    report: &'a Report<'a>,
    ply: usize,
}

impl Puzzle<'_> {
    fn set(
        &self,
        analyst: &mut Analyst,
        prompt: &mut Prompt,
        out: &mut dyn Write,
    ) -> anyhow::Result<End> {
        let (review, ply) = (self.report.review, self.ply);
        let (side, game) = (review.record.mover(ply), review.record.game_at(ply));
        writeln!(out, "{}", self.report.diagram(ply, side))?;
        let (name, played) = (color_name(side), review.record.name(ply));
        writeln!(out, "{name} played {played} here. Find a better move.\n{HELP}")?;
        let moves = game.position().legal_moves().into_iter().map(|mv| san(game.position(), mv));
        prompt.set_completions(moves.chain(COMMANDS.map(String::from)).collect());
        while let Some(typed) = prompt.ask("> ")? {
            match typed.to_lowercase().as_str() {
                "" | "help" | "?" => writeln!(out, "{HELP}")?,
                "quit" | "exit" | "q" => break,
                "hint" => self.hint(out)?,
                "skip" => {
                    writeln!(out, "The best line is {}.", self.solution())?;
                    return Ok(End::Skipped);
                }
                _ => match read_move(&typed, &game) {
                    Ok(mv) if self.solves(mv, analyst, out)? => return Ok(End::Solved),
                    Ok(_) => {}
                    Err(refusal) => writeln!(out, "{refusal}")?,
                },
            }
        }
        Ok(End::Quit)
    }

    /// Says what a move comes to. Any move that the review would not call an error is a solution.
    fn solves(&self, mv: Move, analyst: &mut Analyst, out: &mut dyn Write) -> anyhow::Result<bool> {
        let (review, ply) = (self.report.review, self.ply);
        let (game, before) = (review.record.game_at(ply), &review.assessments[ply]);
        let name = san(game.position(), mv);
        if before.line.first() == Some(&mv) {
            writeln!(out, "Right: {name} is the best move. The line is {}.", self.solution())?;
            return Ok(true);
        }
        let mut next = game.clone();
        next.play(mv);
        let is_as_played = mv == review.record.moves[ply];
        let after = match is_as_played {
            true => review.assessments[ply + 1].clone(),
            false => analyst.assess_one(next.clone())?,
        };
        let Some(mut lapse) = Lapse::find(&game, mv, before, &after) else {
            writeln!(out, "Right: {name} is good too. Rookling's line is {}.", self.solution())?;
            return Ok(true);
        };
        let verdict = match lapse.judgement {
            _ if is_as_played => "is the move of the game",
            Judgement::Inaccuracy => "is playable, but there is better",
            Judgement::Mistake => "is a mistake too",
            Judgement::Blunder => "is a blunder",
        };
        write!(out, "{name} {verdict}.")?;
        // What the move missed is the solution.
        lapse.reasons.retain(|reason| !reason.is_missed_chance());
        if let Some(why) = sentence("You", &lapse.reasons) {
            write!(out, " {why}")?;
        }
        if !after.line.is_empty() {
            write!(out, " The answer is {}.", written(next.position(), after.shown_line()))?;
        }
        writeln!(out, " Try again.")?;
        Ok(false)
    }

    fn hint(&self, out: &mut dyn Write) -> io::Result<()> {
        let best = self.report.review.assessments[self.ply].line.first();
        match best.and_then(|mv| Some((mv.role(), mv.from()?))) {
            Some((role, square)) => writeln!(out, "Look at the {} on {square}.", role_name(role)),
            None => Ok(()),
        }
    }

    fn solution(&self) -> String {
        let review = self.report.review;
        written(&review.record.positions[self.ply], review.assessments[self.ply].shown_line())
    }
}
