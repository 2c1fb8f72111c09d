//! Adds a review to a game's PGN, and takes nothing away.
//!
//! What the game already says is not said again, so a second review of the result changes nothing.

use std::ops::RangeInclusive;

use shakmaty::{Color, Move};

use super::findings::Review;
use crate::chess::notation::{color_name, san};
use crate::chess::pgn::{Line, Node, PgnGame};
use crate::coach::explain::{Verdict, sentence};
use crate::eval::Score;
use crate::eval::chances::{self, Judgement};

/// The glyphs from "!" to "?!", of which a move may have one.
const VERDICT_NAGS: RangeInclusive<u8> = 1..=6;

/// The game with an evaluation after each move, and notes on the moves of `player` or of both.
pub fn annotated(game: &PgnGame, review: &Review, player: Option<Color>) -> PgnGame {
    let mut game = game.clone();
    if game.tag("Annotator").is_none() {
        game.set_tag("Annotator", concat!("Rookling ", env!("CARGO_PKG_VERSION")));
    }
    let nodes = &mut game.line.nodes;
    for (ply, node) in nodes.iter_mut().enumerate().take(review.line.moves.len()) {
        if !node.comments.iter().any(|comment| comment.contains("[%eval")) {
            node.comments.extend(evaluation(review.score(ply + 1, Color::White)));
        }
    }
    for ply in review.plies_of(player) {
        let verdict = &review.verdicts[ply];
        if verdict.is_fault() || !verdict.praise.is_empty() {
            add_verdict(&mut nodes[ply], nag(verdict), comment(review, ply));
        }
        if !verdict.is_fault() {
            continue;
        }
        add_variation(&mut nodes[ply], review.improvement(ply));
        let punishment = review.punishment(ply);
        match nodes.get_mut(ply + 1) {
            Some(next) if next.mv.as_ref() == punishment.first() => {}
            Some(next) => add_variation(next, punishment),
            None if punishment.is_empty() => {}
            // A variation replaces a move, so one that goes on from the last has to repeat it.
            None => add_variation(
                &mut nodes[ply],
                &[review.line.moves[ply].as_slice(), punishment].concat(),
            ),
        }
    }
    game
}

/// The command from which other programs draw their graphs. A finished mate has none.
fn evaluation(score: Score) -> Option<String> {
    match score.mate_moves() {
        Some(0) => None,
        Some(moves) => Some(format!("[%eval #{moves}]")),
        None => Some(format!("[%eval {:.2}]", f64::from(chances::centipawns(score)) / 100.0)),
    }
}

fn comment(review: &Review, ply: usize) -> String {
    let (verdict, name) = (&review.verdicts[ply], color_name(review.line.mover(ply)));
    let judgement = verdict.judgement.map(|judgement| {
        let mut text = format!("{judgement}.");
        text[..1].make_ascii_uppercase();
        text
    });
    let better = review.improvement(ply).first().filter(|_| verdict.is_fault());
    let better = better.map(|&mv| format!("{} was better.", san(&review.line.positions[ply], mv)));
    let sentences =
        [judgement, sentence(name, &verdict.reasons), sentence(name, &verdict.praise), better];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

fn nag(verdict: &Verdict) -> Option<u8> {
    match verdict.judgement {
        Some(Judgement::Inaccuracy) => Some(6),
        Some(Judgement::Mistake) => Some(2),
        Some(Judgement::Blunder) => Some(4),
        None => verdict.praise.first().map(|_| 1),
    }
}

fn add_verdict(node: &mut Node, nag: Option<u8>, comment: String) {
    if !node.nags.iter().any(|nag| VERDICT_NAGS.contains(nag)) {
        node.nags.splice(..0, nag);
    }
    if !node.comments.iter().any(|old| old.split_whitespace().eq(comment.split_whitespace())) {
        node.comments.push(comment);
    }
}

fn add_variation(node: &mut Node, moves: &[Move]) {
    let Some(&first) = moves.first() else { return };
    let starts_alike = |line: &Line| line.nodes.first().is_some_and(|it| it.mv == Some(first));
    if !node.variations.iter().any(starts_alike) {
        node.variations.push(Line::from_moves(moves.iter().copied()));
    }
}
