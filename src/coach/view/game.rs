//! A game against a level, and what came of the last action in it.

use serde::Serialize;
use shakmaty::{Chess, Move, Position};

use super::card::Card;
use super::frame::{Frame, side_key};
use super::note::{Arrow, Note, Tone};
use crate::chess::after;
use crate::chess::notation::{Refusal, read_move};
use crate::coach::play::{CoachedGame, Event, Record};
use crate::coach::review::MainLine;

/// All that there is to draw and to store of a game.
#[derive(Clone, Debug, Serialize)]
pub struct GameView {
    pub pgn: String,
    pub card: Card,
    pub frames: Vec<Frame>,
    pub player: &'static str,
    pub level: usize,
    pub has_coach: bool,
    pub can_undo: bool,
    pub awaits_reply: bool,
    /// The least time that the reply should seem to take.
    pub pause_ms: u128,
}

impl GameView {
    pub fn of(game: &CoachedGame) -> Self {
        let (record, pgn) = (game.record(), game.record().to_pgn());
        let mut frames = Frame::main_line(&MainLine::new(&pgn));
        let is_over = record.finish().is_some();
        if let Some(last) = frames.last_mut().filter(|_| !is_over && !game.awaits_reply()) {
            last.offer_moves(record.position());
        }
        Self {
            pgn: pgn.to_string(),
            card: Card::of(&pgn),
            frames,
            player: side_key(record.terms.player),
            level: record.terms.strength.level(),
            has_coach: record.terms.coach,
            can_undo: is_over || record.last_own_move().is_some(),
            awaits_reply: game.awaits_reply(),
            pause_ms: game.reply_pause().as_millis(),
        }
    }
}

/// The game after an action, and what the coach says of it.
#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    pub game: GameView,
    pub notes: Vec<Note>,
    /// The position after a move that the coach asks about.
    pub proposed: Option<Frame>,
    pub has_more_hints: bool,
}

impl Turn {
    /// `tried` is the move that the events are about, as the player gave it, if there is one.
    pub fn new(game: &CoachedGame, events: Vec<Event>, tried: &str) -> Self {
        let record = game.record();
        let asks = events.iter().any(|it| matches!(it, Event::Warning(_) | Event::Explanation(_)));
        let proposed = read_move(tried, record.game()).ok().filter(|_| asks);
        let has_more_hints = matches!(events[..], [Event::Hint { has_more: true, .. }]);
        let has_changed = events.is_empty() || events.iter().any(Event::changes_game);
        let status = game.status().filter(|_| has_changed && !game.awaits_reply());
        let scene = Scene::new(record, proposed, tried);
        let mut notes =
            Vec::from_iter(events.into_iter().chain(status).flat_map(|it| scene.note(it)));
        if notes.is_empty() && record.finish().is_none() && !game.awaits_reply() {
            notes.push(Note::new(
                Tone::Plain,
                "Your move. Drag a piece, or tap it to see where it can go.",
            ));
        }
        Self {
            game: GameView::of(game),
            notes,
            proposed: proposed.map(|mv| Frame::after(record.position(), mv)),
            has_more_hints,
        }
    }
}

/// What the player is looking at when the events arrive.
struct Scene<'a> {
    record: &'a Record,
    shown: Chess,
    tried: &'a str,
}

impl<'a> Scene<'a> {
    fn new(record: &'a Record, proposed: Option<Move>, tried: &'a str) -> Self {
        let position = record.position();
        let shown = proposed.map_or_else(|| position.clone(), |mv| after(position, mv));
        Self { record, shown, tried }
    }

    /// The end of the game is no note: its advice needs the player's other games.
    fn note(&self, event: Event) -> Option<Note> {
        let about = |tone, remark| Note::of(tone, remark, &self.shown, self.record.terms.player);
        let refusal = |text| Note::refusal(text, &self.shown, self.tried);
        Some(match event {
            Event::Moved { text, .. } => Note::new(Tone::Move, text),
            Event::DrawAnswer { text, .. } => Note::new(Tone::Plain, text),
            Event::TookBack(it) | Event::TermsChanged(it) | Event::Explanation(it) => {
                about(Tone::Plain, it)
            }
            Event::Advice(remark) if remark.line.is_empty() => about(Tone::Plain, remark),
            Event::Advice(remark) | Event::Warning(remark) => about(Tone::Warning, remark),
            Event::Praise(remark) => about(Tone::Praise, remark),
            Event::Comment(remark) => about(Tone::Warning, remark),
            Event::Hint { remark, .. } => about(Tone::Hint, remark),
            Event::Refused(remark) => refusal(remark.text),
            Event::NotAMove | Event::WhichPromotion => {
                let why = read_move(self.tried, self.record.game()).err();
                refusal(why.unwrap_or(Refusal::NotAMove).to_string())
            }
            Event::Check(remark) => {
                let king = self.shown.board().king_of(self.shown.turn())?;
                let arrows = self.shown.checkers().into_iter().map(|it| Arrow::new(it, king, true));
                arrows.fold(Note::new(Tone::Warning, remark.text), Note::with)
            }
            Event::AlreadyOver | Event::Over(_) => return None,
        })
    }
}
