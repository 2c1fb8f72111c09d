//! What a person notices about a move at a glance. `layout` describes each feature.

use shakmaty::{Bitboard, Chess, Color, Move, Position, Role, Square, attacks};

use super::context::Context;
use super::layout::{balance, row, trend};
use super::network::MoveInputs;
use super::survey::{Survey, front_span, is_passed, shields};
use crate::chess::KeyedPosition;
use crate::chess::tactics::value;

/// Room for the features of nearly any move.
const USUAL_FEATURES: usize = 48;

/// All that is noticed about a legal move.
pub fn notice(context: &Context, mv: Move) -> MoveInputs {
    let next = context.game.position().after(mv);
    let candidate = Candidate::new(context, mv, &next);
    let mut rows = Vec::with_capacity(USUAL_FEATURES);
    candidate.path(&mut rows);
    candidate.history(&mut rows);
    candidate.special_rules(&mut rows);
    candidate.activity(&mut rows);
    candidate.pawn_structure(&mut rows);
    candidate.pawn_races(&mut rows);
    candidate.exchange(&mut rows);
    candidate.risk(&mut rows);
    candidate.defence(&mut rows);
    candidate.threats(&mut rows);
    candidate.lines(&mut rows);
    candidate.kings(&mut rows);
    let [from, to] = [candidate.from, candidate.to].map(|square| context.own(square));
    let squares = [row!(PlanFit, false, mv.role(), from), row!(PlanFit, true, mv.role(), to)];
    MoveInputs { features: rows, squares }
}

/// A move, with the board before and after it.
struct Candidate<'a> {
    context: &'a Context<'a>,
    mv: Move,
    side: Color,
    role: Role,
    from: Square,
    /// In castling, the king's square.
    to: Square,
    before: &'a Survey<'a>,
    after: Survey<'a>,
    next: &'a KeyedPosition,
    /// What the piece attacks or guards, before and after.
    old_reach: Bitboard,
    reach: Bitboard,
    /// What it wins, in pawns, once the exchange on its square is over.
    gain: i32,
}

impl<'a> Candidate<'a> {
    fn new(context: &'a Context, mv: Move, next: &'a KeyedPosition) -> Self {
        let (side, before, after) = (context.side, &context.survey, Survey::new(next.board()));
        let to = mv.castling_side().map_or(mv.to(), |wing| wing.king_to(side));
        let from = mv.from().unwrap_or(to);
        let (old_reach, reach) = (before.board.attacks_from(from), after.board.attacks_from(to));
        let (role, gain) = (mv.role(), taken(mv) - after.loss(to));
        Self { context, mv, side, role, from, to, before, after, next, old_reach, reach, gain }
    }

    fn is_safe(&self) -> bool {
        self.gain >= 0
    }

    fn pawns(&self, side: Color) -> Bitboard {
        self.after.board.by_piece(side.pawn())
    }

    /// The pieces that stand on some squares after the move.
    fn pieces(&self, squares: Bitboard) -> impl Iterator<Item = (Square, Role)> {
        squares.into_iter().filter_map(|square| Some((square, self.after.board.role_at(square)?)))
    }

    fn path(&self, rows: &mut Vec<usize>) {
        let Self { role, from, to, side, .. } = *self;
        let [own_from, own_to] = [from, to].map(|square| self.context.own(square));
        rows.push(row!(Leaves, role, own_from));
        rows.push(row!(Reaches, role, own_to));
        rows.push(row!(Travels, role, trend(own_to.rank() - own_from.rank()), from.distance(to)));
        if let Some(king) = self.before.board.king_of(!side) {
            let (files, ranks) = (to.file().distance(king.file()), to.rank().distance(king.rank()));
            rows.push(row!(ReachesEnemyKing, role, files, ranks));
            rows.push(row!(LeavesEnemyKing, role, from.distance(king)));
        }
        if let Some(king) = self.before.board.king_of(side).filter(|&king| king != from) {
            let [old, new] = [from, to].map(|square| square.distance(king).saturating_sub(1));
            rows.push(row!(OwnKingDistance, role, old, new));
        }
    }

    fn history(&self, rows: &mut Vec<usize>) {
        let Self { role, from, to, .. } = *self;
        if let Some(action) = self.context.their_last.map(Move::to) {
            rows.push(row!(ActionDistance, from.distance(action), to.distance(action)));
            if self.reach.contains(action) {
                rows.push(row!(AttacksLastMover, role, self.is_safe()));
            }
        }
        let Some(last) = self.context.our_last else { return };
        let left = last.from().unwrap_or(last.to());
        if last.to() == from {
            rows.push(row!(MovesAgain, role, last.is_capture(), left == to));
        } else if left == to || attacks::between(from, to).contains(left) {
            rows.push(row!(FollowsUp, role, left == to));
        }
    }

