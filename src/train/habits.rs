//! `rookling habits`: learns the features' weights from games between people.
//!
//! The model gives each legal move a chance in proportion to the exponential of its weights' sum.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use shakmaty::{Bitboard, Position};

use crate::chess::Game;
use crate::chess::pgn::{PgnGame, Reader};
use crate::files;
use crate::skill::habits::{Feature, MoveContext};

const STEPS: usize = 200;
const LEARNING_RATE: f64 = 0.4;
/// Each weight is drawn towards zero as if by a normal prior of this precision.
const PRECISION: f64 = 2.0;
/// Squares are many and each is seen seldom, so their weights are held more tightly.
const SQUARE_PRECISION: f64 = 8.0;
const LINE_WIDTH: usize = 100;

const PREAMBLE: &str = "\
//! The weight of each feature of a move. Written by `rookling habits`: see docs/skill.md.

use std::cmp::Ordering::*;

use shakmaty::Rank::*;
use shakmaty::Role::*;
use shakmaty::Square::*;

use super::features::Feature::{self, *};
use super::features::Phase::*;

pub const WEIGHTS: &[(Feature, f64)] = &[";

/// The arguments of `rookling habits`.
#[derive(clap::Args)]
pub struct Args {
    /// Games between people. The odd-numbered ones are learned from, the others kept for testing
    pgn: PathBuf,
}

/// One position: the features of each legal move, as indices, and which move the person played.
struct Choice {
    moves: Vec<Vec<usize>>,
    played: usize,
}

/// Prints the source of `weights.rs`, and on stderr how well the weights predict unseen games.
pub fn run(args: Args) -> anyhow::Result<()> {
    let name = args.pgn.display();
    let file = files::open(&args.pgn).with_context(|| format!("cannot read {name}"))?;
    let mut indices = BTreeMap::new();
    let mut halves = [Vec::new(), Vec::new()];
    for (number, game) in Reader::new(file).enumerate() {
        let game = game.with_context(|| format!("cannot read {name}"))?;
        halves[number % 2].extend(choices(&game, &mut indices));
    }
    let [learning, testing] = halves;
    ensure!(!learning.is_empty() && !testing.is_empty(), "{name} needs two games with moves");

    let mut precisions = vec![PRECISION; indices.len()];
    for (_, &index) in indices.iter().filter(|(f, _)| matches!(f, Feature::Reaches(..))) {
        precisions[index] = SQUARE_PRECISION;
    }
    let weights = learn(&learning, &precisions);
    write_source(indices.iter().map(|(&feature, &index)| (feature, weights[index])))?;
    for (half, choices) in [("learned", learning), ("unseen", testing)] {
        let (percent, count) = (100.0 * agreement(&choices, &weights), choices.len());
        writeln!(
            io::stderr(),
            "the most natural move is played in {percent:.1}% of {count} {half} positions"
        )?;
    }
    Ok(())
}

fn choices(record: &PgnGame, indices: &mut BTreeMap<Feature, usize>) -> Vec<Choice> {
    let mut index_of = |feature| {
        let next = indices.len();
        *indices.entry(feature).or_insert(next)
    };
    let mut game = Game::new(record.start.clone());
    let mut choices = Vec::new();
    for mv in record.moves() {
        let (context, legal) =
            (MoveContext::new(&game, Bitboard::EMPTY), game.position().legal_moves());
        let noticed = |&mv| context.features(mv).into_iter().map(&mut index_of).collect();
        let moves = legal.iter().map(noticed).collect();
        choices.extend(legal.iter().position(|&m| m == mv).map(|played| Choice { moves, played }));
        game.play(mv);
    }
    choices
}

impl Choice {
    /// The model's chance for each move.
    fn chances(&self, weights: &[f64]) -> Vec<f64> {
        let odds = |features: &Vec<usize>| features.iter().map(|&i| weights[i]).sum::<f64>().exp();
        let odds: Vec<f64> = self.moves.iter().map(odds).collect();
        let total: f64 = odds.iter().sum();
        odds.iter().map(|odds| odds / total).collect()
    }
}

/// The likeliest weights, by gradient ascent with a step size for each weight (AdaGrad).
fn learn(choices: &[Choice], precisions: &[f64]) -> Vec<f64> {
    let mut weights = vec![0.0; precisions.len()];
    let mut squares = vec![f64::EPSILON; precisions.len()];
    for _ in 0..STEPS {
        let mut slopes: Vec<f64> = weights.iter().zip(precisions).map(|(w, p)| -w * p).collect();
        for choice in choices {
            for (number, chance) in choice.chances(&weights).into_iter().enumerate() {
                let surprise = f64::from(number == choice.played) - chance;
                choice.moves[number].iter().for_each(|&index| slopes[index] += surprise);
            }
        }
        for ((weight, square), slope) in weights.iter_mut().zip(&mut squares).zip(slopes) {
            *square += slope * slope;
            *weight += LEARNING_RATE * slope / square.sqrt();
        }
    }
    weights
}

/// The share of positions in which the person played the model's likeliest move.
fn agreement(choices: &[Choice], weights: &[f64]) -> f64 {
    let agrees = |choice: &&Choice| {
        let chances = choice.chances(weights);
        chances.iter().all(|&chance| chance <= chances[choice.played])
    };
    choices.iter().filter(agrees).count() as f64 / choices.len() as f64
}

fn write_source(weights: impl Iterator<Item = (Feature, f64)>) -> io::Result<()> {
    const INDENT: &str = "   ";
    let mut out = io::stdout().lock();
    writeln!(out, "{PREAMBLE}")?;
    let mut line = INDENT.to_owned();
    for (feature, weight) in weights.filter(|(_, weight)| weight.abs() >= 0.005) {
        let entry = format!(" ({feature:?}, {weight:.2}),");
        if line.len() + entry.len() > LINE_WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, INDENT.to_owned()))?;
        }
        line += &entry;
    }
    writeln!(out, "{line}\n];")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_reproduce_how_often_each_move_was_played() {
        let choice = |played| Choice { moves: vec![vec![0], vec![1]], played };
        let choices = [0, 0, 0, 1].map(choice);
        let weights = learn(&choices, &[0.0, 0.0]);
        assert!((choices[0].chances(&weights)[0] - 0.75).abs() < 0.01);
        assert_eq!(agreement(&choices, &weights), 0.75);
    }
}
