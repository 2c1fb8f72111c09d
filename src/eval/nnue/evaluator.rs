//! A stack of accumulators that follows the search, and is brought up to date only when asked.

use std::sync::Arc;

use arrayvec::ArrayVec;
use shakmaty::{Board, ByColor, Chess, Color, Move, Position, Role, Square};

use super::feature::{Change, Feature, Perspective};
use super::kernel::{Block, Kernel};
use super::motif::MAX_MOTIFS;
use super::network::Network;
use super::pawn_pair::{MAX_PAIRS, Pawns};
use crate::chess::AttackMaps;
use crate::eval::MAX_PLY;

/// Some of the inputs that an accumulator holds: pieces, and pairs of pawns.
type Inputs = ArrayVec<usize, { Square::ALL.len() + MAX_PAIRS }>;

/// One position on the way from the root.
#[derive(Clone, Default)]
struct Frame {
    /// What led here from the frame below.
    change: Change,
    /// Known once the position is prepared, or a move is played in it.
    pawns: Pawns,
    /// Whether each side's accumulator is up to date.
    ready: ByColor<bool>,
}

/// Evaluates the positions along a line of play.
pub struct Evaluator {
    network: Arc<Network>,
    kernel: Kernel,
    frames: Vec<Frame>,
    /// For each frame, White's accumulator and then Black's.
    accumulators: Vec<Block>,
    top: usize,
}

impl Evaluator {
    /// An evaluator that uses the best kernel for this machine.
    pub fn new(network: Arc<Network>) -> Self {
        Self::with_kernel(network, Kernel::chosen())
    }

    pub(super) fn with_kernel(network: Arc<Network>, kernel: Kernel) -> Self {
        let mut evaluator =
            Self { network, kernel, frames: Vec::new(), accumulators: Vec::new(), top: 0 };
        evaluator.grow();
        evaluator
    }

    /// Starts a new line at `position`.
    pub fn reset(&mut self, position: &Chess) {
        self.top = 0;
        self.frames[0] = Frame::default();
        self.prepare(position);
    }

    /// Notes that `mv` is played in `before`. A null move changes no input, and needs no call.
    #[inline]
    pub fn push(&mut self, before: &Chess, mv: Move) {
        self.frames[self.top].pawns = Pawns::of(before.board());
        self.top += 1;
        if self.top == self.frames.len() {
            self.grow();
        }
        self.frames[self.top] =
            Frame { change: Change::new(before.turn(), mv), ..Frame::default() };
    }

    /// Takes back the last move pushed.
    #[inline]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// Does much of the work of evaluating `position`, or any position after it.
    #[inline]
    pub fn prepare(&mut self, position: &Chess) {
        self.frames[self.top].pawns = Pawns::of(position.board());
        for side in Color::ALL {
            self.catch_up(side, position.board());
        }
    }

    /// The worth of `position`, which the pushed moves lead to, for its side to move.
    pub fn evaluate(&mut self, position: &Chess, attack_maps: &AttackMaps) -> i32 {
        let (board, mover) = (position.board(), position.turn());
        self.prepare(position);
        let len = self.network.row_len();
        let accumulator = |side| &self.accumulators[self.offset(self.top, side)..][..len];
        let sides = [accumulator(mover), accumulator(!mover)];
        let perspectives = [perspective_of(mover, board), perspective_of(!mover, board)];
        let mut motifs = ArrayVec::<_, MAX_MOTIFS>::new();
        Feature::of_motifs(board, attack_maps, |motif| motifs.push(motif));
        let network = &*self.network;
        let rows = motifs.iter().map(move |&motif| {
            perspectives.map(|perspective| network.hidden_row(perspective.input(motif)))
        });
        network.output(self.kernel, sides, rows, board.occupied().count())
    }

    /// Starts a new line at `position`, and gives its worth.
    pub fn evaluate_afresh(&mut self, position: &Chess) -> i32 {
        self.reset(position);
        self.evaluate(position, &AttackMaps::new(position.board()))
    }

    /// Makes room for a whole search; only a longer line than that calls it a second time.
    #[cold]
    fn grow(&mut self) {
        let frames = self.frames.len() + 2 * MAX_PLY;
        self.frames.resize(frames, Frame::default());
        self.accumulators.resize(self.offset(frames, Color::White), Block::ZERO);
    }

    fn offset(&self, frame: usize, side: Color) -> usize {
        (2 * frame + side.fold_wb(0, 1)) * self.network.row_len()
    }

    /// Brings the top accumulator of `side` up to date, from the nearest one that is.
    #[inline]
    fn catch_up(&mut self, side: Color, board: &Board) {
        let mut base = self.top;
        while !self.frames[base].ready[side] {
            if base == 0 || self.frames[base].change.mirrored == Some(side) {
                return self.refresh(side, board);
            }
            base -= 1;
        }
        let perspective = perspective_of(side, board);
        for frame in base + 1..self.top + 1 {
            self.update(frame, side, perspective);
        }
    }

    /// Computes an accumulator from the one below it.
    #[inline]
    fn update(&mut self, frame: usize, side: Color, perspective: Perspective) {
        let (offset, len) = (self.offset(frame, side), self.network.row_len());
        let (below, above) = self.accumulators.split_at_mut(offset);
        let (target, base) = (&mut above[..len], &below[offset - 2 * len..][..len]);
        let (network, before) = (&*self.network, self.frames[frame - 1].pawns);
        let Frame { change, pawns, ready } = &mut self.frames[frame];
        let row = |&feature: &Feature| network.hidden_row(perspective.input(feature));
        match (change.added.as_slice(), change.removed.as_slice()) {
            ([to], [from]) if *pawns == before => {
                self.kernel.accumulate(target, base, [row(to)], [row(from)]);
            }
            ([to], [from, victim]) if *pawns == before => {
                self.kernel.accumulate(target, base, [row(to)], [row(from), row(victim)]);
            }
            (added, removed) => {
                let (mut on, mut off) = (Inputs::new(), Inputs::new());
                on.extend(added.iter().map(|&piece| perspective.input(piece)));
                off.extend(removed.iter().map(|&piece| perspective.input(piece)));
                pawns.pairs_not_in(before, |pair| on.push(pair.input(perspective)));
                before.pairs_not_in(*pawns, |pair| off.push(pair.input(perspective)));
                let [on, off] = [&on, &off].map(|inputs| network.hidden_rows(inputs));
                self.kernel.accumulate(target, base, on, off);
            }
        }
        ready[side] = true;
    }

    /// Computes the top accumulator of `side` from the board alone.
    fn refresh(&mut self, side: Color, board: &Board) {
        let (offset, network) = (self.offset(self.top, side), &*self.network);
        let perspective = perspective_of(side, board);
        let mut on = Inputs::new();
        for piece in Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color))) {
            for square in board.by_piece(piece) {
                on.push(perspective.input(Feature::new(piece, square)));
            }
        }
        Pawns::of(board).pairs_not_in(Pawns::default(), |pair| on.push(pair.input(perspective)));
        let target = &mut self.accumulators[offset..][..network.row_len()];
        self.kernel.accumulate(target, network.hidden_biases(), network.hidden_rows(&on), []);
        self.frames[self.top].ready[side] = true;
    }
}

fn perspective_of(side: Color, board: &Board) -> Perspective {
    Perspective::new(side, board.king_of(side).expect("a legal position has both kings"))
}