    fn special_rules(&self, rows: &mut Vec<usize>) {
        let may_castle = |position: &Chess| {
            position.castles().castling_rights() & Bitboard::from_rank(self.side.backrank())
        };
        if let Some(wing) = self.mv.castling_side() {
            rows.push(row!(Castles, wing.is_king_side()));
        } else if may_castle(self.next) != may_castle(self.context.game.position()) {
            rows.push(row!(GivesUpCastling, self.role));
        }
        rows.extend(self.mv.promotion().map(|role| row!(Promotes, role == Role::Queen)));
        if self.context.game.earlier_keys().contains(&self.next.key()) {
            rows.push(row!(Repeats, self.before.loose_of(self.side).any()));
        }
    }

    fn activity(&self, rows: &mut Vec<usize>) {
        let Self { role, from, to, side, .. } = *self;
        for owner in [side, !side] {
            let space = |survey: &Survey| survey.attacks[owner].once.count() as i32;
            rows.push(row!(Space, owner == side, balance(space(&self.after) - space(self.before))));
        }
        if role != Role::Pawn {
            rows.push(row!(MobilityBefore, role, self.before.mobility(from, side, role)));
            rows.push(row!(MobilityAfter, role, self.after.mobility(to, side, role)));
        }
    }

    fn pawn_structure(&self, rows: &mut Vec<usize>) {
        let Self { role, from, to, side, .. } = *self;
        let (ours, theirs) = (self.pawns(side).without(to), self.pawns(!side));
        let (old_file, file) = (Bitboard::from_file(from.file()), Bitboard::from_file(to.file()));
        rows.push(row!(LeavesFile, role, ours.intersects(old_file), theirs.intersects(old_file)));
        rows.push(row!(ReachesFile, role, ours.intersects(file), theirs.intersects(file)));
        let (around, ahead) = (attacks::king_attacks(to), front_span(to, side));
        if role == Role::Pawn {
            let is_passed = is_passed(self.after.board, to, side);
            let has_neighbour = ours.intersects(around & to.rank());
            let is_blocked = self.after.board.occupied().intersects(around & ahead & file);
            let rank = side.relative_rank(to.rank());
            rows.push(row!(PushesPawn, rank, is_passed, has_neighbour, is_blocked));
        } else {
            let drivers = theirs & ahead & !file;
            rows.push(row!(
                Outpost,
                role,
                drivers.intersects(attacks::knight_attacks(to)),
                drivers.any()
            ));
        }
    }

    fn pawn_races(&self, rows: &mut Vec<usize>) {
        let Self { role, from, to, side, .. } = *self;
        for owner in [side, !side] {
            let passed = self.context.passed_pawns[owner];
            let pawns =
                if passed.is_empty() && role == Role::King { self.pawns(owner) } else { passed };
            let nearest = |square: Square| {
                pawns.without(from).into_iter().map(|pawn| square.distance(pawn) as i32).min()
            };
            if let Some((old, new)) = nearest(from).zip(nearest(to)) {
                rows.push(row!(
                    NearsPawn,
                    role,
                    owner == side,
                    passed.any(),
                    trend(new - old),
                    new - 1
                ));
            }
        }
        for pawn in self.context.passed_pawns[!side] {
            let path = front_span(pawn, !side) & pawn.file();
            let ways = [pawn == to, path.contains(to), self.reach.intersects(path.with(pawn))];
            let rank = (!side).relative_rank(pawn.rank());
            rows.extend(ways.iter().position(|&does| does).map(|way| row!(StopsPawn, way, rank)));
        }
    }

    fn exchange(&self, rows: &mut Vec<usize>) {
        let Self { role, to, side, gain, .. } = *self;
        rows.push(row!(Exchange, role, balance(gain)));
        let net = taken(self.mv) - self.after.worst_loss(side);
        rows.push(row!(Outcome, balance(net), self.after.worst_loss(!side)));
        if let Some(victim) = self.mv.capture() {
            rows.push(row!(Captures, role, victim, trend(gain)));
            let answered = self.context.their_last.filter(|last| last.to() == to);
            rows.extend(answered.map(|last| row!(Answers, last.capture(), trend(gain))));
        }
    }

