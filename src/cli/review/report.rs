//! A review as text for a person.

use std::io::{self, Write};

use shakmaty::Color;

use super::graph;
use crate::chess::notation::{color_name, written};
use crate::chess::pgn::PgnGame;
use crate::cli::diagram::{Diagram, Style};
use crate::cli::wrap::wrapped;
use crate::coach::explain::sentence;
use crate::coach::review::{Review, known_tag, player_name};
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

    /// Each error and each good move, and the turning point.
    pub fn details(&self, out: &mut dyn Write) -> io::Result<()> {
        let review = self.review;
        for ply in review.plies_of(self.player) {
            self.remarks(ply, out)?;
        }
        let is_clean = review.plies_of(self.player).all(|ply| !review.verdicts[ply].is_fault());
        if is_clean && !review.line.moves.is_empty() {
            writeln!(out, "{} made no errors.\n", self.player.map_or("The players", color_name))?;
        }
        let Some(ply) = review.turning_point() else { return Ok(()) };
        let title = self.paint(console::Style::new().bold(), "Turning point");
        writeln!(out, "{title}: the position after {}\n", review.marked(ply))?;
        let side = self.player.unwrap_or(review.line.mover(ply));
        writeln!(out, "{}", self.diagram(ply + 1, side))?;
        self.remarks(ply, out)
    }

    /// Position `ply`, seen from `side`.
    pub fn diagram(&self, ply: usize, side: Color) -> Diagram<'_> {
        let line = &self.review.line;
        let last_move = line.moves[..ply].last().copied().flatten();
        Diagram { last_move, ..Diagram::new(&line.positions[ply], side, self.style) }
    }

    /// What there is to say of move `ply`, if anything.
    fn remarks(&self, ply: usize, out: &mut dyn Write) -> io::Result<()> {
        let (review, name) = (self.review, color_name(self.review.line.mover(ply)));
        let verdict = &review.verdicts[ply];
        if let Some(praise) = sentence(name, &verdict.praise) {
            let title = self.paint(console::Style::new().green().bold(), &review.marked(ply));
            return writeln!(out, "{title} good move\n{}\n", wrapped(&praise, 2));
        }
        if !verdict.is_fault() {
            return Ok(());
        }
        writeln!(out, "{}", self.title(ply))?;
        if let Some(why) = sentence(name, &verdict.reasons) {
            writeln!(out, "{}", wrapped(&why, 2))?;
        }
        let (punishment, improvement) = (review.punishment(ply), review.improvement(ply));
        for (label, ply, line) in
            [("Punished by", ply + 1, punishment), ("Better was ", ply, improvement)]
        {
            if !line.is_empty() {
                writeln!(out, "  {label} {}", written(&review.line.positions[ply], line))?;
            }
        }
        writeln!(out)
    }

    fn title(&self, ply: usize) -> String {
        let (review, side, bold) =
            (self.review, self.review.line.mover(ply), console::Style::new().bold());
        let judgement = review.verdicts[ply].judgement;
        let title = judgement
            .map_or_else(|| review.marked(ply), |it| format!("{} {it}", review.marked(ply)));
        let title = self.paint(
            match judgement {
                None => bold,
                Some(Judgement::Inaccuracy) => bold.cyan(),
                Some(Judgement::Mistake) => bold.yellow(),
                Some(Judgement::Blunder) => bold.red(),
            },
            &title,
        );
        let [from, to] = [ply, ply + 1].map(|ply| review.chances(ply, side).round());
        match from > to {
            true => format!("{title}: {}'s chances fall from {from}% to {to}%", color_name(side)),
            false => format!("{title}: {}'s chances stay at {from}%", color_name(side)),
        }
    }

    fn paint(&self, paint: console::Style, text: &str) -> String {
        paint.force_styling(matches!(self.style, Style::Colour)).apply_to(text).to_string()
    }
}
