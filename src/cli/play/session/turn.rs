//! The player's move, from the typed text to the board, with the questions on the way.

use anyhow::Result;
use shakmaty::{Move, Position, Role};

use super::Session;
use crate::chess::notation::{Refusal, read_move, read_role, role_name};
use crate::cli::play::screen::{announce, say};
use crate::cli::play::{advice, command, view};

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

impl Session {
    /// Plays the move that the text means and the reply to it, or says why not.
    pub(super) fn try_move(&mut self, text: &str) -> Result<()> {
        let mv = match read_move(text, self.record.game()) {
            _ if self.record.finish().is_some() => return self.say_game_is_over(),
            Ok(mv) => Some(mv),
            Err(Refusal::WhichPromotion(queening)) => self.ask_promotion(queening)?,
            Err(Refusal::NotAMove) => return Ok(say(command::not_understood(text))?),
            Err(refusal) => return Ok(say(refusal.to_string())?),
        };
        match mv {
            Some(mv) if self.coach_lets_pass(mv)? => {
                self.play(mv)?;
                self.carry_on()
            }
            _ => Ok(say("The move is not played.")?),
        }
    }

    /// Plays either side's move. It is saved first, so that nothing on the screen can be lost.
    pub(super) fn play(&mut self, mv: Move) -> Result<()> {
        self.record.play(mv);
        self.save()?;
        let last = self.record.plies().last().into_iter();
        Ok(last.map(|ply| view::played(ply, self.record.terms.player)).try_for_each(say)?)
    }

    pub(super) fn say_game_is_over(&self) -> Result<()> {
        Ok(say("The game is over. Type `review`, `undo`, `new` or `quit`.")?)
    }

    fn ask_promotion(&mut self, queening: Move) -> Result<Option<Move>> {
        let question = "Promote to a queen, rook, bishop or knight? (q/r/b/n) ";
        loop {
            let answer =
                self.ask(question, PROMOTIONS.map(|it| role_name(it).to_owned()).into())?;
            let Some(role) = read_role(&answer) else {
                self.prompt.put_back(answer);
                return Ok(None);
            };
            let mut moves = self.record.position().promotion_moves().into_iter();
            let wanted = (queening.from(), queening.to(), Some(role));
            match moves.find(|mv| (mv.from(), mv.to(), mv.promotion()) == wanted) {
                None => say(format!("A pawn can't be promoted to a {}.", role_name(role)))?,
                found => return Ok(found),
            }
        }
    }

    fn coach_lets_pass(&mut self, mv: Move) -> Result<bool> {
        let objection =
            self.record.terms.coach.then(|| advice::objection(self.record.position(), mv));
        let Some(objection) = objection.flatten() else { return Ok(true) };
        announce(format!("Coach: {objection}"))?;
        let answer = self.ask("Play it anyway? (y/n) ", vec!["yes".into(), "no".into()])?;
        match answer.to_lowercase().as_str() {
            "y" | "yes" => return Ok(true),
            "n" | "no" => {}
            // Someone who answers with another move, or with a command, means that instead.
            _ => self.prompt.put_back(answer),
        }
        Ok(false)
    }
}
