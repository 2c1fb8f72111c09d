//! A review as text for a person.

use std::io::{self, Write};

use shakmaty::Color;

use super::graph;
use crate::chess::notation::{color_name, written};
use crate::chess::pgn::PgnGame;
use crate::cli::diagram::{Diagram, Style};
use crate::coach::review::{Lapse, Review, known_tag, player_name, sentence};
use crate::eval::chances::Judgement;

/// A review, and how to show it.
pub struct GameReport<'a> {
    pub game: &'a PgnGame,
    pub review: &'a Review,
    /// The one side whose errors are listed, if not both.
    pub player: Option<Color>,
    pub style: Style,
}

impl GameReport<'_> {
    /// The players, the result and the occasion.
    pub fn heading(&self, number: usize, out: &mut dyn Write) -> io::Result<()> {
        let name = |side| player_name(self.game, side).unwrap_or(color_name(side));
        let mut title = format!("Game {number}: {} - {}", name(Color::White), name(Color::Black));
        if self.game.outcome.is_known() {
            title += &format!(", {}", self.game.outcome);
        }
        writeln!(out, "{}", self.paint(console::Style::new().bold(), &title))?;
        let date = known_tag(self.game, "Date").map(|date| date.trim_end_matches(['?', '.']));
        let occasion: Vec<&str> = known_tag(self.game, "Event").into_iter().chain(date).collect();
        if !occasion.is_empty() {
            writeln!(out, "{}", occasion.join(", "))?;
        }
        writeln!(out)
    }

    /// The graph and the totals, which give away no puzzle.
    pub fn overview(&self, out: &mut dyn Write) -> io::Result<()> {
        let review = self.review;
        if review.line.moves.is_empty() {
            return writeln!(out, "There are no moves to review.\n");
        }
        let graph = graph::lines(&review.line, &review.course(), self.style);
        writeln!(out, "Winning chances\n{}\n", graph.join("\n"))?;
        writeln!(out, "         accuracy  inaccuracies  mistakes  blunders")?;
        for side in Color::ALL {
            let accuracy = review.accuracy(side).map_or("-".to_owned(), |it| format!("{it:.0}%"));
            let [inaccuracies, mistakes, blunders] =
                Judgement::ALL.map(|it| review.count(side, it));
            let name = color_name(side);
            writeln!(out, "{name:>7}{accuracy:>10}{inaccuracies:>14}{mistakes:>10}{blunders:>10}")?;
        }
        writeln!(out)
    }

    /// Each error, and the turning point.
    pub fn details(&self, out: &mut dyn Write) -> io::Result<()> {
        for (ply, lapse) in self.review.lapses_of(self.player) {
            self.lapse(ply, lapse, out)?;
        }
        let has_moves = !self.review.line.moves.is_empty();
        if has_moves && self.review.lapses_of(self.player).next().is_none() {
            writeln!(out, "{} made no errors.\n", self.player.map_or("The players", color_name))?;
        }
        let Some((ply, lapse)) = self.review.turning_point() else { return Ok(()) };
        let line = &self.review.line;
        let title = self.paint(console::Style::new().bold(), "Turning point");
        writeln!(out, "{title}: the position after {}{}\n", line.name(ply), mark(lapse))?;
        let side = self.player.unwrap_or(line.mover(ply));
        writeln!(out, "{}", self.diagram(ply + 1, side))?;
        self.lapse(ply, lapse, out)
    }

    /// Position `ply`, seen from `side`.
    pub fn diagram(&self, ply: usize, side: Color) -> Diagram<'_> {
        let line = &self.review.line;
        let last_move = line.moves[..ply].last().copied().flatten();
        Diagram { last_move, ..Diagram::new(&line.positions[ply], side, self.style) }
    }

    fn lapse(&self, ply: usize, lapse: &Lapse, out: &mut dyn Write) -> io::Result<()> {
        let (review, side) = (self.review, self.review.line.mover(ply));
        let colour = match lapse.judgement {
            Judgement::Inaccuracy => console::Style::new().cyan(),
            Judgement::Mistake => console::Style::new().yellow(),
            Judgement::Blunder => console::Style::new().red(),
        };
        let title = format!("{}{} {}", review.line.name(ply), mark(lapse), lapse.judgement);
        let (title, name) = (self.paint(colour.bold(), &title), color_name(side));
        let (from, to) = (review.chances(ply, side), review.chances(ply + 1, side));
        writeln!(out, "{title}: {name}'s chances fall from {from:.0}% to {to:.0}%")?;
        if let Some(why) = sentence(name, &lapse.reasons) {
            writeln!(out, "  {why}")?;
        }
        for (label, ply) in [("Punished by", ply + 1), ("Better was ", ply)] {
            let line = review.assessments[ply].shown_line();
            if !line.is_empty() {
                writeln!(out, "  {label} {}", written(&review.line.positions[ply], line))?;
            }
        }
        writeln!(out)
    }

    fn paint(&self, paint: console::Style, text: &str) -> String {
        paint.force_styling(matches!(self.style, Style::Colour)).apply_to(text).to_string()
    }
}

fn mark(lapse: &Lapse) -> &'static str {
    match lapse.judgement {
        Judgement::Inaccuracy => "?!",
        Judgement::Mistake => "?",
        Judgement::Blunder => "??",
    }
}
