//! How much care one move gets: a level's style, adapted to the position and to chance.

use rand::Rng;
use shakmaty::{Bitboard, Move, Position};

use super::ladder::Style;
use crate::chess::{Game, tactics};

/// A slip has this many times the usual leeway.
const SLIP_LEEWAY_FACTOR: f64 = 6.0;
/// The chance that a slip overlooks what a given enemy piece attacks.
const BLIND_SPOT_CHANCE: f64 = 0.5;

/// The moves in which even the highest level varies its play.
const OPENING_MOVES: u32 = 3;
const OPENING_LEEWAY: f64 = 3.0;
const OPENING_WHIM: f64 = 1.0;

/// A capture that wins this many pawns is obvious.
const OBVIOUS_GAIN: i32 = 3;
/// With such a capture at hand, the mind wanders less.
const OBVIOUS_WHIM_FACTOR: f64 = 0.5;

/// With a lead of this many pawns, winning chances no longer tell a safe move from a gift.
const DECISIVE_LEAD: i32 = 8;
/// The most leeway with such a lead, at a whim of 1.
const DECISIVE_LEAD_LEEWAY: f64 = 3.0;

/// From this many half-moves without progress, a player minds the fifty-move rule.
const WARY_HALFMOVES: u32 = 70;
/// The depth and nodes with which to seek or avoid a draw.
const DRAW_EFFORT: (u32, u64) = (4, 500);
/// The same, to mate a bare king.
const HUNT_EFFORT: (u32, u64) = (12, 3000);

/// The care that one move gets.
#[derive(Debug)]
pub struct Attention {
    pub depth: u32,
    pub nodes: u64,
    /// As in [`Style`].
    pub leeway: f64,
    /// As in [`Style`].
    pub whim: f64,
    /// The enemy pieces whose attacks are overlooked.
    pub unseen: Bitboard,
    /// The captures that leap to the eye.
    pub obvious: Vec<Move>,
    /// Whether the lead is so large that giving up a piece hardly lowers the score.
    pub far_ahead: bool,
}

impl Attention {
    pub fn new(style: &Style, game: &Game, dice: &mut impl Rng) -> Self {
        let position = game.position();
        let usual = Self {
            depth: style.depth as u32 + u32::from(dice.random_bool(style.depth.fract())),
            nodes: style.nodes as u64,
            leeway: style.leeway,
            whim: style.whim,
            unseen: Bitboard::EMPTY,
            obvious: if dice.random_bool(style.alertness) { obvious(game) } else { Vec::new() },
            far_ahead: lead(game) >= DECISIVE_LEAD,
        };
        if !position.them().more_than_one() {
            usual.careful(HUNT_EFFORT)
        } else if draw_is_near(game) {
            usual.careful(DRAW_EFFORT)
        } else if usual.far_ahead {
            Self { leeway: usual.leeway.min(DECISIVE_LEAD_LEEWAY / usual.whim), ..usual }
        } else if !usual.obvious.is_empty() {
            Self { whim: usual.whim * OBVIOUS_WHIM_FACTOR, ..usual }
        } else if is_opening(game) {
            let (leeway, whim) = (usual.leeway.max(OPENING_LEEWAY), usual.whim.max(OPENING_WHIM));
            Self { leeway, whim, ..usual }
        } else if dice.random_bool(style.slips) {
            usual.slipping(game, dice)
        } else {
            usual
        }
    }

    /// Plays the best move that at least this depth and these nodes can find.
    fn careful(self, (depth, nodes): (u32, u64)) -> Self {
        Self { depth: self.depth.max(depth), nodes: self.nodes.max(nodes), leeway: 0.0, ..self }
    }

    /// Trusts the look of a move far more than usual, and fails to see some of the enemy's pieces.
    fn slipping(self, game: &Game, dice: &mut impl Rng) -> Self {
        let (position, board) = (game.position(), game.position().board());
        let pieces = position.them() & !board.pawns() & !board.kings();
        let unseen = pieces.into_iter().filter(|_| dice.random_bool(BLIND_SPOT_CHANCE)).collect();
        Self { leeway: self.leeway * SLIP_LEEWAY_FACTOR, unseen, ..self }
    }
}

/// The captures that win a piece, or answer a capture at no loss.
fn obvious(game: &Game) -> Vec<Move> {
    let position = game.position();
    let lost_on = game.last_moves()[0].filter(|mv| mv.is_capture()).map(Move::to);
    let is_obvious = |&mv: &Move| {
        tactics::gain(position, mv) >= if lost_on == Some(mv.to()) { 0 } else { OBVIOUS_GAIN }
    };
    position.capture_moves().into_iter().filter(is_obvious).collect()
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

/// The mover's lead in material, in pawns.
fn lead(game: &Game) -> i32 {
    let (board, side) = (game.position().board(), game.position().turn());
    tactics::material(board, side) - tactics::material(board, !side)
}

/// A position that is set up often has move number 1, so the pieces have to be there too.
fn is_opening(game: &Game) -> bool {
    const MIN_PIECES: usize = 30;
    let position = game.position();
    position.fullmoves().get() <= OPENING_MOVES && position.board().occupied().count() >= MIN_PIECES
}
