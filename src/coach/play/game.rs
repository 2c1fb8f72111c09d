//! The state machine of one game.

use std::sync::Arc;
use std::time::Duration;

use shakmaty::{KnownOutcome, Move, Position, Role};

use super::advisor::{Advisor, Weighed};
use super::ending::GameOver;
use super::event::{Action, Event};
use super::next_level::PastGame;
use super::opponent::{Answer, Opponent};
use super::record::Record;
use super::{advice, comment};
use crate::chess::notation::{Refusal, read_move, role_name};
use crate::coach::explain::Hints;
use crate::coach::remark::{Remark, ShownMove};
use crate::eval::nnue::Network;
use crate::search::{AllocError, Limits};
use crate::skill::{self, Strength};

/// A move that waits for the player's answer.
#[derive(Clone, Copy)]
enum Question {
    /// Holds the promotion to a queen.
    WhichPromotion(Move),
    PlayAnyway(Move),
}

/// A game against a level. It changes only through [`Self::act`].
pub struct CoachedGame {
    record: Record,
    opponent: Opponent,
    advisor: Advisor,
    question: Option<Question>,
    /// The hints for the position on the board, once one has been asked for.
    hints: Option<Hints>,
    /// The last move that the coach warned of in that position.
    warned_of: Option<(Move, Weighed)>,
    earlier_games: Vec<PastGame>,
}

impl CoachedGame {
    /// Takes up a new game or a saved one. `fresh_seed` serves if its terms have no seed.
    pub fn new(
        record: Record,
        network: Arc<Network>,
        fresh_seed: usize,
    ) -> Result<Self, AllocError> {
        Ok(Self {
            opponent: Opponent::new(Arc::clone(&network), record.terms.seed, fresh_seed)?,
            advisor: Advisor::new(network)?,
            record,
            question: None,
            hints: None,
            warned_of: None,
            earlier_games: Vec::new(),
        })
    }

    /// The player's earlier games, the newest first, on which the advice on the next level rests.
    pub fn after_games(self, earlier_games: Vec<PastGame>) -> Self {
        Self { earlier_games, ..self }
    }

    /// The game so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Whether the game waits for [`Action::Reply`].
    pub fn awaits_reply(&self) -> bool {
        let record = &self.record;
        record.finish().is_none() && record.position().turn() != record.terms.player
    }

    /// The least time that a reply should seem to take, for a person who watches.
    pub fn reply_pause(&self) -> Duration {
        skill::pause(self.record.terms.strength, &Limits::default())
    }

    /// The end of the game or a check, to go with a drawing of the board.
    pub fn status(&self) -> Option<Event> {
        let over = GameOver::of(&self.record, &self.earlier_games).map(Event::Over);
        over.or_else(|| advice::check(self.record.position()).map(Event::Check))
    }

