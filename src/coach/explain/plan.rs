//! What one side achieves along a line, and by which idea.

use shakmaty::{Bitboard, Chess, Color, Move, Position, Role, attacks};

use super::idea::Idea;
use super::sequence::Sequence;
use super::tally::{PAWN_HORIZON, PIECE_HORIZON, Tally};
use super::{pressure, tactic};
use crate::chess::notation::{role_name, san};
use crate::chess::tactics::{self, SERIOUS_LOSS};
use crate::coach::analyst::Assessment;
use crate::coach::remark::ends;
use crate::eval::Score;

/// The plies in which a pawn that can't be stopped has to queen.
const PROMOTION_HORIZON: usize = 16;

/// The plies in which a threat has to be carried out, and one that wins only a pawn.
const THREAT_PLIES: usize = 8;
const PAWN_THREAT_PLIES: usize = 3;

/// A mate, a gain of material, or some other thing that can be counted.
#[derive(Clone, Debug)]
pub struct Plan {
    pub idea: Idea,
    /// Who carries it out.
    pub side: Color,
    /// What follows "to", as in "win a rook with a fork of ...".
    pub aim: String,
    /// What follows "left", where the plan is only to take what was left lying.
    pub left: Option<String>,
    /// Its first move, where the aim does not show what that is.
    pub opening: Option<String>,
    /// The material that it wins, in pawns.
    pub points: i32,
    pub squares: Bitboard,
    /// The play up to the point where it is achieved.
    pub line: Vec<Move>,
}

impl Plan {
    /// The mate or the material that the side to move gets by the best play.
    pub fn of(position: &Chess, best: &Assessment) -> Option<Self> {
        let line = Sequence::new(position, &best.line, 0);
        Self::mate(&line, best.score).or_else(|| Self::material(&line, 0))
    }

    /// The same in a position after a pass, where only what is near at hand counts as a threat.
    pub fn threat(passed: &Chess, best: &Assessment) -> Option<Self> {
        let line = Sequence::new(passed, &best.line, 0);
        let is_near = |plan: &Self| match plan.idea {
            Idea::Material if plan.is_minor() => plan.line.len() <= PAWN_THREAT_PLIES,
            _ => (1..=THREAT_PLIES).contains(&plan.line.len()),
        };
        let mate = Self::mate(&line, best.score);
        let material = || Self::material(&line, 0).filter(is_near);
        mate.clone().filter(is_near).or_else(material).or(mate.filter(|it| !it.line.is_empty()))
    }

    /// Whether all that it wins is a pawn or so.
    pub fn is_minor(&self) -> bool {
        self.idea != Idea::Mate && self.points < SERIOUS_LOSS
    }

    /// The aim, with the first move if a reader needs that to follow it.
    pub(super) fn spelled_out(&self) -> String {
        let opening = self.opening.as_ref().map(|mv| format!(", starting with {mv}"));
        format!("{}{}", self.aim, opening.unwrap_or_default())
    }

    /// What to look for, with no piece and no square named.
    pub fn clue(&self) -> String {
        let is_prepared = self.idea.is_tactic() && self.opening.is_some();
        format!("{}{}", self.idea.clue(), if is_prepared { " It needs setting up." } else { "" })
    }

    fn new(idea: Idea, aim: String, line: &Sequence, end: usize) -> Self {
        let (side, line) = (line.attacker(), line.moves[..end].to_vec());
        Self {
            idea,
            side,
            aim,
            left: None,
            opening: None,
            points: 0,
            squares: Bitboard::EMPTY,
            line,
        }
    }

    /// The mate that the attacker's `score` promises.
    pub(super) fn mate(line: &Sequence, score: Score) -> Option<Self> {
        let moves = score.mate_moves().filter(|&moves| moves > 0)?;
        let end = (line.first + score.mate_plies()?).min(line.moves.len());
        let last = &line.positions[end];
        let squares = last.board().by_piece(Role::King.of(!line.attacker())) | last.checkers();
        let aim = format!("mate in {moves}{}", mate_pattern(last));
        Some(Self { squares, ..Self::new(Idea::Mate, aim, line, end) })
    }

    /// The material that the attacker wins, counted from position `start`.
    pub(super) fn material(line: &Sequence, start: usize) -> Option<Self> {
        Self::material_within(line, start, PAWN_HORIZON)
    }

    /// The same, though it be a pawn that falls only far down the line.
    pub(super) fn distant_material(line: &Sequence) -> Option<Self> {
        Self::material_within(line, 0, PIECE_HORIZON)
    }

    fn material_within(line: &Sequence, start: usize, pawn_horizon: usize) -> Option<Self> {
        let Some(tally) = Tally::winnings(line, start, pawn_horizon) else {
            return Self::promotion(line, start);
        };
        let promotion = || {
            Self::promotion(line, start)
                .filter(|it| !tally.is_serious() || it.line.len() <= tally.end)
        };
        let plan = (Self::capture(line, start, &tally).filter(|_| tally.is_serious()))
            .or_else(promotion)
            .or_else(|| Self::tactic(line, &tally))
            .or_else(|| Self::plain(line, &tally))?;
        Some(Self { points: tally.points().max(plan.points), ..plan })
    }

