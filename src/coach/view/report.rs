//! A review, move by move.

use serde::Serialize;
use shakmaty::{Color, Move};

use super::frame::Frame;
use super::note::{Arrow, Note, Tone};
use crate::chess::notation::{color_name, describe, san};
use crate::coach::explain::{Verdict, sentence};
use crate::coach::review::Review;
use crate::eval::chances::Judgement;

/// What a board shows of a review.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub frames: Vec<Frame>,
    /// White's winning chances in each frame.
    pub chances: Vec<f64>,
    /// One for each frame, about the move that led to it.
    pub findings: Vec<Option<Finding>>,
    pub white: Tally,
    pub black: Tally,
    /// The frame after the error that decided the game.
    pub turning_point: Option<usize>,
}

/// How one side played.
#[derive(Clone, Debug, Serialize)]
pub struct Tally {
    accuracy: Option<f64>,
    /// How many moves got each grade, from the best to the worst.
    counts: [(Grade, usize); 4],
}

/// What a move is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Grade {
    kind: &'static str,
    title: &'static str,
    mark: &'static str,
}

impl Grade {
    const GOOD: Self = Self { kind: "good", title: "Good move", mark: "!" };
    /// A fault in a game that is decided anyway.
    const SLIP: Self = Self { kind: "inaccuracy", title: "Careless move", mark: "" };

    fn of_judgement(judgement: Judgement) -> Self {
        let (kind, title) = match judgement {
            Judgement::Inaccuracy => ("inaccuracy", "Small slip"),
            Judgement::Mistake => ("mistake", "Mistake"),
            Judgement::Blunder => ("blunder", "Blunder"),
        };
        Self { kind, title, mark: judgement.mark() }
    }

    fn of(verdict: &Verdict) -> Option<Self> {
        (verdict.judgement.map(Self::of_judgement))
            .or(verdict.is_fault().then_some(Self::SLIP))
            .or((!verdict.praise.is_empty()).then_some(Self::GOOD))
    }
}

/// An error or a good move.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    grade: Grade,
    is_fault: bool,
    note: Note,
    /// The play that was called for instead.
    better: Vec<Frame>,
    /// The play that the move allowed.
    punishment: Vec<Frame>,
}

impl Report {
    /// A review that speaks to `player`, if one side is theirs.
    pub fn new(review: &Review, player: Option<Color>) -> Self {
        let findings = (0..review.line.moves.len()).map(|ply| Finding::at(review, ply, player));
        Self {
            frames: Frame::main_line(&review.line),
            chances: review.course(),
            findings: [None].into_iter().chain(findings).collect(),
            white: Tally::new(review, Color::White),
            black: Tally::new(review, Color::Black),
            turning_point: review.turning_point().map(|ply| ply + 1),
        }
    }
}

impl Tally {
    fn new(review: &Review, side: Color) -> Self {
        let [slip, mistake, blunder] = Judgement::ALL.map(Grade::of_judgement);
        let count = |grade: Grade| {
            let has_it = |&ply: &usize| Grade::of(&review.verdicts[ply]) == Some(grade);
            (grade, review.plies_of(Some(side)).filter(has_it).count())
        };
        Self {
            accuracy: review.accuracy(side),
            counts: [Grade::GOOD, slip, mistake, blunder].map(count),
        }
    }
}

impl Finding {
    fn at(review: &Review, ply: usize, player: Option<Color>) -> Option<Self> {
        let (verdict, mover) = (&review.verdicts[ply], review.line.mover(ply));
        let (grade, is_fault) = (Grade::of(verdict)?, verdict.is_fault());
        let subject = if player == Some(mover) { "You" } else { color_name(mover) };
        let reasons = if is_fault { &verdict.reasons } else { &verdict.praise };
        let [before, next] = [ply, ply + 1].map(|ply| &review.line.positions[ply]);
        // A chance that was missed has no punishment.
        let is_punished = is_fault && reasons.last().is_none_or(|reason| reason.missed.is_none());
        let punishment = if is_punished { review.punishment(ply) } else { &[] };
        let better = if is_fault { review.improvement(ply) } else { &[] };

        let advice = |&mv: &Move| format!("Better was {}: {}.", san(before, mv), describe(mv));
        let sentences = sentence(subject, reasons).into_iter().chain(better.first().map(advice));
        let tone = if is_fault { Tone::Warning } else { Tone::Praise };
        let note = Note::new(tone, Vec::from_iter(sentences).join(" "))
            .on(reasons.last().map(|reason| reason.squares).unwrap_or_default());
        let arrows = [(better, false), (punishment, true)]
            .map(|(line, is_danger)| line.first().map(|&mv| Arrow::of(mv, is_danger)));
        let frames = |start, line: &[Move]| {
            if line.is_empty() { Vec::new() } else { Frame::line(start, line) }
        };
        Some(Self {
            grade,
            is_fault,
            note: arrows.into_iter().flatten().fold(note, Note::with),
            better: frames(before, better),
            punishment: frames(next, punishment),
        })
    }
}