    /// Uses the time in which the player thinks, so that the coach answers sooner and no differently.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn prepare(&mut self) {
        if self.record.terms.coach && self.record.finish().is_none() && !self.awaits_reply() {
            self.advisor.prepare(self.record.game());
        }
    }

    /// Does what the player asks, and says what came of it.
    pub fn act(&mut self, action: Action) -> Vec<Event> {
        let question = self.question.take_if(|_| !matches!(action, Action::Why));
        match (action, question) {
            (Action::Undo(times), _) => self.undo(times),
            (Action::Why, _) => self.why(),
            (Action::SetCoach(on), _) => vec![self.set_coach(on)],
            _ if self.record.finish().is_some() => vec![Event::AlreadyOver],
            (Action::SetStrength(strength), _) => vec![self.set_strength(strength)],
            (Action::Resign, _) => self.concede(self.record.resignation()),
            (Action::Reply, _) => self.reply(),
            _ if self.awaits_reply() => refusal("It is Rookling's turn."),
            (Action::Move(text), _) => self.read(&text),
            (Action::Promote(role), Some(Question::WhichPromotion(mv))) => self.promote(mv, role),
            (Action::PlayAnyway, Some(Question::PlayAnyway(mv))) => {
                self.record.help -= 1;
                self.play(mv)
            }
            (Action::Promote(_) | Action::PlayAnyway, _) => refusal("No move is waiting."),
            (Action::Hint, _) => self.hint(),
            (Action::Threats, _) => vec![Event::Advice(self.threats())],
            (Action::MovesOf(role), _) => {
                vec![Event::Advice(advice::moves_of(self.record.position(), role))]
            }
            (Action::MovesFrom(square), _) => {
                vec![Event::Advice(advice::moves_from(self.record.position(), square))]
            }
            (Action::OfferDraw, _) => self.offer_draw(),
        }
    }

    fn read(&mut self, text: &str) -> Vec<Event> {
        match read_move(text, self.record.game()) {
            Ok(mv) => self.propose(mv),
            Err(Refusal::WhichPromotion(queening)) => {
                self.ask(Question::WhichPromotion(queening), Event::WhichPromotion)
            }
            Err(Refusal::NotAMove) => vec![Event::NotAMove],
            Err(why) => refusal(why.to_string()),
        }
    }

    fn promote(&mut self, queening: Move, role: Role) -> Vec<Event> {
        let mut moves = self.record.position().promotion_moves().into_iter();
        let wanted = (queening.from(), queening.to(), Some(role));
        if let Some(mv) = moves.find(|mv| (mv.from(), mv.to(), mv.promotion()) == wanted) {
            return self.propose(mv);
        }
        let mut events = refusal(format!("A pawn can't be promoted to a {}.", role_name(role)));
        events.extend(self.ask(Question::WhichPromotion(queening), Event::WhichPromotion));
        events
    }

    /// Plays the player's move, unless the coach has something to ask first.
    fn propose(&mut self, mv: Move) -> Vec<Event> {
        if !self.record.terms.coach {
            return self.play(mv);
        }
        let (weighed, position) =
            (self.advisor.weigh(self.record.game(), mv), self.record.position());
        if !weighed.needs_warning() {
            let was_told = self.hints.as_ref().is_some_and(Hints::have_told_the_move);
            let comment = comment::afterthought(position, &weighed)
                .filter(|it| !(was_told && matches!(it, Event::Praise(_))));
            return self.play(mv).into_iter().chain(comment).collect();
        }
        let warning = Event::Warning(comment::warning(position, mv, &weighed));
        self.warned_of = Some((mv, weighed));
        // It counts as help, unless the move is played anyway.
        self.record.help += 1;
        self.ask(Question::PlayAnyway(mv), warning)
    }

    fn ask(&mut self, question: Question, event: Event) -> Vec<Event> {
        self.question = Some(question);
        vec![event]
    }

    fn reply(&mut self) -> Vec<Event> {
        let reply = self.awaits_reply().then(|| self.opponent.reply(&self.record));
        reply.flatten().map_or_else(Vec::new, |mv| self.play(mv))
    }

    fn play(&mut self, mv: Move) -> Vec<Event> {
        self.record.play(mv);
        (self.hints, self.warned_of) = (None, None);
        Vec::from_iter(self.last_move())
    }

    /// The event of the last move, in notation and in words, so that the one teaches the other.
    pub fn last_move(&self) -> Option<Event> {
        let ply = self.record.plies().last()?;
        let by_player = ply.before.turn() == self.record.terms.player;
        let text = format!("{} {ply}.", if by_player { "You play" } else { "Rookling plays" });
        Some(Event::Moved { by_player, mv: ShownMove::new(&ply.before, ply.mv), text })
    }

    fn undo(&mut self, times: usize) -> Vec<Event> {
        let undone = (0..times).map_while(|_| self.record.undo());
        let events: Vec<Event> =
            undone.map(|what| Event::TookBack(Remark::new(format!("Took back {what}.")))).collect();
        if events.is_empty() {
            return refusal("You have no move to take back.");
        }
        (self.hints, self.warned_of) = (None, None);
        self.record.help += events.len();
        events
    }

    fn hint(&mut self) -> Vec<Event> {
        if self.hints.is_none() {
            self.hints = self.advisor.hints(self.record.game());
            self.record.help += 1;
        }
        let hint = self.hints.as_mut().map(Hints::give);
        Vec::from_iter(hint.map(|(remark, has_more)| Event::Hint { remark, has_more }))
    }

    fn threats(&mut self) -> Remark {
        let attacks = self.record.plies().last().map(advice::attacks);
        Remark::joined(attacks.into_iter().chain(self.advisor.threats(self.record.game())))
    }

    fn why(&mut self) -> Vec<Event> {
        if let Some((mv, weighed)) = &self.warned_of {
            return vec![Event::Explanation(comment::explanation(
                self.record.position(),
                *mv,
                weighed,
                false,
            ))];
        }
        let own = self.record.last_own_move().map(|(game, mv)| {
            Event::Explanation(comment::explanation(
                game.position(),
                mv,
                &self.advisor.weigh(&game, mv),
                true,
            ))
        });
        let has_replied = self.record.finish().is_none()
            && !self.awaits_reply()
            && !self.record.plies().is_empty();
        let events = Vec::from_iter(
            own.into_iter().chain(has_replied.then(|| Event::Advice(self.threats()))),
        );
        if events.is_empty() { refusal("No move has been played yet.") } else { events }
    }

    fn set_coach(&mut self, on: bool) -> Event {
        self.record.terms.coach = on;
        Event::TermsChanged(Remark::new(if on {
            "The coach is on. It asks before you blunder, and says when you find a good move."
        } else {
            "The coach is off."
        }))
    }

    fn set_strength(&mut self, strength: Strength) -> Event {
        self.record.terms.strength = strength;
        let opponent = self.record.terms.opponent_name();
        Event::TermsChanged(Remark::new(
            strength.introduce(format!("You are now playing {opponent}.")),
        ))
    }

    fn offer_draw(&mut self) -> Vec<Event> {
        let answer = Answer::to_offer(&self.record, self.advisor.best(self.record.game()).score);
        let accepted = answer == Answer::Accepted;
        let mut events = vec![Event::DrawAnswer { accepted, text: answer.sentence().to_owned() }];
        if accepted {
            events.extend(self.concede(KnownOutcome::Draw));
        }
        events
    }

    fn concede(&mut self, outcome: KnownOutcome) -> Vec<Event> {
        self.record.concede(outcome);
        Vec::from_iter(self.status())
    }
}

