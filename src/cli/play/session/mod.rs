//! The conversation: whose turn it is, what is shown when, and when the game is saved.

mod commands;
mod turn;

use anyhow::{Result, ensure};
use shakmaty::{Bitboard, CastlingMode, Position};

use super::file::shown;
use super::opponent::Opponent;
use super::record::Record;
use super::saving::Saving;
use super::screen::{announce, say, show};
use super::{advice, command, ending, view};
use crate::chess::notation::{color_name, san};
use crate::cli::diagram::Style;
use crate::cli::prompt::Prompt;
use crate::skill::Strength;

/// A player at the board, for one game or several.
pub struct Session {
    record: Record,
    saving: Saving,
    opponent: Opponent,
    prompt: Prompt,
    /// Whether the board is shown from Rookling's side.
    flipped: bool,
    /// A level that was chosen between two games.
    next_strength: Option<Strength>,
}

/// `quit`, Ctrl-C or the end of the input, which end the session from any question.
#[derive(Debug, thiserror::Error)]
#[error("the player has left")]
struct Left;

impl Session {
    /// A session that opens with the given game.
    pub fn new(record: Record, saving: Saving) -> Result<Self> {
        let opponent = Opponent::new(record.terms.seed)?;
        Ok(Self {
            record,
            saving,
            opponent,
            prompt: Prompt::new()?,
            flipped: false,
            next_strength: None,
        })
    }

    /// Talks until the player leaves. It fails if the game is then in no file.
    pub fn run(mut self) -> Result<()> {
        match self.converse() {
            Err(error) if !error.is::<Left>() => return Err(error),
            _ => self.close_game()?,
        }
        ensure!(!self.saving.is_behind(), "the game could not be saved");
        Ok(())
    }

    fn converse(&mut self) -> Result<()> {
        self.introduce_game()?;
        say("Type a move such as e4, Nf3 or g1f3. Stuck? Try `moves`, `hint` or `help`.")?;
        if Style::for_stdout() == Style::Plain {
            say(
                "Capitals are White: King, Queen, Rook, Bishop, kNight, Pawn. [ ]: the last move.",
            )?;
        }
        if let Some(last) = self.record.plies().last() {
            say(view::played(last, self.record.terms.player))?;
        }
        self.carry_on()?;
        loop {
            let line = self.ask_for_move()?;
            match command::read(&line) {
                Some(Ok(command)) => self.obey(command)?,
                Some(Err(complaint)) => say(complaint)?,
                None if line.is_empty() => {}
                None => self.try_move(&line)?,
            }
        }
    }

    fn ask_for_move(&mut self) -> Result<String> {
        let mut completions: Vec<String> = command::names().map(str::to_owned).collect();
        if self.record.finish().is_some() {
            return self.ask("Game over: ", completions);
        }
        let position = self.record.position();
        for mv in position.legal_moves() {
            completions.extend([san(position, mv), mv.to_uci(CastlingMode::Standard).to_string()]);
        }
        completions.sort();
        self.ask("Your move: ", completions)
    }

    fn ask(&mut self, question: &str, completions: Vec<String>) -> Result<String> {
        self.prompt.set_completions(completions);
        Ok(self.prompt.ask(question)?.ok_or(Left)?)
    }

    fn introduce_game(&self) -> Result<()> {
        let terms = &self.record.terms;
        let (color, opponent) = (color_name(terms.player), terms.opponent_name());
        let coach = if terms.coach { ", with the coach on" } else { "" };
        announce(format!("You are {color} against {opponent}{coach}."))?;
        Ok(())
    }

    /// Lets Rookling move if it is its turn, and shows the player where that leaves them.
    fn carry_on(&mut self) -> Result<()> {
        let record = &self.record;
        if record.finish().is_none() && record.position().turn() != record.terms.player {
            let reply = self.opponent.reply(record)?;
            self.play(reply)?;
        }
        self.show_board(Bitboard::EMPTY)?;
        self.show_state()
    }

    fn show_board(&self, marks: Bitboard) -> Result<()> {
        let player = self.record.terms.player;
        Ok(show(view::board(&self.record, if self.flipped { !player } else { player }, marks))?)
    }

    /// Points out a check, or the end of the game and what can follow it.
    fn show_state(&self) -> Result<()> {
        let record = &self.record;
        let Some(finish) = record.finish() else {
            return Ok(advice::check(record.position()).map_or(Ok(()), announce)?);
        };
        announce(finish.explain(record))?;
        if record.plies().is_empty() && record.game().ending().is_some() {
            return Ok(say("This game was over before its first move. Type `new` or `quit`.")?);
        }
        say(ending::suggestion(finish.outcome(), &record.terms))?;
        Ok(say("Type `review` to see where the game was decided, `undo` to go back, or `quit`.")?)
    }

    fn save(&mut self) -> Result<()> {
        Ok(self.saving.save(&self.record.to_string()).into_iter().try_for_each(announce)?)
    }

    /// Says where the game can be found again. One that no file would take is printed instead.
    fn close_game(&mut self) -> Result<()> {
        if self.saving.is_behind() {
            self.save()?;
        }
        if self.saving.is_behind() {
            announce("The game could not be saved, so here it is to copy:")?;
            show(format!("\n{}", self.record))?;
        } else if let Some(path) = self.saving.path().map(shown) {
            show(format!("The game is saved in {path}"))?;
            if self.record.finish().is_none() {
                show(format!("To go on with it: {}", self.saving.resume_command()))?;
            } else if !self.record.plies().is_empty() {
                show(format!("To try your mistakes again: rookling review --retry {path}"))?;
            }
        }
        Ok(())
    }
}
