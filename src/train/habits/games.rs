//! Reads rated games, and deals out their positions.

use std::fmt;
use std::path::Path;

use anyhow::Context;
use shakmaty::{ByColor, Chess, Move, Position};

use crate::chess::Game;
use crate::chess::pgn::{PgnError, PgnGame, Reader};
use crate::files;
use crate::skill::habits::{self, network::Inputs};

/// Of each run of this many games in the file, the second is held out.
const HOLD_OUT_PERIOD: usize = 10;
/// Anything else in a rating tag stands for no rating.
const RATINGS: std::ops::Range<u32> = 100..4000;

/// A game, and its players' ratings.
pub struct RatedGame {
    start: Chess,
    moves: Vec<Move>,
    ratings: ByColor<u32>,
}

/// A position, and the move that a person played in it.
pub struct Choice {
    pub game: Game,
    pub rating: u32,
    pub played: Move,
}

/// The games of a file.
#[derive(Default)]
pub struct Games {
    pub learned: Vec<RatedGame>,
    pub held_out: Vec<RatedGame>,
    unrated: usize,
    unreadable: usize,
}

impl Games {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        let file = files::open(path).with_context(cannot_read)?;
        let mut games = Self::default();
        for (index, record) in Reader::new(file).enumerate() {
            match record.map(|record| RatedGame::new(&record)) {
                Ok(Some(game)) if index % HOLD_OUT_PERIOD == 1 => games.held_out.push(game),
                Ok(Some(game)) => games.learned.push(game),
                Ok(None) => games.unrated += 1,
                Err(PgnError::Game { .. }) => games.unreadable += 1,
                Err(error) => return Err(error).with_context(cannot_read),
            }
        }
        games.learned.retain(|game| !game.moves.is_empty());
        games.held_out.retain(|game| !game.moves.is_empty());
        Ok(games)
    }
}

impl fmt::Display for Games {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { learned, held_out, unrated, unreadable } = self;
        write!(f, "games: {} to learn from, {} held out, ", learned.len(), held_out.len())?;
        write!(
            f,
            "{unrated} skipped for lack of ratings, {unreadable} skipped as illegal or unreadable"
        )
    }
}

impl RatedGame {
    fn new(record: &PgnGame) -> Option<Self> {
        let rating = |tag| record.tag(tag)?.trim().parse().ok().filter(|r| RATINGS.contains(r));
        let ratings = ByColor { white: rating("WhiteElo")?, black: rating("BlackElo")? };
        Some(Self { start: record.start.clone(), moves: record.moves().collect(), ratings })
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// One for each ply, in order.
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        let mut next = Game::new(self.start.clone());
        self.moves.iter().map(move |&played| {
            let game = next.clone();
            next.play(played);
            Choice { rating: self.ratings[game.position().turn()], game, played }
        })
    }
}

impl Choice {
    /// The network's inputs, and which of their moves was played.
    pub fn example(&self) -> (Inputs, usize) {
        let moves = self.game.position().legal_moves();
        let played = moves.iter().position(|&mv| mv == self.played).expect("it was read as legal");
        (habits::inputs(&self.game, &moves, self.rating), played)
    }

    /// The same position as if it had been set up, with no moves before it.
    pub fn forget_history(&mut self) {
        self.game = Game::new(Chess::clone(self.game.position()));
    }
}
