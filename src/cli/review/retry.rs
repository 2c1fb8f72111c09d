//! Puts a game's puzzles to the person at the keyboard.

use std::io::Write;

use shakmaty::Position;

use super::report::GameReport;
use crate::chess::notation::san;
use crate::cli::prompt::Prompt;
use crate::cli::wrap::wrapped;
use crate::coach::Analyst;
use crate::coach::review::{Puzzle, PuzzleAction, PuzzleEvent};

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
    report: &GameReport,
    mut puzzles: Vec<Puzzle>,
    analyst: &mut Analyst,
    prompt: &mut Prompt,
    out: &mut dyn Write,
) -> anyhow::Result<End> {
    if puzzles.is_empty() {
        writeln!(out, "There is no mistake or blunder to retry.\n")?;
        return Ok(End::Skipped);
    }
    let (count, mut solved, mut end) = (puzzles.len(), 0, End::Skipped);
    for (number, puzzle) in (1..).zip(&mut puzzles) {
        writeln!(out, "Puzzle {number} of {count}\n")?;
        writeln!(out, "{}", report.diagram(puzzle.ply, puzzle.game.position().turn()))?;
        end = set(puzzle, analyst, prompt, out)?;
        writeln!(out)?;
        match end {
            End::Solved => solved += 1,
            End::Skipped => {}
            End::Quit => break,
        }
    }
    writeln!(out, "You solved {solved} of {count}.\n")?;
    Ok(end)
}

fn set(
    puzzle: &mut Puzzle,
    analyst: &mut Analyst,
    prompt: &mut Prompt,
    out: &mut dyn Write,
) -> anyhow::Result<End> {
    writeln!(out, "{}\n{HELP}", puzzle.question())?;
    let position = puzzle.game.position();
    let moves = position.legal_moves().into_iter().map(|mv| san(position, mv));
    prompt.set_completions(moves.chain(COMMANDS.map(String::from)).collect());
    while let Some(typed) = prompt.ask("> ")? {
        let action = match typed.to_lowercase().as_str() {
            "" | "help" | "?" => {
                writeln!(out, "{HELP}")?;
                continue;
            }
            "quit" | "exit" | "q" => break,
            "hint" | "why" => PuzzleAction::Hint,
            "skip" | "next" | "give up" | "solution" => PuzzleAction::GiveUp,
            _ => PuzzleAction::Move(typed),
        };
        let (remark, end) = match puzzle.act(action, analyst) {
            PuzzleEvent::Solved(remark) => (remark, Some(End::Solved)),
            PuzzleEvent::Solution(remark) => (remark, Some(End::Skipped)),
            PuzzleEvent::Wrong(it) | PuzzleEvent::Refused(it) | PuzzleEvent::Hint(it) => (it, None),
        };
        writeln!(out, "{}", wrapped(&remark.text, 0))?;
        if let Some(end) = end {
            return Ok(end);
        }
    }
    Ok(End::Quit)
}
