//! Short lines of play from positions inside a search.
//!
//! A search asks the network mostly about positions that no game reaches, after poor moves by both
//! sides. Those that it takes to be about as good as the root decide what the search finds.

use std::cell::OnceCell;

use bulletformat::ChessBoard;
use rand::Rng;
use rand::seq::IndexedRandom;
use shakmaty::{Chess, Outcome, Position};

use super::game;
use super::records::GameRecords;
use crate::chess::{Game, KeyedPosition};
use crate::eval::Score;
use crate::search::{Limits, Request, Searcher};

/// The search whose leaves are drawn gets this many times the nodes of a move.
const SEARCH_NODE_FACTOR: u64 = 8;
/// The most lines from one search, and the most leaves that are drawn to find their starts.
const LINES: usize = 2;
const DRAWS: usize = 24;
/// How far below the root a line may start.
const START_PLIES: std::ops::Range<usize> = 4..16;
/// How far from the root's score the evaluation of a line's start may be.
const MAX_DISTANCE: i32 = 250;
/// A line is broken off at the first position worth a record after so many plies.
const LINE_PLIES: usize = 4;
/// No lines are drawn from a search that scores more than this for either side.
const MAX_SCORE: i32 = 600;

/// Searches `root`, and plays on at so many `nodes` a move from a few of that search's leaves.
pub fn side_lines(
    root: &Chess,
    searcher: &mut Searcher,
    nodes: u64,
    rng: &mut impl Rng,
) -> Vec<ChessBoard> {
    let limits = Limits { nodes: Some(SEARCH_NODE_FACTOR * nodes), ..Limits::default() };
    let request = Request::new(Game::new(root.clone()), limits);
    let score = searcher.search(&request).best_line().score;
    if score.0.abs() > MAX_SCORE {
        return Vec::new();
    }
    let position = request.game.position().clone();
    let tree = Tree { position, depth: 0, eval: score, children: OnceCell::new() };
    let leaves = (0..DRAWS).filter_map(|_| tree.close_leaf(searcher, rng));
    let mut starts = Vec::from_iter(leaves.take(LINES));
    starts.dedup_by_key(|start| start.key());
    starts.iter().flat_map(|start| play_line(start, searcher, nodes)).collect()
}

/// What a searcher remembers of its tree. A branch is looked up when it is first walked.
struct Tree {
    position: KeyedPosition,
    depth: i32,
    eval: Score,
    children: OnceCell<Vec<Tree>>,
}

impl Tree {
    fn children(&self, searcher: &Searcher) -> &[Self] {
        let child = |mv| {
            let position = self.position.after(mv);
            let entry = searcher.recall(&position)?;
            Some(Self { position, depth: entry.depth, eval: entry.eval, children: OnceCell::new() })
        };
        let look_up = || self.position.legal_moves().into_iter().filter_map(child).collect();
        self.children.get_or_init(look_up)
    }

    /// Walks down at random, mostly where the search looked deeply. Gives the leaf if that is far
    /// enough from the root, and close to it in evaluation.
    fn close_leaf(&self, searcher: &Searcher, rng: &mut impl Rng) -> Option<&KeyedPosition> {
        let (mut node, mut expected) = (self, self.eval);
        for ply in 0..START_PLIES.end {
            let children = node.children(searcher);
            let Ok(child) = children.choose_weighted(rng, |child| (child.depth + 1).pow(3)) else {
                let is_close = (node.eval - expected).abs() <= MAX_DISTANCE;
                return (START_PLIES.contains(&ply) && is_close && !node.position.is_check())
                    .then_some(&node.position);
            };
            (node, expected) = (child, -expected);
        }
        None
    }
}

/// The records of a few moves from `start`.
fn play_line(start: &Chess, searcher: &mut Searcher, nodes: u64) -> Vec<ChessBoard> {
    let mut records = GameRecords::default();
    let both_sides = std::slice::from_mut(searcher);
    let outcome = game::play(Game::new(start.clone()), both_sides, nodes, |position, mv, score| {
        let is_kept = records.offer(position, mv, score);
        (is_kept && records.plies() > LINE_PLIES).then_some(Outcome::Unknown)
    });
    records.finish(outcome)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::Network;
    use crate::eval::nnue::testing::seeded;
    use crate::train::record::{is_broken_off, plies_between, plies_to_end};

    fn lines_from(fen: &str) -> Vec<ChessBoard> {
        let mut searcher = Searcher::new(Network::embedded(), game::HASH_MB).unwrap();
        let (game, mut rng) = (Game::from_moves(fen, ""), seeded(1));
        (0..10).flat_map(|_| side_lines(game.position(), &mut searcher, 60, &mut rng)).collect()
    }

    #[test]
    fn lines_are_short_and_each_ends_with_a_record() {
        let records = lines_from("r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/2PBPN2/PP1N1PPP/R1BQ1RK1 w - -");
        let lines = Vec::from_iter(records.chunk_by(|a, b| plies_between(a, b).is_some()));
        assert!((10..=10 * LINES).contains(&lines.len()), "{}", lines.len());
        for line in lines {
            assert!(line.iter().all(is_broken_off) && line.len() <= LINE_PLIES + 1);
            assert_eq!(line.last().map(plies_to_end), Some(1));
        }
    }

    #[test]
    fn a_decided_position_has_no_lines() {
        assert_eq!(lines_from("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"), []);
    }
}
