//! What a line achieves that can be counted, when no material changes hands.

use shakmaty::{Bitboard, Board, Color, File, Position, Rank, Role, Square, attacks};

use super::idea::Idea;
use super::sequence::Sequence;
use super::tactic::Pin;
use crate::chess::notation::join;
use crate::chess::tactics::{self, SERIOUS_LOSS};
use crate::eval::Score;

/// The plies, from the attacker's first, in which it has to show.
const HORIZON: usize = 7;

/// Something that a line's attacker achieves.
pub struct Pressure {
    pub idea: Idea,
    /// What follows "to".
    pub aim: String,
    pub squares: Bitboard,
    /// The position in which it shows.
    pub end: usize,
}

/// All that a line achieves, the weightiest first. `score` is the attacker's.
pub fn find(line: &Sequence, score: Score) -> Vec<Pressure> {
    let tests = [
        passed_pawn,
        open_king,
        no_castling,
        mate_threat,
        king_hunt,
        double_attack,
        pin_threat,
        open_file,
        seventh_rank,
        queen_trade,
        tempo,
        doubled_pawns,
        castling,
    ];
    if line.moves.len() <= line.first {
        return Vec::new();
    }
    let perpetual = perpetual_check(line).filter(|_| score.0.abs() <= 1);
    perpetual.into_iter().chain(tests.into_iter().filter_map(|test| test(line))).collect()
}

fn pressure(idea: Idea, aim: impl Into<String>, on: impl Into<Bitboard>, end: usize) -> Pressure {
    Pressure { idea, aim: aim.into(), squares: on.into(), end }
}

/// The first position from which something holds, up to the horizon.
fn from_when(line: &Sequence, holds: impl Fn(usize) -> bool) -> Option<usize> {
    let last = (line.first + HORIZON).min(line.moves.len());
    (line.first + 1..=last).rev().take_while(|&ply| holds(ply)).last()
}

fn enemy_king(line: &Sequence, ply: usize) -> Bitboard {
    line.board(ply).by_piece(Role::King.of(!line.attacker()))
}

/// Without a queen there is seldom an attack on the king to fear.
fn has_queen(line: &Sequence, ply: usize) -> bool {
    line.board(ply).by_piece(Role::Queen.of(line.attacker())).any()
}

fn perpetual_check(line: &Sequence) -> Option<Pressure> {
    let checks = line.own_plies(line.first + HORIZON).take_while(|&ply| line.gives_check(ply));
    let last = checks.last().filter(|&ply| ply >= line.first + 4)?;
    Some(pressure(
        Idea::PerpetualCheck,
        "draw by checking again and again",
        enemy_king(line, 0),
        last + 1,
    ))
}

fn passed_pawn(line: &Sequence) -> Option<Pressure> {
    let side = line.attacker();
    let rank = |square: Square| side.relative_rank(square.rank());
    let foremost = |ply| passed_pawns(line.board(ply), side).max_by_key(|&square| rank(square));
    let needed = foremost(0).map_or(Rank::Fourth, rank).max(Rank::Fourth);
    let end = from_when(line, |ply| foremost(ply).is_some_and(|square| rank(square) > needed))?;
    let square = foremost(end)?;
    Some(pressure(Idea::PassedPawn, format!("get a passed pawn to {square}"), square, end))
}

/// The pawns that no enemy pawn can block or take.
pub fn passed_pawns(board: &Board, side: Color) -> impl Iterator<Item = Square> {
    board.by_piece(Role::Pawn.of(side)).into_iter().filter(move |pawn| {
        board.by_piece(Role::Pawn.of(!side)).into_iter().all(|enemy| {
            enemy.file().distance(pawn.file()) > 1
                || side.relative_rank(enemy.rank()) <= side.relative_rank(pawn.rank())
        })
    })
}

/// The pawns on the two ranks in front of a king, on its file and those beside it.
pub fn shelter(board: &Board, side: Color) -> Bitboard {
    let Some(king) = board.king_of(side) else { return Bitboard::EMPTY };
    let beside = attacks::king_attacks(king).with(king) & king.rank();
    let ahead = side.fold_wb(8, -8);
    (beside.shift(ahead) | beside.shift(2 * ahead)) & board.by_piece(Role::Pawn.of(side))
}

fn open_king(line: &Sequence) -> Option<Pressure> {
    // A king in the centre is meant to have its pawns go forward, all but the one on the f-file.
    let is_on_wing = !enemy_king(line, 0).intersects(Bitboard::from(File::D) | File::E);
    let cover = if is_on_wing { Bitboard::FULL } else { File::F.into() };
    let pawns = |ply| shelter(line.board(ply), !line.attacker()) & cover;
    // A king that walks away from its pawns has not been stripped of them.
    let is_torn = |ply| !pawns(0).is_subset(line.board(ply).by_color(!line.attacker()));
    let is_thin = |ply| pawns(ply).count() < pawns(0).count().min(3);
    let is_open = |ply| has_queen(line, ply) && is_torn(ply) && is_thin(ply);
    let end = from_when(line, is_open)?;
    let squares = enemy_king(line, 0) | (pawns(0) & !pawns(end));
    (line.own_plies(end).last().is_some_and(|ply| line.is_forcing(ply)))
        .then(|| pressure(Idea::OpenKing, "strip the king of its pawn cover", squares, end))
}

fn no_castling(line: &Sequence) -> Option<Pressure> {
    let may_castle = |ply: usize| line.positions[ply].castles().has_color(!line.attacker());
    let end = from_when(line, |ply| has_queen(line, ply) && !may_castle(ply))?;
    (may_castle(end - 1) && !line.moves[end - 1].is_castle()).then(|| {
        pressure(Idea::NoCastling, "keep the king from castling", enemy_king(line, 0), end)
    })
}

