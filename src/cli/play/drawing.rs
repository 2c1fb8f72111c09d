//! The game as text: the board with what stands beside it, the moves so far, and those to come.

use std::cmp::Reverse;

use shakmaty::{Bitboard, Chess, Color, Position, Role};

use crate::chess::notation::{color_name, join, role_name, san, sorted_names};
use crate::chess::tactics;
use crate::chess::text::printable;
use crate::cli::diagram::{Diagram, Style};
use crate::coach::play::{GameOver, NextLevel, Ply, Record, Terms};
use crate::coach::rules;
use crate::skill::{Difficulty, FULL_LEVEL};

/// The board from one side, with each player's name and captures at their end of it.
pub fn board(record: &Record, side: Color, marks: Bitboard) -> String {
    let style = Style::for_stdout();
    let last_move = record.plies().last().map(|ply| ply.mv);
    let diagram = Diagram { last_move, marks, ..Diagram::new(record.position(), side, style) };
    let mut lines = diagram.lines();
    for (row, note) in [
        (0, name(record, !side)),
        (1, captures(record, !side, style)),
        (6, captures(record, side, style)),
        (7, name(record, side)),
    ] {
        lines[row] += &format!("   {note}");
    }
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    format!("\n{}\n", lines.join("\n"))
}

fn name(record: &Record, color: Color) -> String {
    let terms = &record.terms;
    let own = record.player_name().unwrap_or("You");
    let name =
        if color == terms.player { printable(own).into_owned() } else { terms.opponent_name() };
    let lead = tactics::lead(record.position().board(), color);
    let ahead = if lead > 0 { format!(", {lead} ahead") } else { String::new() };
    format!("{}: {name}{ahead}", color_name(color))
}

fn captures(record: &Record, color: Color, style: Style) -> String {
    let plies = record.plies().iter().filter(|ply| ply.before.turn() == color);
    let mut taken: Vec<Role> = plies.filter_map(|ply| ply.mv.capture()).collect();
    if taken.is_empty() {
        return String::new();
    }
    taken.sort_by_key(|&role| Reverse(role));
    let symbols: Vec<String> = taken.iter().map(|role| style.symbol(role.of(!color))).collect();
    let worth: i32 = taken.into_iter().map(tactics::value).sum();
    format!("Captured: {} ({worth})", symbols.join(" "))
}

/// The moves so far, a pair to a line.
pub fn list(record: &Record) -> String {
    let pairs = record.plies().chunk_by(|first, _| first.before.turn() == Color::White);
    let line = |pair: &[Ply]| {
        let by = |color| pair.iter().find(|ply| ply.before.turn() == color);
        let text = |color| by(color).map(|ply| san(&ply.before, ply.mv));
        let white = text(Color::White).unwrap_or_else(|| "...".to_owned());
        let black = text(Color::Black).unwrap_or_default();
        format!("{:>3}. {white:<8}{black}", pair[0].before.fullmoves()).trim_end().to_owned()
    };
    let lines: Vec<String> = pairs.map(line).collect();
    if lines.is_empty() { "No move has been played yet.".to_owned() } else { lines.join("\n") }
}

/// Every legal move, a line to each kind of piece.
pub fn all_moves(position: &Chess) -> String {
    let line = |role: Role| {
        let moves = position.legal_moves().into_iter().filter(|mv| mv.role() == role);
        let names = sorted_names(position, moves);
        (!names.is_empty()).then(|| format!("{:>8}: {names}", role_name(role)))
    };
    Role::ALL.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}

/// The rule that `topic` asks for or, with none, each piece's move and the aim of the game.
pub fn rules(topic: &str) -> String {
    let topics = Vec::from_iter(rules::topics().map(str::to_owned));
    let more = format!("Type `rules` and one of these: {}.", join(&topics, "or"));
    if !topic.is_empty() {
        return rules::about(topic)
            .unwrap_or_else(|| format!("There is no rule by that name. {more}"));
    }
    let piece = |role: Role| {
        format!("{}  {}", Style::for_stdout().symbol(role.of(Color::White)), rules::piece(role))
    };
    format!("{}\n\n{}\n\n{more}", Role::ALL.map(piece).join("\n"), rules::AIM)
}

/// The answer to `level` with nothing after it.
pub fn levels(terms: &Terms) -> String {
    format!(
        "{}\n{}\nLevels go from 0 to {FULL_LEVEL}. To change, type `level normal` or `level 3`.",
        terms.strength.introduce(format!("You are playing {}.", terms.opponent_name())),
        Difficulty::overview()
    )
}

/// What can be typed after the end of a game.
pub fn what_follows(over: &GameOver) -> String {
    let Some(NextLevel { level, text, with_coach }) = &over.next_level else {
        return "This game was over before its first move. Type `new` or `quit`.".to_owned();
    };
    let coach = if *with_coach { " `coach` warns you of blunders." } else { "" };
    format!(
        "{text}: type `new {level}`.{coach}\n\
         Type `review` to see where the game was decided, `retry` to try your mistakes again, \
         `undo` to go back, or `quit`."
    )
}
