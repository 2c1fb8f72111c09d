//! One thread's part in a search: its state, the steps between nodes, and when to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use shakmaty::{Move, Position};

use super::correction::{Corrections, Slots};
use super::job::Job;
use super::ordering::history::{History, PieceTo};
use super::stack::Stack;
use super::tt::{Entry, TranspositionTable};
use super::{Depth, Event};
use crate::chess::{AttackMaps, FIFTY_MOVES, KeyedPosition};
use crate::eval::nnue::{Evaluator, Network};
use crate::eval::{Score, endings};
use crate::memory::HugeBox;

/// The nodes between looks at the clock and the stop switch: about a millisecond.
const POLL_INTERVAL: u64 = 1024;
/// The half-move count at which the evaluation would fade to nothing.
const FADE_HALFMOVES: i32 = 2 * FIFTY_MOVES as i32;
const START_PIECES: i32 = 32;

/// The search was cut off, and the node that says so has no score.
#[derive(Debug)]
pub struct Stopped;

/// A score, unless the search was cut off.
pub type Searched<T = Score> = Result<T, Stopped>;

/// Polls come closer together near a node limit, so that many threads overshoot it only a little.
fn poll_interval(nodes_left: u64) -> u64 {
    nodes_left.div_ceil(16).min(POLL_INTERVAL)
}

/// What a thread learns as it searches.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Histories {
    history: History,
    corrections: Corrections,
}

/// What a thread keeps from one search to the next.
pub struct ThreadData {
    histories: HugeBox<Histories>,
    pub evaluator: Evaluator,
    stack: Stack,
}

impl ThreadData {
    /// For a thread that has learned nothing yet.
    pub fn new(network: Arc<Network>) -> io::Result<Self> {
        Ok(Self {
            histories: HugeBox::new()?,
            evaluator: Evaluator::new(network),
            stack: Stack::new(),
        })
    }

    /// The network's score for a position, outside a search.
    pub fn evaluate(&mut self, position: &KeyedPosition) -> Score {
        endings::scale_unwinnable(
            position,
            Score::from_eval(self.evaluator.evaluate_afresh(position)),
        )
    }

    /// Forgets what earlier searches taught.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(self.histories.get_mut());
    }
}

/// One thread at work on a job.
pub struct Worker<'a> {
    pub job: &'a Job,
    pub tt: &'a TranspositionTable,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub stack: &'a mut Stack,
    pub evaluator: &'a mut Evaluator,
    /// Whether this thread minds the clock and decides when the search ends.
    pub is_main: bool,
    pub listener: Option<&'a mut dyn FnMut(Event)>,
    /// The moves that this thread has made.
    pub nodes: u64,
    /// How many of them the job has been told of.
    nodes_told: u64,
    next_poll: u64,
    /// The time of the last poll, which only the main thread notes.
    pub polled_at: Duration,
    pub root_depth: Depth,
    pub seldepth: usize,
    /// No side passes before this ply, while a null move is being verified.
    pub null_move_min_ply: usize,
    /// The soft limit passed while pondering, so a ponder hit ends the search.
    pub out_of_time: bool,
    /// When the search is cut off.
    pub deadline: Option<Duration>,
}

impl<'a> Worker<'a> {
    /// A worker at the job's root.
    pub fn new(
        job: &'a Job,
        data: &'a mut ThreadData,
        is_main: bool,
        listener: Option<&'a mut dyn FnMut(Event)>,
    ) -> Self {
        data.evaluator.reset(&job.root);
        data.stack.reset(&job.game);
        let Histories { history, corrections } = data.histories.get_mut();
        Self {
            job,
            tt: &job.tt,
            history,
            corrections,
            stack: &mut data.stack,
            evaluator: &mut data.evaluator,
            is_main,
            listener,
            nodes: 0,
            nodes_told: 0,
            next_poll: poll_interval(job.limits.nodes.unwrap_or(u64::MAX)),
            polled_at: Duration::ZERO,
            root_depth: 0,
            seldepth: 0,
            null_move_min_ply: 0,
            out_of_time: false,
            deadline: job.time_limits.hard,
        }
    }

    /// Makes a move. [`Self::unmake`] must follow, unless the search stops.
    #[inline(always)]
    pub fn make(&mut self, position: &KeyedPosition, mv: Move) -> KeyedPosition {
        self.nodes += 1;
        let child = position.after(mv);
        self.tt.prefetch(child.key());
        self.evaluator.push(position, mv);
        self.stack.push(child.key(), Some(PieceTo::new(position.turn(), mv)), !mv.is_zeroing());
        self.corrections.prefetch(&child, self.stack.earlier_moves());
        self.seldepth = self.seldepth.max(self.stack.ply());
        child
    }