    /// The danger to the piece itself.
    fn risk(&self, rows: &mut Vec<usize>) {
        let Self { role, from, to, side, before, .. } = *self;
        let (old, new) = (before.attackers(from, !side), self.after.attackers(to, !side));
        let (old_first, first) = (before.cheapest(old), self.after.cheapest(new));
        let (old_guards, guards) = (before.attackers(from, side), self.after.attackers(to, side));
        let [old_role, new_role] = [old_first, first].map(|first| first.map(|(role, _)| role));
        rows.push(row!(LeavesAttack, role, old_role, old.more_than_one(), old_guards.count()));
        rows.push(row!(ReachesAttack, role, new_role, new.more_than_one(), guards.count()));
        if before.loose.contains(from) {
            let is_news = self.context.their_last.is_some_and(|last| old.contains(last.to()));
            rows.push(row!(Flees, role, before.loss(from), is_news));
        }
        if let Some((attacker, at)) = first.filter(|_| !self.is_safe()) {
            let is_backward = self.context.own(at).rank() < self.context.own(to).rank();
            rows.push(row!(HangsTo, attacker, at.distance(to), is_backward));
        }
    }

    /// The danger to the mover's other pieces.
    fn defence(&self, rows: &mut Vec<usize>) {
        let (before, after) = (self.before, &self.after);
        let others = self.next.them().without(self.to) & !after.board.kings();
        for (square, role) in self.pieces(others & after.loose) {
            rows.push(row!(LeavesLoose, role, after.loss(square), before.loose.contains(square)));
        }
        for (square, role) in self.pieces(others & before.loose & !after.loose) {
            rows.push(row!(Rescues, role, before.loss(square), self.reach.contains(square)));
        }
        let (attacked, guards) = (after.attacks[!self.side].once, &after.attacks[self.side]);
        // One guard more or less of a piece that is neither attacked nor otherwise bare goes unnoticed.
        let matters = attacked | !guards.once | (self.reach & !guards.twice);
        for (square, role) in self.pieces(others & matters & (self.reach ^ self.old_reach)) {
            rows.push(row!(Guards, self.reach.contains(square), role, attacked.contains(square)));
        }
    }

    fn threats(&self, rows: &mut Vec<usize>) {
        let (after, is_safe) = (&self.after, self.is_safe());
        for (square, target) in self.pieces(self.reach & self.next.us()) {
            let is_guarded = after.attacks[!self.side].once.contains(square);
            rows.push(row!(
                Attacks,
                self.role,
                target,
                is_guarded,
                self.old_reach.contains(square)
            ));
        }
        let threatened = after.loose_of(!self.side) & !self.before.loose;
        for (square, target) in self.pieces(threatened) {
            rows.push(row!(
                Threatens,
                target,
                after.loss(square),
                self.reach.contains(square),
                is_safe
            ));
        }
        rows.push(row!(Threats, threatened.count() + self.next.checkers().count(), is_safe));
        for side in Color::ALL.into_iter().filter(|&side| after.has_knight_fork(side)) {
            rows.push(row!(KnightFork, side == self.side));
        }
    }

    /// Pins, skewers and batteries.
    fn lines(&self, rows: &mut Vec<usize>) {
        let Self { role, from, to, side, .. } = *self;
        let (board, occupied) = (self.after.board, self.after.board.occupied());
        let beyond = attacks::attacks(to, role.of(side), occupied & !self.reach) & !self.reach;
        for (square, target) in self.pieces(beyond & self.next.us()) {
            for (between, screen) in self.pieces(attacks::between(to, square) & occupied) {
                rows.push(row!(LinesUp, target, screen, self.next.them().contains(between)));
            }
        }
        let is_shield = |survey: &Survey, square| {
            let dear = (survey.board.kings() | survey.board.queens()) & survey.board.by_color(side);
            dear.into_iter().any(|target| shields(survey.board, target, side).contains(square))
        };
        let (was, is) = (is_shield(self.before, from), is_shield(&self.after, to));
        if (was || is) && !board.kings().contains(to) {
            rows.push(row!(Shields, role, was, is));
        }
    }

    fn kings(&self, rows: &mut Vec<usize>) {
        let Self { role, side, .. } = *self;
        if self.next.is_check() {
            rows.push(row!(Checks, role, self.is_safe(), self.next.legal_moves().len()));
        }
        for owner in [side, !side] {
            let Some(king) = self.after.board.king_of(owner) else { continue };
            let danger = self.after.king_danger(king, owner);
            rows.push(row!(
                KingDanger,
                owner == side,
                danger.checkers,
                danger.contact,
                danger.flights
            ));
            let besieged = attacks::king_attacks(king) & self.reach;
            if owner != side && besieged.any() {
                let twice = besieged & self.after.attacks[side].twice;
                rows.push(row!(Besieges, role, besieged.count(), twice.count()));
            }
        }
    }
}

/// What a move captures and promotes to, in pawns.
fn taken(mv: Move) -> i32 {
    mv.capture().map_or(0, value) + mv.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}
