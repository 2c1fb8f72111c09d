//! A stack of accumulators that follows the search.

use std::sync::Arc;

use arrayvec::ArrayVec;
use shakmaty::{Board, ByColor, Chess, Color, Move, Position, Role, Square};

use super::feature::{Change, Feature, Perspective};
use super::kernel::{Block, Kernel};
use super::motif::MAX_MOTIFS;
use super::network::Network;
use super::pawn_pair::{MAX_PAIRS, PawnPair, Pawns};
use crate::chess::AttackMaps;
use crate::eval::MAX_PLY;
use crate::memory;

/// Some of the inputs that accumulators hold, pieces and pairs of pawns, as each side sees them.
type Inputs = ArrayVec<ByColor<u16>, { Square::ALL.len() + MAX_PAIRS }>;

/// Evaluates the positions along a line of play.
pub struct Evaluator {
    network: Arc<Network>,
    kernel: Kernel,
    /// For each ply, White's accumulator and then Black's.
    accumulators: Vec<Block>,
    /// For each ply, the pawns whose pairs the accumulators hold.
    pawns: Vec<Pawns>,
    ply: usize,
    /// The last move and its mover, until the accumulators have followed it.
    pending: Option<(Color, Move)>,
}

impl Evaluator {
    /// An evaluator that uses the best kernel for this machine.
    pub fn new(network: Arc<Network>) -> Self {
        Self::with_kernel(network, Kernel::chosen())
    }

    pub(super) fn with_kernel(network: Arc<Network>, kernel: Kernel) -> Self {
        let (accumulators, pawns) = (Vec::new(), Vec::new());
        let mut evaluator = Self { network, kernel, accumulators, pawns, ply: 0, pending: None };
        evaluator.grow();
        evaluator
    }

    /// Starts a new line at `position`.
    pub fn reset(&mut self, position: &Chess) {
        (self.ply, self.pending) = (0, None);
        self.pawns[0] = Pawns::of(position.board());
        self.refresh(&Color::ALL, position.board());
    }

    /// Notes that `mv` is played in `before`. A null move changes no input, and needs no call.
    #[inline]
    pub fn push(&mut self, before: &Chess, mv: Move) {
        self.prepare(before);
        self.ply += 1;
        if self.ply == self.pawns.len() {
            self.grow();
        }
        self.pending = Some((before.turn(), mv));
    }

    /// Takes back the last move pushed.
    #[inline]
    pub fn pop(&mut self) {
        (self.ply, self.pending) = (self.ply - 1, None);
    }

    /// Does much of the work of evaluating `position`, or any position after it.
    #[inline]
    pub fn prepare(&mut self, position: &Chess) {
        if let Some((mover, mv)) = self.pending.take() {
            self.follow(mover, mv, position.board());
        }
    }

    /// The worth of `position`, which the pushed moves lead to, for its side to move.
    pub fn evaluate(&mut self, position: &Chess, attack_maps: &AttackMaps) -> i32 {
        let (board, mover) = (position.board(), position.turn());
        self.prepare(position);
        let len = self.network.row_len();
        let accumulator = |side| &self.accumulators[self.offset(self.ply, side)..][..len];
        let sides = [accumulator(mover), accumulator(!mover)];
        let perspectives = [perspective_of(mover, board), perspective_of(!mover, board)];
        let mut motifs = ArrayVec::<_, MAX_MOTIFS>::new();
        Feature::of_motifs(board, attack_maps, |motif| {
            let rows = perspectives.map(|view| self.network.hidden_row(view.input(motif)));
            // The rows are seldom in the cache, and can load while the other motifs are found.
            rows.into_iter().for_each(|row| row.iter().for_each(memory::prefetch));
            motifs.push(rows);
        });
        self.network.output(self.kernel, sides, motifs.iter().copied(), board.occupied().count())
    }

    /// Starts a new line at `position`, and gives its worth.
    pub fn evaluate_afresh(&mut self, position: &Chess) -> i32 {
        self.reset(position);
        self.evaluate(position, &AttackMaps::new(position.board()))
    }