    /// Takes back the last move.
    #[inline]
    pub fn unmake(&mut self) {
        self.evaluator.pop();
        self.stack.pop();
    }

    /// Adds this thread's new nodes to the job's count, and returns that count.
    pub fn tell_nodes(&mut self) -> u64 {
        let new = self.nodes - self.nodes_told;
        self.nodes_told = self.nodes;
        self.job.nodes.fetch_add(new, Relaxed) + new
    }

    /// Ends the search if it is time to.
    #[inline]
    pub fn check_limits(&mut self) -> Searched<()> {
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Searched<()> {
        let job = self.job;
        let nodes_left = job.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.tell_nodes());
        self.next_poll = self.nodes + poll_interval(nodes_left);
        if self.is_main {
            self.polled_at = job.control.elapsed();
        }
        if nodes_left == 0
            || job.control.is_stopped()
            || job.finished.load(Relaxed)
            || self.is_past_deadline()
        {
            return Err(Stopped);
        }
        Ok(())
    }

    fn is_past_deadline(&self) -> bool {
        let control = &self.job.control;
        self.is_main
            && !control.is_pondering()
            && (self.out_of_time
                || self.deadline.is_some_and(|time| control.on_the_clock(self.polled_at) >= time))
    }

    /// What a draw is worth to the side to move at the current node.
    #[inline]
    pub fn draw_score(&self) -> Score {
        let at_root = self.job.draw_score;
        if self.stack.ply().is_multiple_of(2) { at_root } else { -at_root }
    }

    /// Whether the current node is drawn by a rule other than stalemate.
    #[inline]
    pub fn is_draw(&self, position: &KeyedPosition) -> bool {
        if position.halfmoves() >= FIFTY_MOVES {
            return !position.is_checkmate();
        }
        self.stack.is_repetition() || position.is_insufficient_material()
    }

    /// The TT entry for the current node, without a win that the fifty-move rule may forestall.
    #[inline]
    pub fn probe(&self, position: &KeyedPosition) -> Option<Entry> {
        let ply = self.stack.ply();
        let mut entry = self.tt.probe(position.key(), ply)?;
        if entry.score.is_decisive() {
            let plies = entry.score.mate_plies().or(entry.score.tablebase_plies()).unwrap_or(0);
            if plies + position.halfmoves() as usize > ply + FIFTY_MOVES as usize {
                entry.bound = None;
            }
        }
        Some(entry)
    }

    /// The evaluation that depends on the position alone, and so may be kept in the TT.
    #[inline]
    pub fn raw_eval(&mut self, position: &KeyedPosition, attack_maps: &AttackMaps) -> Score {
        endings::evaluate(position)
            .unwrap_or_else(|| Score::from_eval(self.evaluator.evaluate(position, attack_maps)))
    }

    /// The evaluation, faded as the fifty moves run out and corrected by what the search has seen,
    /// and the size of that correction.
    #[inline]
    pub fn corrected_eval(
        &self,
        position: &KeyedPosition,
        attack_maps: &AttackMaps,
        raw: Score,
    ) -> (Score, i32) {
        let draw = self.draw_score();
        // The steps towards a mate are too fine to survive any correction.
        if endings::evaluate(position).is_some() {
            return (if raw == Score::DRAW { draw } else { raw }, 0);
        }
        let unfaded = FADE_HALFMOVES - position.halfmoves() as i32;
        let faded =
            draw.0 + (raw - draw + contempt_for_trades(position, draw)) * unfaded / FADE_HALFMOVES;
        let slots = Slots::new(position, attack_maps, self.stack.earlier_moves());
        let correction = self.corrections.get(&slots);
        let corrected = Score::from_eval(faded + correction);
        (endings::scale_unwinnable(position, corrected), correction.abs())
    }
}

/// The share of a draw's score that a position takes on, since the emptier board is the more drawish.
#[inline]
fn contempt_for_trades(position: &KeyedPosition, draw: Score) -> i32 {
    if draw == Score::DRAW {
        return 0;
    }
    let traded = START_PIECES - position.board().occupied().count() as i32;
    draw.0 * traded / START_PIECES
}
