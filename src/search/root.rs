//! The search at the root: iterative deepening, MultiPV and aspiration windows.

use std::time::Duration;

use shakmaty::{Move, Position};

use super::job::Job;
use super::ordering::picker::is_noisy;
use super::params::*;
use super::root_moves::{RootMove, RootMoves};
use super::selection::margins::{self, PLY};
use super::time::Trend;
use super::window::{NodeKind, Window};
use super::worker::{Searched, Worker};
use super::{Bound, Depth, Event, Line};
use crate::chess::KeyedPosition;
use crate::eval::Score;

/// Bounds and current moves are reported only after this time, to spare clients a flood.
const DETAIL_DELAY: Duration = Duration::from_secs(3);
/// The most plies by which repeated fail-highs shorten an iteration.
const MAX_FAIL_HIGH_REDUCTION: Depth = 3;
/// On the clock, a mate is trusted once the depth is this far past its length.
const MATE_CONFIRMATION_PLIES: usize = 12;

/// The best move so far in one pass over the root's moves.
struct Leader {
    index: usize,
    line: Line,
}

impl Worker<'_> {
    /// Searches deeper and deeper until a limit is met, and leaves the results in `moves`.
    pub fn deepen_iteratively(&mut self, moves: &mut RootMoves) {
        if moves.is_empty() {
            return;
        }
        let Job { root, attack_maps, .. } = self.job;
        self.evaluate_node(root, attack_maps, self.probe(root), NodeKind::Pv, Window::FULL, 0);
        let last_depth = self.job.limits.last_depth() as Depth;
        let mut trend = Trend::default();

        for depth in 1..=last_depth {
            self.root_depth = depth;
            if self.iterate(moves).is_err()
                || depth == last_depth
                || self.is_done(moves, &mut trend)
            {
                break;
            }
            self.report(|| moves.lines());
            if moves[0].is_table_win_or_loss() {
                self.deadline = self.job.time_limits.hard_before_mating_line();
            }
        }
        self.tell_nodes();
    }

    /// Finds a line for each place at the current depth.
    fn iterate(&mut self, moves: &mut RootMoves) -> Searched<()> {
        let bias = self.job.bias.as_deref();
        if let Some(bias) = bias {
            self.seldepth = 0;
            self.search_biased(moves, bias)?;
        } else if self.root_depth > 1 {
            moves.sort_unplaced();
        }
        let first = usize::from(bias.is_some());
        for place in first..moves.multi_pv {
            self.seldepth = 0;
            let searched = self.aspiration_search(moves, place);
            let end = if searched.is_ok() { place + 1 } else { moves.multi_pv };
            moves.sort_placed(first..end);
            searched?;
        }
        Ok(())
    }

    /// Whether the main thread should start no further iteration.
    fn is_done(&mut self, moves: &RootMoves, trend: &mut Trend) -> bool {
        let job = self.job;
        let Some(line) = moves[0].line.as_ref().filter(|_| self.is_main) else {
            return false;
        };
        let mate_in = line.score.mate_moves().and_then(|moves| u32::try_from(moves).ok());
        if mate_in.zip(job.limits.mate).is_some_and(|(found, wanted)| found <= wanted)
            || job.limits.soft_nodes.is_some_and(|limit| self.tell_nodes() >= limit)
        {
            return true;
        }
        if job.time_limits.soft.is_none() {
            return false;
        }
        let confidence =
            trend.observe(moves[0].mv, line.score, moves[0].nodes as f64 / self.nodes as f64);
        let sure_of_mate = line
            .score
            .mate_plies()
            .is_some_and(|plies| plies + MATE_CONFIRMATION_PLIES <= line.depth as usize);
        self.out_of_time =
            sure_of_mate || job.time_limits.is_spent(job.control.elapsed(), &confidence);
        self.out_of_time && !job.control.is_pondering()
    }

    /// The scores within `width` of a move's last one, once the search is deep enough to trust that.
    pub fn first_window(&self, root_move: &RootMove, width: i32) -> Window {
        let line = root_move.line.as_ref().filter(|_| self.root_depth >= aspiration_min_depth());
        line.map_or(Window::FULL, |line| Window::around(line.score, width))
    }

    /// Fills one place, starting with a narrow window around its last score and widening it until
    /// the score falls inside.
    fn aspiration_search(&mut self, moves: &mut RootMoves, place: usize) -> Searched<()> {
        let mut width = aspiration_width();
        let mut window = self.first_window(&moves[place], width);
        let mut fail_highs = 0;
        loop {
            let depth = (self.root_depth - fail_highs.min(MAX_FAIL_HIGH_REDUCTION)).max(1);
            let mut leader = None;
            let result = self.search_root(moves, place, window, depth, &mut leader);
            if let Some(Leader { index, line }) = leader {
                // A whole line is not given up for a mere bound on the same move, and only a whole
                // pass shows that every move loses.
                let only_a_bound = index == place && line.bound == Bound::Lower;
                let unproven_loss =
                    line.score.is_loss() && (result.is_err() || line.bound == Bound::Lower);
                if !only_a_bound && !unproven_loss {
                    moves.promote(index, place, line);
                }
            }
            let score = result?;
            let bound = window.bound(score);
            let wider = Window::around(score, width);
            match bound {
                Bound::Exact => return Ok(()),
                Bound::Lower => {
                    window.beta = wider.beta;
                    fail_highs += Depth::from(!score.is_decisive());
                }
                Bound::Upper => {
                    window = Window {
                        alpha: wider.alpha,
                        beta: window.beta - (window.beta - window.alpha) / 2,
                    };
                    fail_highs = 0;
                    self.out_of_time = false;
                }
            }
            self.report_bound(moves, score, bound);
            width = (width * aspiration_growth_percent() / 100).min(Score::INFINITE.0);
        }
    }

    /// One pass over the moves that compete for a place. `leader` outlives a pass that is cut off.
    fn search_root(
        &mut self,
        moves: &mut RootMoves,
        place: usize,
        window: Window,
        depth: Depth,
        leader: &mut Option<Leader>,
    ) -> Searched {
        let mut left = window;
        let mut best = -Score::INFINITE;
        for index in moves.contenders(place) {
            let mv = moves[index].mv;
            if self.wants_detail() {
                self.tell(Event::CurrentMove {
                    depth: self.root_depth as u32,
                    mv,
                    number: index + 1,
                });
            }
            let score = self.search_root_move(&mut moves[index], left, depth, index - place)?;

            best = best.max(score);
            if score > left.alpha {
                left.alpha = score;
                self.stack.extend_pv(mv);
                let pv = self.stack.frame().pv.to_vec();
                *leader = Some(Leader { index, line: self.line(score, window.bound(score), pv) });
                if left.is_empty() {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Searches one root move, with a scout first if any others were `tried` before it.
    pub fn search_root_move(
        &mut self,
        root_move: &mut RootMove,
        window: Window,
        depth: Depth,
        tried: usize,
    ) -> Searched {
        let nodes_before = self.nodes;
        let reduction = self.root_reduction(root_move.mv, depth, tried);
        let child = self.make(&self.job.root, root_move.mv);
        let score = self.search_root_child(&child, window, depth - 1, reduction)?;
        self.unmake();
        root_move.nodes += self.nodes - nodes_before;
        root_move.last_score = score;
        Ok(score)
    }

    /// How much shallower a root move's first look is, or `None` if it gets the full search at once.
    fn root_reduction(&self, mv: Move, depth: Depth, tried: usize) -> Option<Depth> {
        if tried == 0 {
            return None;
        }
        if depth <= lmr_min_depth()
            || tried < lmr_root_full_moves() as usize
            || is_noisy(mv)
            || self.job.root.is_check()
        {
            return Some(0);
        }
        let history =
            self.history.quiet(&self.history_context(&self.job.root, &self.job.attack_maps), mv);
        let reduction = margins::late_move_reduction(depth, tried, false, history) - lmr_was_pv();
        Some((reduction / PLY).clamp(0, depth - 2))
    }

    /// The score of the position after a root move, with a scout first if there is a `reduction`.
    fn search_root_child(
        &mut self,
        child: &KeyedPosition,
        window: Window,
        depth: Depth,
        reduction: Option<Depth>,
    ) -> Searched {
        if let Some(reduction) = reduction {
            let scout = -Window::above(window.alpha);
            let mut score = -self.search(child, NodeKind::Cut, scout, depth - reduction)?;
            if score > window.alpha && reduction > 0 {
                score = -self.search(child, NodeKind::Cut, scout, depth)?;
            }
            if score <= window.alpha {
                return Ok(score);
            }
        }
        Ok(-self.search(child, NodeKind::Pv, -window, depth)?)
    }

    /// A line of the current iteration.
    pub fn line(&self, score: Score, bound: Bound, pv: Vec<Move>) -> Line {
        Line {
            depth: self.root_depth as u32,
            seldepth: self.seldepth as u32,
            score,
            bound,
            pv,
            is_drawn: false,
        }
    }

    fn wants_detail(&self) -> bool {
        self.listener.is_some() && self.polled_at >= DETAIL_DELAY
    }

    fn report_bound(&mut self, moves: &RootMoves, score: Score, bound: Bound) {
        if moves.multi_pv == 1 && !score.is_decisive() && self.wants_detail() {
            let line = moves[0].shown(self.line(score, bound, vec![moves[0].mv]));
            self.report(|| vec![line]);
        }
    }

    fn report(&mut self, lines: impl FnOnce() -> Vec<Line>) {
        if self.listener.is_some() {
            self.tell_nodes();
            self.tell(Event::Progress(self.job.progress(lines())));
        }
    }

    fn tell(&mut self, event: Event) {
        if let Some(listener) = &mut self.listener {
            listener(event);
        }
    }
}
