//! One search, as all of its threads see it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use shakmaty::Position;

use super::root_moves::RootMoves;
use super::tablebase::{self, MaterialLead, Tablebase, Verdict};
use super::time::{MATING_LINE_TIME, TimeLimits};
use super::tt::TranspositionTable;
use super::worker::ThreadData;
use super::{Bound, Control, Depth, Limits, Line, Outcome, Progress, Request, RootBias};
use crate::chess::{AttackMaps, Game, KeyedPosition};
use crate::eval::{Score, endings};

/// What the threads of one search share.
pub struct Job {
    pub game: Game,
    /// The position to search from.
    pub root: KeyedPosition,
    pub attack_maps: AttackMaps,
    pub material_lead: MaterialLead,
    /// What a draw is worth to the side to move at the root.
    pub draw_score: Score,
    /// The moves at the root, in their first order.
    pub root_moves: RootMoves,
    pub limits: Limits,
    pub time_limits: TimeLimits,
    pub control: Arc<Control>,
    pub tt: Arc<TranspositionTable>,
    /// The tables, even if the search is not to probe them.
    all_tables: Option<Arc<dyn Tablebase>>,
    /// The tables to probe below the root.
    pub tablebase: Option<Arc<dyn Tablebase>>,
    pub bias: Option<Arc<dyn RootBias>>,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    /// Set when the main thread is done, to end the others.
    pub finished: AtomicBool,
}

impl Job {
    /// Prepares a search.
    pub fn new(request: &Request, control: Arc<Control>, tt: Arc<TranspositionTable>) -> Self {
        tt.start_search();
        let game = request.game.played_on();
        let root = game.position().clone();
        let root_moves = RootMoves::new(request, &game);
        let pieces = root.board().occupied().count();
        Self {
            game: request.game.clone(),
            limits: request.limits,
            time_limits: TimeLimits::new(&request.limits, pieces, root_moves.len() == 1),
            // Where the root's ranking makes sure of progress, the search is free to look for the mate.
            tablebase: request.tablebase.clone().filter(|tables| !tables.ensures_progress(&root)),
            all_tables: request.tablebase.clone(),
            material_lead: MaterialLead::of(&root),
            // Where the game is dead already, there is no draw to avoid.
            draw_score: Score(if root.is_insufficient_material() { 0 } else { -request.contempt }),
            bias: request.bias.clone(),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(if root_moves.are_ranked() {
                root_moves.len() as u64
            } else {
                0
            }),
            finished: AtomicBool::new(false),
            attack_maps: AttackMaps::new(root.board()),
            root,
            root_moves,
            control,
            tt,
        }
    }

    /// The final state of the search.
    pub fn outcome(&self, moves: &RootMoves, data: &mut ThreadData) -> Outcome {
        Outcome { progress: self.progress(self.last_lines(moves, data)) }
    }

    /// The final state with first moves alone, for which no table is read.
    pub fn bare_outcome(&self, moves: &RootMoves, data: &mut ThreadData) -> Outcome {
        let mut lines = self.last_lines(moves, data);
        lines.iter_mut().for_each(|line| line.pv.truncate(1));
        Outcome { progress: Progress { lines, ..self.progress(Vec::new()) } }
    }

    /// There is a line even if no iteration got as far as one.
    fn last_lines(&self, moves: &RootMoves, data: &mut ThreadData) -> Vec<Line> {
        let mut lines = moves.lines();
        if lines.is_empty() {
            let unsearched = |score, pv| Line {
                depth: 0,
                seldepth: 0,
                score,
                bound: Bound::Exact,
                pv,
                is_drawn: false,
            };
            lines.push(match moves.first() {
                Some(first) => first.shown(unsearched(data.evaluate(&self.root), vec![first.mv])),
                None if self.root.is_checkmate() => unsearched(Score::mated_at(0), Vec::new()),
                None => unsearched(Score::DRAW, Vec::new()),
            });
        }
        lines
    }

    /// Whether work on the result may go on, in a search that ended after `searched_for`.
    ///
    /// A client that says stop on the clock needs the move at once. One that analyses can wait a little.
    pub fn has_time_left(&self, searched_for: Duration) -> bool {
        let control = &self.control;
        match self.time_limits.hard {
            Some(_) if control.is_stopped() => false,
            Some(hard) => control.is_pondering() || control.on_the_clock(control.elapsed()) < hard,
            None => !control.is_stopped() || control.elapsed() < searched_for + MATING_LINE_TIME,
        }
    }

    /// The state of the search, with these lines made fit to show.
    pub fn progress(&self, mut lines: Vec<Line>) -> Progress {
        lines.iter_mut().for_each(|line| self.tidy(line));
        Progress {
            lines,
            nodes: self.nodes.load(Relaxed),
            elapsed: self.control.elapsed(),
            hashfull: self.tt.hashfull(),
            tablebase_hits: self.tablebase_hits.load(Relaxed),
        }
    }

    /// Makes a line fit to show. A mate is announced only with the line that proves it, which a
    /// bound does not have.
    fn tidy(&self, line: &mut Line) {
        if line.bound == Bound::Lower && line.score.mate_plies().is_some() {
            line.score = Score::MAX_EVAL;
        }
        self.add_ponder_move(line);
        if line.score.mate_plies().is_some() {
            return;
        }
        if let Some(tables) = self.tables_deciding(line) {
            tablebase::keep_proven(line, &self.game, tables);
        }
        self.end_at_draw(line);
    }

    /// The tables, if the line's score is a win or a loss in them.
    pub fn tables_deciding(&self, line: &Line) -> Option<&dyn Tablebase> {
        line.score.tablebase_plies().and(self.all_tables.as_deref())
    }

    /// Gives a lone move the reply that the TT has.
    fn add_ponder_move(&self, line: &mut Line) {
        if let [mv] = line.pv[..]
            && line.depth > 1
        {
            let after = self.root.after(mv);
            line.pv
                .extend(self.tt.probe(after.key(), 1).and_then(|entry| entry.mv.to_legal(&after)));
        }
    }

    /// Cuts a line where a rule would end the game, and marks it if it scores a certain draw.
    fn end_at_draw(&self, line: &mut Line) {
        let scores_draw = line.score == self.draw_score && line.bound == Bound::Exact;
        let mut game = self.game.clone();
        line.is_drawn |= self.root.is_insufficient_material() || self.root.is_stalemate();
        let last = line.pv.iter().position(|&mv| {
            game.play(mv);
            line.is_drawn |= scores_draw && self.is_certain_draw(&game);
            game.is_drawn_by_rule()
        });
        line.pv.truncate(last.map_or(usize::MAX, |last| last + 1));
    }

    fn is_certain_draw(&self, game: &Game) -> bool {
        let position = game.position();
        let verdict = || self.tablebase.as_ref()?.probe(position, Depth::MAX);
        game.is_drawn_by_rule()
            || position.is_stalemate()
            || endings::evaluate(position) == Some(Score::DRAW)
            || verdict() == Some(Verdict::Draw)
    }
}
