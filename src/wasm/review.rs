//! Requests about reviews, their puzzles and the summary of many.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use super::games;
use crate::chess::notation::read_move;
use crate::chess::pgn::PgnGame;
use crate::coach::Analyst;
use crate::coach::review::{
    Analysis, Puzzle, PuzzleAction, PuzzleEvent, Review, Stage, StoredAnalysis, Stretch, Summary,
};
use crate::coach::view::{Arrow, Frame, Note, Report, Tone};
use crate::eval::nnue::Network;

/// The effort. It is less than the command line's, since phones are slow.
const NODES: u64 = 60_000;
const HASH_MB: usize = 8;

/// A game with its analysis.
#[derive(Deserialize)]
pub struct Analysed {
    id: String,
    pgn: String,
    analysis: StoredAnalysis,
    /// The side of whoever is asking, if they played.
    player: Option<String>,
}

impl Analysed {
    fn open(&self) -> Result<(PgnGame, Review, Option<Color>)> {
        let game = games::stored(&self.pgn)?;
        let review = self.analysis.review(&game).context("the analysis is of another game")?;
        Ok((game, review, self.player.as_deref().map(str::parse).transpose()?))
    }

    pub fn report(&self) -> Result<Report> {
        let (_, review, player) = self.open()?;
        Ok(Report::new(&review, player))
    }
}

/// What a player's games say of them, and their mistakes as puzzles: each a game's id and a ply.
#[derive(Serialize)]
pub struct Progress {
    summary: Summary,
    puzzles: Vec<(String, usize)>,
}

/// The games come the oldest first. Those that are not the player's are left out.
pub fn summary(games: &[Analysed]) -> Progress {
    let mut progress = Progress { summary: Summary::new("You".to_owned()), puzzles: Vec::new() };
    for analysed in games {
        let Ok((game, review, Some(player))) = analysed.open() else { continue };
        progress.summary.add(&game, &review, player, &analysed.id);
        let puzzles = Puzzle::all(&review, &[player], NODES).into_iter();
        progress.puzzles.extend(puzzles.map(|puzzle| (analysed.id.clone(), puzzle.ply)));
    }
    progress
}

/// How far an analysis has got, from 0 to 1, and at the end what it found.
#[derive(Serialize)]
pub struct Analysing {
    done: f64,
    analysis: Option<StoredAnalysis>,
}

/// An analysis that is under way.
struct Job {
    pgn: String,
    analysis: Analysis,
    analyst: Analyst,
    round: Vec<Stretch>,
    done: f64,
    /// What each query of this round adds to `done`.
    share: f64,
}

impl Job {
    fn new(pgn: &str) -> Result<Self> {
        let analysis = Analysis::new(&games::stored(pgn)?, NODES);
        let analyst = Analyst::new(Network::embedded(), HASH_MB)?;
        Ok(Self {
            pgn: pgn.to_owned(),
            analysis,
            analyst,
            round: Vec::new(),
            done: 0.0,
            share: 0.0,
        })
    }

    /// Runs one search, unless there is none left.
    fn step(&mut self) -> bool {
        if self.round.is_empty() {
            let Some((stage, round)) = self.analysis.next_round() else { return false };
            // Nobody knows how many rounds there will be, so each takes its usual part of the rest.
            let part = match stage {
                Stage::Glance | Stage::Endings => 0.25,
                Stage::CloseLook => 0.6,
                Stage::Praise => 1.0,
            };
            let queries: usize = round.iter().map(Stretch::remaining).sum();
            (self.share, self.round) = (part * (1.0 - self.done) / queries as f64, round);
        }
        if let Some(stretch) = self.round.last_mut() {
            let before = stretch.remaining();
            stretch.step(&mut self.analyst);
            self.done += self.share * (before - stretch.remaining()) as f64;
        }
        if let Some(stretch) = self.round.pop_if(|stretch| stretch.remaining() == 0) {
            self.analysis.hand_in(stretch);
        }
        true
    }
}

/// A [`PuzzleAction`].
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SolverAction {
    Look,
    Move(String),
    Hint,
    GiveUp,
}

/// How a puzzle stands.
#[derive(Serialize)]
pub struct PuzzleView {
    /// The position, and after it the solver's move if that was legal.
    frames: Vec<Frame>,
    status: &'static str,
    note: Note,
}

/// The analysis and the puzzle that were worked on last.
#[derive(Default)]
pub struct Reviewer {
    job: Option<Job>,
    puzzle: Option<(String, Puzzle)>,
}

impl Reviewer {
    /// Takes one step. The page stops an analysis by asking no more.
    pub fn analyse(&mut self, pgn: &str) -> Result<Analysing> {
        let mut job =
            self.job.take().filter(|job| job.pgn == pgn).map_or_else(|| Job::new(pgn), Ok)?;
        if !job.step() {
            return Ok(Analysing { done: 1.0, analysis: Some(StoredAnalysis::of(&job.analysis)) });
        }
        Ok(Analysing { done: self.job.insert(job).done, analysis: None })
    }

    pub fn puzzle(
        &mut self,
        game: &Analysed,
        ply: usize,
        action: SolverAction,
        analyst: &mut Analyst,
    ) -> Result<PuzzleView> {
        let known =
            self.puzzle.take().filter(|(pgn, puzzle)| *pgn == game.pgn && puzzle.ply == ply);
        let puzzle = match known {
            Some((_, puzzle)) => puzzle,
            None => {
                let review = game.open()?.1;
                let puzzle =
                    (ply < review.line.moves.len()).then(|| Puzzle::at(&review, ply, NODES));
                puzzle.flatten().context("the game has no such move")?
            }
        };
        Ok(solve(&mut self.puzzle.insert((game.pgn.clone(), puzzle)).1, action, analyst))
    }
}

fn solve(puzzle: &mut Puzzle, action: SolverAction, analyst: &mut Analyst) -> PuzzleView {
    let (action, tried) = match action {
        SolverAction::Look => (None, String::new()),
        SolverAction::Move(mv) => (Some(PuzzleAction::Move(mv.clone())), mv),
        SolverAction::Hint => (Some(PuzzleAction::Hint), String::new()),
        SolverAction::GiveUp => (Some(PuzzleAction::GiveUp), String::new()),
    };
    let event = action.map(|action| puzzle.act(action, analyst));
    let (start, mv) = (puzzle.game.position(), read_move(&tried, &puzzle.game).ok());
    let shown = mv.map_or_else(|| puzzle.game.clone(), |mv| puzzle.game.after(mv));
    let about = |tone, remark| Note::of(tone, remark, shown.position(), start.turn());
    let (status, note) = match event {
        None => {
            ("open", Note::new(Tone::Plain, puzzle.question()).with(Arrow::of(puzzle.played, true)))
        }
        Some(PuzzleEvent::Hint(remark)) => ("open", about(Tone::Hint, remark)),
        Some(PuzzleEvent::Refused(it)) => ("open", Note::refusal(it.text, start, &tried)),
        Some(PuzzleEvent::Wrong(remark)) => ("failed", about(Tone::Warning, remark)),
        Some(PuzzleEvent::Solved(remark)) => ("solved", about(Tone::Praise, remark)),
        Some(PuzzleEvent::Solution(remark)) => ("shown", about(Tone::Hint, remark)),
    };
    let mut frames = Frame::line(start, mv.as_slice());
    if status == "open" {
        frames[0].offer_moves(start);
    }
    PuzzleView { frames, status, note }
}