    fn tactic(line: &Sequence, tally: &Tally) -> Option<Self> {
        let tactic = tactic::find(line, tally.end)?;
        let aim = format!("win {tally} {}", tactic.means);
        let opening = (tactic.ply > line.first).then(|| first_move(line));
        Some(Self {
            opening,
            squares: tactic.squares,
            ..Self::new(tactic.idea, aim, line, tally.end)
        })
    }

    /// What the attacker achieves short of winning anything, the weightiest first.
    pub(super) fn pressures(line: &Sequence, score: Score) -> Vec<Self> {
        let plan = |it: pressure::Pressure| Self {
            squares: it.squares,
            ..Self::new(it.idea, it.aim, line, it.end)
        };
        pressure::find(line, score).into_iter().map(plan).collect()
    }

    /// The first move takes a piece, and that exchange alone is worth it.
    fn capture(line: &Sequence, start: usize, tally: &Tally) -> Option<Self> {
        let (ply, mv) = (line.first, line.moves[line.first]);
        let role = mv.capture().filter(|&role| role != Role::Pawn)?;
        let paid = -Tally::between(line, start, ply).points();
        if tactics::gain(&line.positions[ply], mv) - paid < SERIOUS_LOSS
            || tactic::pinned_guard(line, ply).is_some()
        {
            return None;
        }
        let (victim, board) = (line.name(ply, mv.to()), line.board(ply + 1));
        let taker = role_name(mv.role());
        let (idea, aim, left) =
            if board.attacks_to(mv.to(), !line.attacker(), board.occupied()).is_empty() {
                (Idea::HangingPiece, format!("take {victim}"), format!("{victim} hanging"))
            } else if tactics::value(mv.role()) < tactics::value(role) {
                let left = format!("{victim} where a mere {taker} can take it");
                (Idea::WinningTrade, format!("take {victim} with a mere {taker}"), left)
            } else {
                let aim = format!("win {victim}, which has too few defenders");
                (Idea::WinningTrade, aim, format!("{victim} with too few defenders"))
            };
        Some(Self { left: Some(left), squares: ends(mv), ..Self::new(idea, aim, line, tally.end) })
    }

    /// A pawn becomes a queen, which stays one or costs a rook to take.
    fn promotion(line: &Sequence, start: usize) -> Option<Self> {
        let mut plies = line.own_plies(line.first + PROMOTION_HORIZON);
        let ply = plies.find(|&ply| line.moves[ply].promotion() == Some(Role::Queen))?;
        let points = Tally::between(line, start, (ply + 4).min(line.moves.len())).points();
        let rook_for_pawn = tactics::value(Role::Rook) - tactics::value(Role::Pawn);
        let is_safe = tactics::gain(&line.positions[ply], line.moves[ply]) >= rook_for_pawn;
        let pushes = line.own_plies(ply + 1).collect::<Vec<_>>().into_iter().rev();
        let pawn = pushes.map(|ply| line.moves[ply]).fold(line.moves[ply].to(), |square, mv| {
            mv.from().filter(|_| mv.to() == square).unwrap_or(square)
        });
        let aim = format!("make a queen of the pawn on {pawn}");
        let squares = Bitboard::from(pawn) | line.moves[ply].to();
        (is_safe && points >= tactics::value(Role::Rook)).then(|| Self {
            points,
            squares,
            ..Self::new(Idea::Promotion, aim, line, ply + 1)
        })
    }

    /// No idea fits, but the line still wins something.
    fn plain(line: &Sequence, tally: &Tally) -> Option<Self> {
        // What the defender gives up by choice is no gain that the attacker could have aimed at.
        // But a piece that has to go after a mistake is still the price of that mistake.
        let is_offered = line.own_plies(tally.end).any(|ply| line.offered(ply) >= tally.points());
        if is_offered && (line.first == 0 || !tally.is_serious()) {
            return None;
        }
        let captures =
            line.own_plies(tally.end).map(|ply| line.moves[ply]).filter(|mv| mv.is_capture());
        let (mv, squares) =
            (line.moves[line.first], captures.map(tactics::victim_square).collect());
        let takes_pawn = tally.end == line.first + 1 && mv.capture() == Some(Role::Pawn);
        let (aim, opening) = match takes_pawn && tally.points() == 1 {
            true => (format!("win {}", line.name(line.first, tactics::victim_square(mv))), None),
            false => (format!("win {tally}"), Some(first_move(line))),
        };
        Some(Self { opening, squares, ..Self::new(Idea::Material, aim, line, tally.end) })
    }
}

fn first_move(line: &Sequence) -> String {
    san(&line.positions[line.first], line.moves[line.first])
}

/// The name of a mate that every pupil learns, as words to follow "mate in 2".
fn mate_pattern(position: &Chess) -> &'static str {
    let (board, loser) = (position.board(), position.turn());
    let Some(king) = board.king_of(loser).filter(|_| position.is_checkmate()) else { return "" };
    let (around, home) = (attacks::king_attacks(king), Bitboard::from(loser.backrank()));
    if home.contains(king)
        && (position.checkers() & home).any()
        && (around & !home).is_subset(position.us())
    {
        " on the back rank"
    } else if around.is_subset(position.us()) && (position.checkers() & board.knights()).any() {
        " by smothering the king"
    } else {
        ""
    }
}