fn refusal(why: impl Into<String>) -> Vec<Event> {
    vec![Event::Refused(Remark::new(why))]
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::chess::Game;
    use crate::coach::play::Terms;

    fn game(fen: &str) -> CoachedGame {
        let start = shakmaty::Chess::clone(Game::from_moves(fen, "").position());
        let record = Record::new(start, Terms { coach: true, ..Terms::default() }, "2025.05.31");
        CoachedGame::new(record, Network::embedded(), 1).unwrap()
    }

    #[test]
    fn an_event_carries_its_move_for_a_page_to_draw() {
        let events = game("4k3/8/8/8/8/8/8/4K2R w K -").act(Action::Move("e1h1".into()));
        let shown = json!({ "san": "O-O", "uci": "e1g1", "from": "e1", "to": "g1" });
        let text = "You play 1. O-O: castles kingside.";
        let moved = json!({ "event": "moved", "by_player": true, "move": shown, "text": text });
        assert_eq!(json!(events), json!([moved]));
    }

    #[test]
    fn a_move_that_a_hint_gave_away_earns_no_praise() {
        let is_praised_after = |hints| {
            let mut game = game("r3k3/pp6/8/3N4/8/8/PP6/4K3 w - -");
            (0..hints).for_each(|_| drop(game.act(Action::Hint)));
            matches!(game.act(Action::Move("Nc7".into()))[..], [_, Event::Praise(_)])
        };
        assert_eq!([0, 2, 3].map(is_praised_after), [true, true, false]);
    }

    #[test]
    fn preparing_changes_nothing_that_the_coach_says() {
        let mv = |text: &str| Action::Move(text.into());
        #[rustfmt::skip]
        let actions = [
            Action::Threats, mv("Ba6"), mv("Ng5"), Action::PlayAnyway, Action::Reply, Action::Why,
            Action::Undo(1), Action::Hint, mv("Bc4"), Action::Reply, Action::OfferDraw,
        ];
        let events = |prepares: bool| {
            let mut game = game("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -");
            actions.clone().map(|action| {
                if prepares {
                    game.prepare();
                }
                game.act(action)
            })
        };
        assert_eq!(events(true), events(false));
    }

    #[test]
    fn an_answer_counts_only_straight_after_its_question() {
        let mut game = game("4k3/8/4p3/8/8/8/8/3QK3 w - -");
        assert!(matches!(game.act(Action::Move("Qd5".into()))[..], [Event::Warning(_)]));
        game.act(Action::Undo(1));
        assert!(matches!(game.act(Action::PlayAnyway)[..], [Event::Refused(_)]));
        assert_eq!(game.act(Action::Reply), []);
        game.act(Action::Move("Qd5".into()));
        assert!(matches!(game.act(Action::PlayAnyway)[..], [Event::Moved { .. }]));
        assert!(matches!(game.act(Action::Move("exd5".into()))[..], [Event::Refused(_)]));
        assert!(matches!(game.act(Action::Reply)[..], [Event::Moved { by_player: false, .. }]));
    }
}
