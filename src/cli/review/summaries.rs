//! Gathers a report for each player, and prints them.

use std::collections::BTreeMap;
use std::io::{self, Write};

use shakmaty::Color;

use super::players;
use crate::chess::notation::color_name;
use crate::chess::pgn::PgnGame;
use crate::chess::text::printable;
use crate::cli::wrap::wrapped;
use crate::coach::review::{Example, Review, Summary, player_name};

/// The players met so far.
#[derive(Default)]
pub struct Summaries(BTreeMap<Vec<String>, Summary>);

impl Summaries {
    /// Adds a game to the report of whoever played `side`. `place` says where to find it.
    pub fn add(&mut self, game: &PgnGame, review: &Review, side: Color, place: &str) {
        let name = player_name(game, side).unwrap_or(color_name(side));
        let new = || Summary::new(printable(name).into_owned());
        self.0.entry(players::key(name)).or_insert_with(new).add(game, review, side, place);
    }

    /// Those with the most games come first.
    pub fn print(self, as_json: bool, out: &mut dyn Write) -> io::Result<()> {
        let mut all: Vec<Summary> = self.0.into_values().collect();
        all.sort_by_key(|summary| std::cmp::Reverse(summary.games));
        all.iter().try_for_each(|summary| match as_json {
            true => writeln!(out, "{}", serde_json::json!(summary)),
            false => print(summary, out),
        })
    }
}

fn print(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    results(summary, out)?;
    phases(summary, out)?;
    if summary.kinds.is_empty() {
        return writeln!(out, "No kind of error stands out.\n");
    }
    writeln!(out, "Errors by kind, the costliest first")?;
    for kind in &summary.kinds {
        writeln!(out, "{:>5}  {}\n{}", kind.count, kind.title, example(&kind.example, 7))?;
    }
    writeln!(out, "\nTo practise next")?;
    for (number, kind) in (1..).zip(&summary.kinds[..summary.practise.len()]) {
        writeln!(out, "{number:>4}.  {}\n{}", kind.title, wrapped(kind.practice, 7))?;
    }
    writeln!(out)
}

fn results(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let Summary { name, games, wins, draws, losses, .. } = summary;
    let noun = if *games == 1 { "game" } else { "games" };
    let rest = match games - wins - draws - losses {
        0 => String::new(),
        open => format!(", {open} unfinished"),
    };
    let title = console::style(format!("{name}: {games} {noun}")).bold();
    writeln!(out, "{title}\n{wins} won, {draws} drawn, {losses} lost{rest}.")?;
    match (summary.accuracy, summary.trend) {
        (Some(accuracy), Some(trend)) => writeln!(
            out,
            "Accuracy {accuracy:.0}%, and {}: {:.0}% in the first {} games, {:.0}% in the last {2}.",
            trend.direction, trend.first, trend.games, trend.last
        ),
        (Some(accuracy), None) => writeln!(out, "Accuracy {accuracy:.0}%."),
        (None, _) => Ok(()),
    }
}

fn phases(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n              moves  inaccuracies  mistakes  blunders")?;
    for (phase, it) in &summary.phases {
        let (name, moves, inaccuracies) = (phase.name(), it.moves, it.inaccuracies);
        writeln!(
            out,
            "{name:>12}{moves:>7}{inaccuracies:>14}{:>10}{:>10}",
            it.mistakes, it.blunders
        )?;
    }
    writeln!(out)?;
    for (phase, errors) in &summary.phases {
        if let Some(worst) = &errors.example {
            writeln!(out, "The worst in the {}\n{}\n", phase.name(), example(worst, 2))?;
        }
    }
    Ok(())
}

fn example(example: &Example, indent: usize) -> String {
    let text = format!("{} in {}\n{}", example.mv, example.game, example.text);
    wrapped(text.trim_end(), indent)
}