fn mate_threat(line: &Sequence) -> Option<Pressure> {
    let end = line.first + 1;
    let square = tactics::threatened_mate(&line.positions[end])?.to();
    let aim = format!("attack the king, with a threat of mate on {square}");
    Some(pressure(Idea::MateThreat, aim, enemy_king(line, end) | square, end))
}

fn king_hunt(line: &Sequence) -> Option<Pressure> {
    let mut checks = line.own_plies(line.first + HORIZON).filter(|&ply| line.gives_check(ply));
    let end = checks.nth(1)? + 1;
    has_queen(line, end)
        .then(|| pressure(Idea::KingHunt, "attack the king with checks", enemy_king(line, 0), end))
}

fn double_attack(line: &Sequence) -> Option<Pressure> {
    let (mv, end) = (line.moves[line.first], line.first + 1);
    let threats = tactics::threats(&line.positions[line.first], mv);
    let targets = Bitboard::from_iter(threats.iter().map(|attack| attack.square));
    let names = Vec::from_iter(targets.into_iter().map(|square| line.name(end, square)));
    let aim = format!("attack {} at once", join(&names, "and"));
    (targets.more_than_one() && line.stays(line.first))
        .then(|| pressure(Idea::DoubleAttack, aim, targets | mv.to(), end))
}

fn pin_threat(line: &Sequence) -> Option<Pressure> {
    let (to, end) = (line.moves[line.first].to(), line.first + 1);
    let board = line.board(end);
    let targets = board.attacks_from(to) & board.by_color(!line.attacker()) & !board.pawns();
    let (square, pin) = targets.into_iter().find_map(|it| Some((it, Pin::on(board, it)?)))?;
    let aim = match pin.by == to {
        true => format!("pin {}", pin.words(line, end)),
        false => format!("attack {}, which is pinned", line.name(end, square)),
    };
    line.stays(line.first).then(|| pressure(Idea::PinThreat, aim, pin.squares() | to, end))
}

/// The first of the attacker's next two moves that puts a rook on one of `squares` to stay.
fn rook_lands(line: &Sequence, squares: impl Fn(usize) -> Bitboard) -> Option<(Square, usize)> {
    let is_new =
        |ply| (line.board(ply).by_piece(Role::Rook.of(line.attacker())) & squares(ply)).is_empty();
    let ply = line.own_plies(line.first + 3).find(|&ply| {
        let mv = line.moves[ply];
        mv.role() == Role::Rook && squares(ply).contains(mv.to()) && is_new(ply) && line.stays(ply)
    })?;
    Some((line.moves[ply].to(), ply + 1))
}

fn open_file(line: &Sequence) -> Option<Pressure> {
    let by_the_king = |ply: usize| {
        let files = enemy_king(line, ply).into_iter().flat_map(attacks::king_attacks);
        let files = files.map(|square| Bitboard::from(square.file()));
        files.filter(|&file| !file.intersects(line.board(ply).pawns())).flatten().collect()
    };
    let (square, end) = rook_lands(line, by_the_king).filter(|&(_, end)| has_queen(line, end))?;
    let aim = format!("bring a rook to the open {}-file, near the king", square.file());
    Some(pressure(Idea::OpenFile, aim, enemy_king(line, end) | square, end))
}

fn seventh_rank(line: &Sequence) -> Option<Pressure> {
    let rank = Bitboard::from(line.attacker().relative_rank(Rank::Seventh));
    let (square, end) = rook_lands(line, |_| rank)?;
    let pawns = line.board(end).by_piece(Role::Pawn.of(!line.attacker())) & rank;
    let aim = format!("get a rook in among the pawns, on {square}");
    pawns.any().then(|| pressure(Idea::SeventhRank, aim, pawns | square, end))
}

fn queen_trade(line: &Sequence) -> Option<Pressure> {
    let end = from_when(line, |ply| line.board(ply).queens().is_empty())?;
    let is_ahead = tactics::lead(line.board(end), line.attacker()) >= SERIOUS_LOSS;
    let queens = line.board(0).queens();
    (is_ahead && queens.more_than_one() && end <= line.first + 4)
        .then(|| pressure(Idea::QueenTrade, "trade queens while ahead in material", queens, end))
}

fn tempo(line: &Sequence) -> Option<Pressure> {
    let (mv, flight) = (line.moves[line.first], line.moves.get(line.first + 1)?);
    let chased = flight.from().filter(|_| !flight.is_capture() && flight.role() != Role::King)?;
    let threats = tactics::threats(&line.positions[line.first], mv);
    let aim = format!("gain time by attacking {}", line.name(line.first + 1, chased));
    (!mv.is_capture() && threats.iter().any(|attack| attack.square == chased))
        .then(|| pressure(Idea::Tempo, aim, Bitboard::from(chased) | mv.to(), line.first + 2))
}

fn doubled_pawns(line: &Sequence) -> Option<Pressure> {
    let on = |ply, file| line.board(ply).by_piece(Role::Pawn.of(!line.attacker())) & file;
    File::ALL.into_iter().filter(|&file| !on(0, file).more_than_one()).find_map(|file| {
        let end = from_when(line, |ply| on(ply, file).more_than_one())?;
        let aim = format!("double the pawns on the {file}-file");
        (end <= line.first + 2).then(|| pressure(Idea::DoubledPawns, aim, on(end, file), end))
    })
}

/// Only as a chance for the side to move: nobody is to blame that the opponent castles.
fn castling(line: &Sequence) -> Option<Pressure> {
    let king = line.moves[0].from().filter(|_| line.first == 0 && line.moves[0].is_castle())?;
    Some(pressure(Idea::Castling, "bring the king to safety by castling", king, 1))
}
