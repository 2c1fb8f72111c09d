//! What each command does.

use std::io;
use std::path::Path;

use anyhow::Result;
use shakmaty::{Bitboard, Chess, KnownOutcome};

use super::{Left, Session};
use crate::chess::notation::{describe, destination, san};
use crate::cli::play::command::{self, Command};
use crate::cli::play::file::shown;
use crate::cli::play::opponent::Answer;
use crate::cli::play::record::{Record, Terms};
use crate::cli::play::screen::{say, show};
use crate::cli::play::{Side, advice, view};
use crate::cli::review;
use crate::skill::{Difficulty, FULL_LEVEL, Strength};

impl Session {
    pub(super) fn obey(&mut self, command: Command) -> Result<()> {
        use Command::*;
        let is_over = self.record.finish().is_some();
        match command {
            Moves(_) | Threats | Hint | Draw | Resign if is_over => self.say_game_is_over(),
            Moves(None) => Ok(say(view::all_moves(self.record.position()))?),
            Moves(Some(square)) => self.point_out(view::moves_from(self.record.position(), square)),
            Threats => self.point_out(advice::threats(&self.record)),
            Hint => self.hint(),
            Undo(times) => self.undo(times),
            Coach(on) => self.set_coach(on.unwrap_or(!self.record.terms.coach)),
            Board => self.carry_on(),
            Flip => {
                self.flipped = !self.flipped;
                self.show_board(Bitboard::EMPTY)
            }
            List => Ok(show(view::list(&self.record))?),
            Rules => Ok(say(view::rules())?),
            Draw => self.offer_draw(),
            Resign => self.concede(KnownOutcome::Decisive { winner: !self.record.terms.player }),
            Review => self.review(),
            Level(strength) => self.set_level(strength),
            New(strength, side) => self.new_game(strength, side),
            Save(path) => self.save_on_request(path.as_deref()),
            Help => Ok(show(command::help())?),
            Quit => Err(Left.into()),
        }
    }

    /// Says something about some squares, under a board that marks them.
    fn point_out(&self, (text, squares): (String, Bitboard)) -> Result<()> {
        if squares.any() {
            self.show_board(squares)?;
        }
        Ok(say(text)?)
    }

    fn hint(&mut self) -> Result<()> {
        let (mv, score) = self.opponent.advise(&self.record)?;
        let prospect = match score.mate_moves() {
            Some(1) => " That is checkmate!".to_owned(),
            Some(moves @ 2..) => format!(" It leads to checkmate in {moves} moves."),
            _ => String::new(),
        };
        let text = format!("Try {}: {}.{prospect}", san(self.record.position(), mv), describe(mv));
        self.point_out((text, mv.from().into_iter().chain([destination(mv)]).collect()))
    }

    fn undo(&mut self, times: usize) -> Result<()> {
        let undone: Vec<String> = (0..times).map_while(|_| self.record.undo()).collect();
        if undone.is_empty() {
            return Ok(say("You have no move to take back.")?);
        }
        self.save()?;
        undone.iter().try_for_each(|what| say(format!("Took back {what}.")))?;
        self.carry_on()
    }

    fn set_coach(&mut self, coach: bool) -> Result<()> {
        self.change_terms(Terms { coach, ..self.record.terms })?;
        Ok(say(if coach {
            "The coach is on, and asks before a move that hangs a piece, allows mate in one or \
             stalemates."
        } else {
            "The coach is off."
        })?)
    }

    fn set_level(&mut self, strength: Option<Strength>) -> Result<()> {
        let Some(strength) = strength else {
            let named = Difficulty::ALL.map(|it| format!("{it} is {}", it.level())).join(", ");
            return Ok(say(format!(
                "You are playing {}. Levels go from 0 to {FULL_LEVEL}: {named}. To change, type \
                 `level normal` or `level 3`.",
                self.record.terms.opponent_name()
            ))?);
        };
        if self.record.finish().is_some() {
            // The finished game keeps the level at which it was played.
            self.next_strength = Some(strength);
            return Ok(say(format!(
                "Your next game is against Rookling ({strength}): type `new`."
            ))?);
        }
        self.next_strength = None;
        self.change_terms(Terms { strength, ..self.record.terms })?;
        Ok(say(format!("You are now playing {}.", self.record.terms.opponent_name()))?)
    }

    /// A game that has no file yet does not get one for this.
    fn change_terms(&mut self, terms: Terms) -> Result<()> {
        self.record.terms = terms;
        if self.saving.path().is_some() { self.save() } else { Ok(()) }
    }

    fn offer_draw(&mut self) -> Result<()> {
        match self.opponent.weigh_draw(&self.record)? {
            Answer::Accepted => {
                say("Rookling accepts the draw.")?;
                self.concede(KnownOutcome::Draw)
            }
            Answer::StandsBetter => Ok(say("Rookling declines the draw: it stands better.")?),
            Answer::TooEarly => {
                Ok(say("Rookling declines the draw: there is plenty of play left.")?)
            }
        }
    }

    fn concede(&mut self, outcome: KnownOutcome) -> Result<()> {
        self.record.concede(outcome);
        self.save()?;
        self.show_state()
    }

    fn review(&self) -> Result<()> {
        if self.record.finish().is_none() {
            Ok(say("A review comes after the game. For now there are `hint` and `threats`.")?)
        } else if self.record.plies().is_empty() {
            Ok(say("This game has no moves to review.")?)
        } else {
            review::show(&self.record.to_pgn(), Some(self.record.terms.player), &mut io::stdout())
        }
    }

    fn new_game(&mut self, strength: Option<Strength>, side: Option<Side>) -> Result<()> {
        self.close_game()?;
        let old = self.record.terms;
        let terms = Terms {
            strength: strength.or(self.next_strength.take()).unwrap_or(old.strength),
            player: side.map_or(old.player, |side| side.color(old.seed)),
            ..old
        };
        self.record = Record::new(Chess::new(), terms);
        self.saving = self.saving.next();
        self.flipped = false;
        self.opponent.new_game();
        show("")?;
        self.introduce_game()?;
        self.carry_on()
    }

    fn save_on_request(&mut self, path: Option<&Path>) -> Result<()> {
        let Some(path) = path else {
            self.save()?;
            return Ok(show(match self.saving.path() {
                Some(path) => format!("The game is saved after every move, in {}", shown(path)),
                None => "The game is still not saved. Type `save FILE`.".to_owned(),
            })?);
        };
        match self.saving.add_copy(path, &self.record.to_string()) {
            Ok(()) => Ok(show(format!("The game is saved after every move, in {}", shown(path)))?),
            Err(error) => Ok(say(format!("Not saved there: {error}."))?),
        }
    }
}
