//! The line of a table win: cut where the search's guesses would spoil it, and run on to mate.
//!
//! The quickest way to the next capture, pawn move or mate always wins, and is followed unless it
//! gives material away. There a small search chooses the winner's move instead.

use std::cmp::Reverse;

use shakmaty::{Color, Move, Position};

use super::gift::MaterialLead;
use super::source::{RankedMove, Tablebase};
use crate::chess::Game;
use crate::search::Line;
use crate::search::ordering::see::{immediate_gain, see_at_least};

/// Ends a table win's line before the first move with which the winner would let the win go.
pub fn keep_proven(line: &mut Line, root: &Game, tables: &dyn Tablebase) {
    let (winner, mut game) = (winner(line, root), root.clone());
    let spoiler = line.pv.iter().enumerate().position(|(ply, &mv)| {
        let matters = ply > 0 && game.position().turn() == winner;
        let ranked = matters.then(|| tables.rank_root(&game, &[mv])).flatten();
        game.play(mv);
        ranked.is_some_and(|ranked| !ranked[0].score.is_win())
    });
    line.pv.truncate(spoiler.unwrap_or(usize::MAX));
}

/// Adds moves to a table win's line until it mates, the tables fail or `has_time` says no.
///
/// `search` gives the best line of a small search with the same tables.
pub fn run_on_to_mate(
    line: &mut Line,
    root: &Game,
    tables: &dyn Tablebase,
    has_time: &dyn Fn() -> bool,
    mut search: impl FnMut(&Game) -> Line,
) {
    let (winner, mut game) = (winner(line, root), root.clone());
    line.pv.iter().for_each(|&mv| game.play(mv));
    while game.ending().is_none() && has_time() && tables.ensures_progress(game.position()) {
        let Some((mut moves, end)) = quickest_zeroing(&game, tables, has_time) else { return };
        if MaterialLead::of(game.position()).is_given_away(winner, end.position(), 0) {
            moves.truncate(1);
            if game.position().turn() == winner {
                let mut found = search(&game);
                found.pv.truncate(found.score.mate_plies().unwrap_or(1));
                moves = found.pv;
            }
        }
        moves.iter().for_each(|&mv| game.play(mv));
        line.pv.extend(moves);
    }
}

fn winner(line: &Line, root: &Game) -> Color {
    root.position().turn() ^ line.score.is_loss()
}

/// Best play for both sides up to the next capture, pawn move or mate, and where it leads.
fn quickest_zeroing(
    game: &Game,
    tables: &dyn Tablebase,
    has_time: &dyn Fn() -> bool,
) -> Option<(Vec<Move>, Game)> {
    let (mut moves, mut game) = (Vec::new(), game.clone());
    loop {
        let mv = quickest_move(&game, tables)?;
        moves.push(mv);
        game.play(mv);
        if mv.is_zeroing() || game.ending().is_some() || !has_time() {
            return Some((moves, game));
        }
    }
}

/// The loser's ranks already hold the distance. Of equal moves, the one that does most for material.
fn quickest_move(game: &Game, tables: &dyn Tablebase) -> Option<Move> {
    let position = game.position();
    let merit = |&RankedMove { mv, rank, dtz, .. }: &RankedMove| {
        (rank, Reverse(dtz), see_at_least(position, mv, 0), immediate_gain(mv))
    };
    let ranked = tables.rank_root(game, &position.legal_moves())?;
    ranked.into_iter().max_by_key(merit).map(|best| best.mv)
}
