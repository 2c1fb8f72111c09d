//! One game between the player and Rookling: its moves, its terms and how it ended.

use std::fmt::{self, Display, Formatter};

use shakmaty::{Chess, Color, KnownOutcome, Move, Outcome, Position};

use crate::chess::notation::{color_name, describe, numbered};
use crate::chess::pgn::{Node, PgnGame};
use crate::chess::{Ending, Game};
use crate::engine::MAX_SEED;
use crate::skill::{Difficulty, Strength};

const PLAYER_NAME: &str = "Player";
const ENGINE_NAME: &str = "Rookling";
const LEVEL_TAG: &str = "RooklingLevel";
const COACH_TAG: &str = "RooklingCoach";
const SEED_TAG: &str = "RooklingSeed";
const HELP_TAG: &str = "RooklingHelp";

/// What a game is played on. It is saved in the tags, for `--resume`.
#[derive(Clone, Copy)]
pub struct Terms {
    pub player: Color,
    pub strength: Strength,
    pub coach: bool,
    pub seed: usize,
}

impl Default for Terms {
    fn default() -> Self {
        let strength = Strength::Named(Difficulty::Easy);
        Self { player: Color::White, strength, coach: false, seed: 0 }
    }
}

impl Terms {
    /// In a game from another program, the player takes the side to move.
    fn read(pgn: &PgnGame, turn: Color) -> Self {
        let default = Self::default();
        let is = |name: &str, value| pgn.tag(name).is_some_and(|it| it.eq_ignore_ascii_case(value));
        let seed = pgn.tag(SEED_TAG).and_then(|seed| seed.parse().ok());
        Self {
            player: if is(&type_tag(turn), "program") { !turn } else { turn },
            strength: pgn.tag(LEVEL_TAG).and_then(|it| it.parse().ok()).unwrap_or(default.strength),
            coach: is(COACH_TAG, "on"),
            seed: seed.filter(|&seed| seed <= MAX_SEED).unwrap_or(default.seed),
        }
    }

    fn write(&self, pgn: &mut PgnGame) {
        let sides = [
            (self.player, PLAYER_NAME.to_owned(), "human"),
            (!self.player, self.opponent_name(), "program"),
        ];
        for (color, name, kind) in sides {
            // A name that someone has written into the file stays.
            if pgn.tag(color_name(color)).is_none_or(is_placeholder) {
                pgn.set_tag(color_name(color), name);
            }
            pgn.set_tag(&type_tag(color), kind);
        }
        pgn.set_tag(LEVEL_TAG, self.strength.to_string());
        pgn.set_tag(COACH_TAG, if self.coach { "on" } else { "off" });
        pgn.set_tag(SEED_TAG, self.seed.to_string());
    }

    /// Such as "Rookling (Easy)".
    pub fn opponent_name(&self) -> String {
        format!("{ENGINE_NAME} ({})", self.strength)
    }
}

/// Whether a name is one that nobody chose.
fn is_placeholder(name: &str) -> bool {
    matches!(name, "" | "?" | PLAYER_NAME) || name.starts_with(&format!("{ENGINE_NAME} ("))
}

/// PGN's own tag for whether a side is a person or a program.
fn type_tag(color: Color) -> String {
    format!("{}Type", color_name(color))
}

/// A move with the position in which it was played.
pub struct Ply {
    pub before: Chess,
    pub mv: Move,
}

impl Display for Ply {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}: {}", numbered(&self.before, self.mv), describe(self.mv))
    }
}

/// How a game ended.
#[derive(Clone, Copy)]
pub enum Finish {
    OnTheBoard(Ending),
    /// By resignation or agreement.
    Conceded(KnownOutcome),
}

impl Finish {
    /// Who won, if anyone.
    pub fn outcome(self) -> KnownOutcome {
        match self {
            Self::OnTheBoard(ending) => ending.outcome(),
            Self::Conceded(outcome) => outcome,
        }
    }
}

/// A game. Its `Display` writes it as PGN.
pub struct Record {
    pub terms: Terms,
    /// The hints, undos and heeded warnings so far.
    pub help: usize,
    /// Holds the result only of a resignation or an agreement: the board speaks for the rest.
    pgn: PgnGame,
    game: Game,
    plies: Vec<Ply>,
}

