//! The moves at the root, best first, each with the latest line found for it.

use std::cmp::Reverse;
use std::ops::{Deref, DerefMut, Range};

use shakmaty::{Move, Position};

use super::ordering::see::{immediate_gain, see_at_least};
use super::{Bound, Line, Request};
use crate::chess::Game;
use crate::eval::Score;

/// A move at the root.
#[derive(Clone)]
pub struct RootMove {
    pub mv: Move,
    /// `None` until the move has been among the best.
    pub line: Option<Line>,
    /// The nodes spent on it.
    pub nodes: u64,
    /// What its last search returned, which is mostly a bound.
    pub last_score: Score,
    /// Its rank in the tablebases. A move is never preferred to one of a higher rank.
    rank: i32,
    tablebase_score: Option<Score>,
}

impl RootMove {
    /// Whether the tables decide the game after this move.
    pub fn is_table_win_or_loss(&self) -> bool {
        let score = self.tablebase_score.or(self.line.as_ref().map(|line| line.score));
        score.is_some_and(|score| score.tablebase_plies().is_some())
    }

    /// A line for this move as it is shown: the tablebases know better than anything but a mate
    /// with its whole line.
    pub fn shown(&self, mut line: Line) -> Line {
        if let Some(known) = self.tablebase_score {
            let agreed_mate = line.score.mate_plies().is_some()
                && line.bound == Bound::Exact
                && known.is_decisive()
                && known.is_win() == line.score.is_win();
            if !agreed_mate {
                (line.score, line.bound) = (known, Bound::Exact);
                line.is_drawn = known == Score::DRAW;
            }
        }
        line
    }
}

/// The root's moves.
#[derive(Clone)]
pub struct RootMoves {
    moves: Vec<RootMove>,
    /// How many of them get a line.
    pub multi_pv: usize,
}

impl RootMoves {
    /// The allowed moves, with a sensible one first in case there is no time to search at all.
    pub fn new(request: &Request, game: &Game) -> Self {
        let position = game.position();
        let mut allowed = position.legal_moves();
        allowed.retain(|mv| request.root_moves.as_ref().is_none_or(|only| only.contains(mv)));
        let unranked = |&mv| RootMove {
            mv,
            line: None,
            nodes: 0,
            last_score: Score::DRAW,
            rank: 0,
            tablebase_score: None,
        };
        let ranked = request.tablebase.as_ref().and_then(|tables| tables.rank_root(game, &allowed));
        let mut moves: Vec<RootMove> = match ranked {
            Some(ranked) => ranked
                .iter()
                .map(|r| RootMove {
                    rank: r.rank,
                    tablebase_score: Some(r.score),
                    ..unranked(&r.mv)
                })
                .collect(),
            None => allowed.iter().map(unranked).collect(),
        };
        moves.sort_by_cached_key(|m| {
            Reverse((m.rank, see_at_least(position, m.mv, 0), immediate_gain(m.mv)))
        });
        Self { multi_pv: request.multi_pv.max(1).min(moves.len()), moves }
    }

    /// Whether the tablebases hold the root.
    pub fn are_ranked(&self) -> bool {
        self.moves.first().is_some_and(|m| m.tablebase_score.is_some())
    }

    /// The moves that compete for a place: those not yet placed that have the best rank left.
    pub fn contenders(&self, place: usize) -> Range<usize> {
        let rank = self.moves[place].rank;
        place..place + self.moves[place..].iter().take_while(|m| m.rank == rank).count()
    }

    /// Gives `place` to the move at `index`, which keeps the order of the others.
    pub fn promote(&mut self, index: usize, place: usize, line: Line) {
        self.moves[index].line = Some(line);
        self.moves[place..=index].rotate_right(1);
    }

    /// Orders the moves in some `places`, since a later place can turn out to score more. Lines
    /// that an unfinished iteration has not reached stay behind those that it has.
    pub fn sort_placed(&mut self, places: Range<usize>) {
        let standing = |m: &RootMove| m.line.as_ref().map(|line| (line.depth, line.score));
        self.moves[places].sort_by_key(|m| Reverse((m.rank, standing(m))));
    }

    /// Orders the moves without a place by how hard they have been to refute.
    pub fn sort_unplaced(&mut self) {
        self.moves[self.multi_pv..].sort_by_key(|m| Reverse((m.rank, m.nodes, m.last_score)));
    }

    /// The best lines found so far.
    pub fn lines(&self) -> Vec<Line> {
        self.moves[..self.multi_pv].iter().map_while(|m| Some(m.shown(m.line.clone()?))).collect()
    }
}

impl Deref for RootMoves {
    type Target = [RootMove];

    fn deref(&self) -> &[RootMove] {
        &self.moves
    }
}

impl DerefMut for RootMoves {
    fn deref_mut(&mut self) -> &mut [RootMove] {
        &mut self.moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;

    #[test]
    fn only_a_proven_mate_is_shown_in_place_of_a_table_win() {
        let (game, win, mate) = (Game::default(), Score::tablebase_win_at(0), -Score::mated_at(9));
        let moves = RootMoves::new(&Request::new(game.clone(), Limits::default()), &game);
        let winning = RootMove { tablebase_score: Some(win), ..moves[0].clone() };
        for (score, bound, expected) in [
            (mate, Bound::Exact, mate),
            (mate, Bound::Lower, win),
            (-mate, Bound::Exact, win),
            (Score(300), Bound::Lower, win),
        ] {
            let pv = vec![winning.mv];
            let shown =
                winning.shown(Line { depth: 9, seldepth: 9, score, bound, pv, is_drawn: false });
            assert_eq!((shown.score, shown.bound), (expected, Bound::Exact));
        }
    }
}
