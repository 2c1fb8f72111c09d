//! A game as a list of games shows it.

use serde::Serialize;
use shakmaty::{Color, KnownOutcome};

use super::frame::{Frame, side_key};
use crate::chess::notation::color_name;
use crate::chess::pgn::PgnGame;
use crate::coach::review::{MainLine, is_program, known_tag, player_name};

/// Who played a game, and how it stands.
#[derive(Clone, Debug, Serialize)]
pub struct Card {
    pub white: String,
    pub black: String,
    /// As PGN writes it.
    pub date: Option<String>,
    /// The person's side, in a game against a program.
    pub player: Option<&'static str>,
    /// The result, in words.
    pub outcome: String,
    pub is_over: bool,
    pub can_resume: bool,
    pub plies: usize,
    pub fen: String,
}

impl Card {
    pub fn of(game: &PgnGame) -> Self {
        let line = MainLine::new(game);
        let plies = line.moves.len();
        let is_alone = |side: &Color| is_program(game, !*side) && !is_program(game, *side);
        let player = Color::ALL.into_iter().find(is_alone);
        let name = |side| match player_name(game, side) {
            None | Some("Player") if player == Some(side) => "You".to_owned(),
            name => name.unwrap_or(color_name(side)).to_owned(),
        };
        let outcome = game.outcome.known().or(line.game_at(plies).ending().map(|it| it.outcome()));
        Self {
            white: name(Color::White),
            black: name(Color::Black),
            date: known_tag(game, "Date").map(str::to_owned),
            player: player.map(side_key),
            outcome: outcome.map_or("Unfinished".to_owned(), |outcome| in_words(outcome, player)),
            is_over: outcome.is_some(),
            can_resume: game.moves().count() == game.line.nodes.len(),
            plies,
            fen: Frame::of(&line.positions[plies]).fen,
        }
    }
}

fn in_words(outcome: KnownOutcome, player: Option<Color>) -> String {
    match (outcome.winner(), player) {
        (None, _) => "Draw".to_owned(),
        (Some(winner), None) => format!("{} won", color_name(winner)),
        (winner, _) => if winner == player { "You won" } else { "You lost" }.to_owned(),
    }
}