impl Record {
    /// A game that starts on `date`, which is in PGN's form: 2025.05.31.
    pub fn new(start: Chess, terms: Terms, date: &str) -> Self {
        let mut pgn = PgnGame::new(start);
        pgn.set_tag("Event", "Casual game");
        pgn.set_tag("Date", date);
        pgn.set_tag("Round", "-");
        Self { terms, ..Self::from_pgn(pgn) }
    }

    /// A saved game, whose tags and comments are kept.
    pub fn from_pgn(pgn: PgnGame) -> Self {
        let help = pgn.tag(HELP_TAG).and_then(|it| it.parse::<u32>().ok()).unwrap_or(0) as usize;
        let mut record =
            Self { terms: Terms::default(), help, pgn, game: Game::default(), plies: Vec::new() };
        record.replay();
        record.terms = Terms::read(&record.pgn, record.position().turn());
        if record.game.ending().is_some() {
            record.pgn.outcome = Outcome::Unknown;
        }
        record
    }

    fn replay(&mut self) {
        self.game = Game::new(self.pgn.start.clone());
        self.plies.clear();
        for mv in self.pgn.moves() {
            self.plies.push(Ply { before: Chess::clone(self.game.position()), mv });
            self.game.play(mv);
        }
    }

    /// The position with the history that the rules need.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position on the board.
    pub fn position(&self) -> &Chess {
        self.game.position()
    }

    /// The moves so far.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        self.plies.push(Ply { before: self.position().clone(), mv });
        self.pgn.line.nodes.push(Node::new(mv));
        self.game.play(mv);
    }

    /// The result if the player resigns. Nobody loses to a side that could never mate (FIDE 5.1.2).
    pub fn resignation(&self) -> KnownOutcome {
        let winner = !self.terms.player;
        KnownOutcome::from_winner(
            (!self.position().has_insufficient_material(winner)).then_some(winner),
        )
    }

    /// The player's name, if the game has one.
    pub fn player_name(&self) -> Option<&str> {
        self.pgn.tag(color_name(self.terms.player)).filter(|name| !is_placeholder(name))
    }

    /// Names the player in the saved game.
    pub fn set_player_name(&mut self, name: &str) {
        self.pgn.set_tag(color_name(self.terms.player), name);
    }

    /// The game as it stood before the player's last move, and that move.
    pub fn last_own_move(&self) -> Option<(Game, Move)> {
        let last = self.last_own_ply()?;
        let mut game = Game::new(self.pgn.start.clone());
        self.plies[..last].iter().for_each(|ply| game.play(ply.mv));
        Some((game, self.plies[last].mv))
    }

    fn last_own_ply(&self) -> Option<usize> {
        self.plies.iter().rposition(|ply| ply.before.turn() == self.terms.player)
    }

    /// Ends the game by resignation or agreement.
    pub fn concede(&mut self, outcome: KnownOutcome) {
        self.pgn.outcome = outcome.into();
    }

    /// Takes back a resignation or an agreement, or else the player's last move and the reply.
    ///
    /// Returns what it took back, in words.
    pub fn undo(&mut self) -> Option<String> {
        if let Some(outcome) = std::mem::replace(&mut self.pgn.outcome, Outcome::Unknown).known() {
            return Some(outcome.winner().map_or("the draw", |_| "the resignation").to_owned());
        }
        let kept = self.last_own_ply()?;
        let moves = self.plies[kept..].iter().map(|ply| numbered(&ply.before, ply.mv));
        let words = moves.collect::<Vec<_>>().join(" and ");
        self.pgn.line.nodes.truncate(kept);
        self.replay();
        Some(words)
    }

    /// How the game ended, if it has.
    pub fn finish(&self) -> Option<Finish> {
        let conceded = self.pgn.outcome.known().map(Finish::Conceded);
        self.game.ending().map(Finish::OnTheBoard).or(conceded)
    }

    /// The game with its terms and its result.
    pub fn to_pgn(&self) -> PgnGame {
        let mut pgn = self.pgn.clone();
        pgn.outcome = Outcome::from_known(self.finish().map(Finish::outcome));
        self.terms.write(&mut pgn);
        if self.help > 0 {
            pgn.set_tag(HELP_TAG, self.help.to_string());
        }
        pgn
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.to_pgn().fmt(f)
    }
}
