//! How much care one move gets: a level's style, adapted to the position and to chance.

use rand::Rng;
use shakmaty::{Move, Position};

use super::ladder::Style;
use super::textbook;
use crate::chess::{Game, tactics};

/// Unless it slips, a level nearly always leans to the move that people play most.
const USUAL_WHIM: f64 = 0.15;
/// A slip has this many times the usual leeway.
const SLIP_LEEWAY_FACTOR: f64 = 10.0;

/// The moves in which even the highest level varies its play as people do.
const OPENING_MOVES: u32 = 3;
const OPENING_LEEWAY: f64 = 4.0;
const OPENING_WHIM: f64 = 0.95;
/// Even a beginner has seen how games begin.
const OPENING_HABITS: u32 = 950;

/// A capture that wins this many pawns is obvious.
const OBVIOUS_GAIN: i32 = 3;
/// With a lead of this many pawns, winning chances no longer tell a safe move from a gift.
const DECISIVE_LEAD: i32 = 8;
const DECISIVE_LEAD_LEEWAY: f64 = 10.0;

/// From this many half-moves without progress, a player minds the fifty-move rule.
const WARY_HALFMOVES: u32 = 70;
/// The depth and nodes with which to seek or avoid a draw.
const DRAW_EFFORT: (u32, u64) = (4, 500);
/// The same, to mate a bare king.
const HUNT_EFFORT: (u32, u64) = (12, 3000);
/// The nodes with which minor pieces alone mate it as an expert does.
const MINOR_HUNT_NODES: f64 = 100_000.0;

/// The care that one move gets. The first six fields are as in [`Style`].
#[derive(Debug)]
pub struct Attention {
    pub habits: u32,
    pub depth: u32,
    pub nodes: u64,
    pub leeway: f64,
    pub whim: f64,
    pub oversight: f64,
    /// The captures that leap to the eye.
    pub obvious: Vec<Move>,
    /// The moves that win, where the player knows them by heart.
    pub textbook: Option<Vec<Move>>,
}

impl Attention {
    pub fn new(style: &Style, game: &Game, dice: &mut impl Rng) -> Self {
        let is_alert = dice.random_bool(style.alertness);
        let usual = Self {
            habits: style.habits,
            depth: style.depth as u32 + u32::from(dice.random_bool(style.depth.fract())),
            nodes: style.nodes as u64,
            leeway: style.leeway,
            whim: USUAL_WHIM,
            obvious: if is_alert { obvious_captures(game) } else { Vec::new() },
            oversight: 0.0,
            textbook: None,
        };
        let position = game.position();
        if !position.them().more_than_one() {
            usual.hunting(style, game)
        } else if draw_is_near(game) {
            usual.careful(DRAW_EFFORT)
        } else if is_alert && tactics::lead(position.board(), position.turn()) >= DECISIVE_LEAD {
            Self { leeway: usual.leeway.min(DECISIVE_LEAD_LEEWAY), ..usual }
        } else if !usual.obvious.is_empty() {
            usual
        } else if is_opening(game) {
            usual.opening()
        } else if dice.random_bool(style.slips) {
            usual.slipping(style)
        } else {
            usual
        }
    }

    /// Plays the best move that at least this depth and these nodes can find.
    fn careful(self, (depth, nodes): (u32, u64)) -> Self {
        Self { depth: self.depth.max(depth), nodes: self.nodes.max(nodes), leeway: 0.0, ..self }
    }

    /// Anyone mates with a queen or a rook, but minor pieces take technique.
    fn hunting(self, style: &Style, game: &Game) -> Self {
        let (board, hunter) = (game.position().board(), self.careful(HUNT_EFFORT));
        if (board.rooks_and_queens() | board.pawns()).any() {
            return hunter;
        }
        if style.technique >= 1.0
            && let Some(moves) = textbook::quickest_mates(game.position())
        {
            return Self { textbook: Some(moves), ..hunter };
        }
        hunter.careful((u32::MAX, (style.technique * MINOR_HUNT_NODES) as u64))
    }

    /// Picks among the sound moves about as often as people do.
    fn opening(self) -> Self {
        let (habits, leeway) = (self.habits.max(OPENING_HABITS), self.leeway.max(OPENING_LEEWAY));
        Self { habits, leeway, whim: OPENING_WHIM, ..self }
    }

    /// Picks a move as people do on sight, and heeds the search far less than usual.
    fn slipping(self, style: &Style) -> Self {
        let Style { whim, oversight, .. } = *style;
        Self { leeway: self.leeway * SLIP_LEEWAY_FACTOR, whim, oversight, ..self }
    }
}

/// The captures that win the most, if they win a piece or answer a capture at no loss.
fn obvious_captures(game: &Game) -> Vec<Move> {
    let position = game.position();
    let lost_on = game.last_moves()[0].filter(|mv| mv.is_capture()).map(Move::to);
    let gains: Vec<_> =
        position.capture_moves().into_iter().map(|mv| (mv, tactics::gain(position, mv))).collect();
    let most = gains.iter().map(|&(_, gain)| gain).max();
    let is_obvious = |&(mv, gain): &(Move, i32)| {
        Some(gain) == most && gain >= if lost_on == Some(mv.to()) { 0 } else { OBVIOUS_GAIN }
    };
    gains.into_iter().filter(is_obvious).map(|(mv, _)| mv).collect()
}

/// Whether this move or the reply to it might draw the game by rule.
fn draw_is_near(game: &Game) -> bool {
    let (position, earlier) = (game.position(), game.earlier_keys());
    let has_repeated =
        game.occurrences() > 1 || (1..earlier.len()).any(|i| earlier[..i].contains(&earlier[i]));
    let draws = |mv| {
        let after = position.after(mv);
        after.is_stalemate() || after.is_insufficient_material()
    };
    position.halfmoves() >= WARY_HALFMOVES
        || has_repeated
        || position.legal_moves().into_iter().any(draws)
}

/// A position that is set up often has move number 1, so the pieces have to be there too.
fn is_opening(game: &Game) -> bool {
    const MIN_PIECES: usize = 30;
    let position = game.position();
    position.fullmoves().get() <= OPENING_MOVES && position.board().occupied().count() >= MIN_PIECES
}
