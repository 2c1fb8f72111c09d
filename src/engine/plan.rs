//! Turns a front end's order to search into a request, by the settings in force.

use std::sync::Arc;
use std::time::Duration;

use rand::RngCore;
use shakmaty::{Move, Position};

use super::Settings;
use crate::chess::notation::san;
use crate::chess::{Ending, Game, KeyedPosition};
use crate::eval::wdl;
use crate::search::{Limits, Request, Tablebase};
use crate::skill::{self, Strength};

/// A book move is searched this deep: enough for a score and a reply to ponder on, in no time.
const BOOK_MOVE_DEPTH: u32 = 4;

/// An order to search the current position.
#[derive(Clone, Debug, Default)]
pub struct Go {
    /// The engine fills in `move_overhead` from its settings.
    pub limits: Limits,
    /// The only moves to consider, or `None` for all of them.
    pub root_moves: Option<Vec<Move>>,
    /// Keeps off the clock, and holds the result back, until `ponderhit` or `stop`.
    pub ponder: bool,
    /// Ignores time limits and the book, and holds the result back until `stop`.
    pub infinite: bool,
}

impl Go {
    /// A search of all moves that ends at its limits.
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

/// Moves that are looked up rather than searched for.
pub trait OpeningBook: Send {
    /// A legal move from the book, among those `allowed` if only some are.
    fn choose(
        &self,
        position: &KeyedPosition,
        allowed: Option<&[Move]>,
        dice: &mut dyn RngCore,
    ) -> Option<Move>;
}

/// One search, and what goes with it when it is turned down.
pub struct Plan {
    pub request: Request,
    /// What it says of itself before it starts.
    pub notices: Vec<String>,
    /// How long after it was asked for its result is due, at the earliest.
    pub pause: Duration,
}

/// All that decides how a move is chosen.
pub struct Planner {
    pub settings: Settings,
    /// The seed for as long as the settings have none.
    pub game_seed: usize,
    pub book: Option<Box<dyn OpeningBook>>,
    pub tablebase: Option<Arc<dyn Tablebase>>,
}

impl Planner {
    /// A planner with no book and no tables.
    pub fn new(settings: Settings, game_seed: usize) -> Self {
        Self { settings, game_seed, book: None, tablebase: None }
    }

    /// The search that `go` asks for in `game`.
    pub fn plan(&self, game: &Game, go: &Go) -> Plan {
        let (limits, strength) = (self.limits(go), self.settings.strength());
        let mut dice = skill::dice(self.seed() as u64, game);
        let mut request = Request::new(game.clone(), limits);
        request.root_moves = go.root_moves.clone();
        request.multi_pv = self.settings.multi_pv;
        request.tablebase = self.tablebase.clone();
        request.contempt =
            wdl::from_centipawns(self.settings.contempt_in_force(), game.position()).0;
        let mut notices = Vec::from_iter(self.strength_notice());
        if let Some(book_move) = self.book_move(game, go, &mut dice) {
            notices.push(format!("{} is from the book", san(game.position(), book_move)));
            request.root_moves = Some(vec![book_move]);
            request.limits.depth = Some(go.limits.depth.unwrap_or(u32::MAX).min(BOOK_MOVE_DEPTH));
        }
        skill::weaken(&mut request, strength, &mut dice);
        Plan { request, notices, pause: skill::pause(strength, &limits) }
    }

    /// The seed in force: the one that was set, or else this game's own.
    pub fn seed(&self) -> usize {
        if self.settings.seed == 0 { self.game_seed } else { self.settings.seed }
    }

    fn limits(&self, go: &Go) -> Limits {
        let move_overhead = Duration::from_millis(self.settings.move_overhead_ms as u64);
        let limits = Limits { move_overhead, ..go.limits };
        if go.infinite { Limits { clock: None, move_time: None, ..limits } } else { limits }
    }

    /// The book is for playing: someone who analyses, or looks for a mate, wants a search.
    ///
    /// A book knows neither the game's history nor the tables, so what they decide is searched.
    fn book_move(&self, game: &Game, go: &Go, dice: &mut dyn RngCore) -> Option<Move> {
        let analysing = self.settings.analyse_mode || go.infinite || go.limits.mate.is_some();
        let in_tables =
            self.tablebase.as_ref().is_some_and(|tables| tables.covers(game.position()));
        let book =
            self.book.as_ref().filter(|_| self.settings.own_book && !analysing && !in_tables)?;
        let mv = book.choose(game.position(), go.root_moves.as_deref(), dice)?;
        (!lets_game_be_drawn(game, mv)).then_some(mv)
    }

    /// What a search that is turned down says of itself.
    fn strength_notice(&self) -> Option<String> {
        let (strength, seed) = (self.settings.strength(), self.seed());
        let rating = match (strength, strength.elo()?) {
            (Strength::Elo(_), _) => String::new(),
            (_, elo) => format!(" (Elo {elo})"),
        };
        let people = format!("like a Lichess rating of {}", strength.lichess_rating()?);
        Some(format!("strength is limited to {strength}{rating}, {people}, with seed {seed}"))
    }
}

/// Whether a move draws the game, or lets the reply do so.
fn lets_game_be_drawn(game: &Game, mv: Move) -> bool {
    let is_drawn = |game: &Game| !matches!(game.ending(), None | Some(Ending::Checkmate { .. }));
    let after = game.after(mv);
    is_drawn(&after)
        || after.position().legal_moves().iter().any(|&reply| is_drawn(&after.after(reply)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn move_overhead_reaches_the_search() {
        let planner = Planner::new(Settings { move_overhead_ms: 250, ..Settings::DEFAULT }, 1);
        let plan = planner.plan(&Game::default(), &Go::default());
        assert_eq!(plan.request.limits.move_overhead, Duration::from_millis(250));
    }
}