    /// Makes room for a whole search; only a longer line than that calls it a second time.
    #[cold]
    fn grow(&mut self) {
        let plies = self.pawns.len() + 2 * MAX_PLY;
        self.pawns.resize(plies, Pawns::default());
        self.accumulators.resize(self.offset(plies, Color::White), Block::ZERO);
    }

    fn offset(&self, ply: usize, side: Color) -> usize {
        (2 * ply + side.fold_wb(0, 1)) * self.network.row_len()
    }

    /// Computes the accumulators of `board` from those of the ply before, where `mover` played `mv`.
    #[inline(never)]
    fn follow(&mut self, mover: Color, mv: Move, board: &Board) {
        let (change, views) = (Change::new(mover, mv), Views::of(board));
        let (mut on, mut off) = (Inputs::new(), Inputs::new());
        change.added.iter().for_each(|&piece| on.push(views.piece(piece)));
        change.removed.iter().for_each(|&piece| off.push(views.piece(piece)));
        let (before, pawns) = (self.pawns[self.ply - 1], Pawns::of(board));
        self.pawns[self.ply] = pawns;
        if pawns != before {
            pawns.pairs_not_in(before, |pair| on.push(views.pair(pair)));
            before.pairs_not_in(pawns, |pair| off.push(views.pair(pair)));
        }
        self.update(!mover, &on, &off);
        if change.mirrors_mover {
            self.refresh(&[mover], board);
        } else {
            self.update(mover, &on, &off);
        }
    }

    /// Computes the accumulator of `side` from that of the ply before.
    #[inline(always)]
    fn update(&mut self, side: Color, on: &[ByColor<u16>], off: &[ByColor<u16>]) {
        let (offset, len) = (self.offset(self.ply, side), self.network.row_len());
        let (below, above) = self.accumulators.split_at_mut(offset);
        let (target, base) = (&mut above[..len], &below[offset - 2 * len..][..len]);
        let (network, kernel) = (&*self.network, self.kernel);
        let row = move |input: &ByColor<u16>| network.hidden_row(input[side].into());
        match (on, off) {
            ([to], [from]) => kernel.accumulate(target, base, [row(to)], [row(from)]),
            ([to], [from, victim]) => {
                kernel.accumulate(target, base, [row(to)], [row(from), row(victim)]);
            }
            _ => kernel.accumulate(target, base, on.iter().map(row), off.iter().map(row)),
        }
    }

    /// Computes the accumulators of `sides` from the board alone.
    #[inline(never)]
    fn refresh(&mut self, sides: &[Color], board: &Board) {
        let (mut on, views) = (Inputs::new(), Views::of(board));
        for piece in Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color))) {
            for square in board.by_piece(piece) {
                on.push(views.piece(Feature::new(piece, square)));
            }
        }
        Pawns::of(board).pairs_not_in(Pawns::default(), |pair| on.push(views.pair(pair)));
        for &side in sides {
            let (offset, network) = (self.offset(self.ply, side), &*self.network);
            let target = &mut self.accumulators[offset..][..network.row_len()];
            let rows = on.iter().map(|input| network.hidden_row(input[side].into()));
            self.kernel.accumulate(target, network.hidden_biases(), rows, []);
        }
    }
}

/// Both sides' perspectives of a board.
#[derive(Clone, Copy)]
struct Views(ByColor<Perspective>);

impl Views {
    #[inline(always)]
    fn of(board: &Board) -> Self {
        Self(ByColor::new_with(|side| perspective_of(side, board)))
    }

    #[inline(always)]
    fn piece(self, piece: Feature) -> ByColor<u16> {
        self.0.map(|perspective| perspective.input(piece) as u16)
    }

    #[inline(always)]
    fn pair(self, pair: PawnPair) -> ByColor<u16> {
        self.0.map(|perspective| pair.input(perspective) as u16)
    }
}

#[inline(always)]
fn perspective_of(side: Color, board: &Board) -> Perspective {
    Perspective::new(side, board.king_of(side).expect("a legal position has both kings"))
}
