//! Finds the idea by which a line wins its material.
//!
//! A pattern on the board is not enough: the line has to cash it in. So each test starts from a
//! capture in the line, and asks how an earlier move of the attacker made it possible.

use shakmaty::{Bitboard, Board, Move, Position, Role, Square, attacks};

use super::idea::Idea;
use super::sequence::Sequence;
use crate::chess::notation::{join, role_name};
use crate::chess::tactics::{self, Attack, SERIOUS_LOSS};

/// The attacker's moves in which the blow has to come. At most one before it may be quiet.
const BLOW_MOVES: usize = 3;
/// The attacker's moves after the blow in which it has to pay.
const PAYOFF_MOVES: usize = 2;

/// A named tactic.
pub struct Tactic {
    pub idea: Idea,
    /// What follows "win a rook", as in "with a fork of ...".
    pub means: String,
    pub squares: Bitboard,
    /// The move that carries the idea.
    pub ply: usize,
}

/// The tactic that wins a piece in the plies before `end`.
pub fn find(line: &Sequence, end: usize) -> Option<Tactic> {
    let is_reached =
        |&ply: &usize| line.own_plies(ply).filter(|&it| !line.is_forcing(it)).count() <= 1;
    let mut blows = line.own_plies(end).take(BLOW_MOVES).take_while(is_reached);
    blows.find_map(|ply| {
        let payoffs = line.own_plies(end).filter(|&later| later > ply).take(PAYOFF_MOVES);
        let mut payoffs = payoffs.filter(|&later| wins_piece(line, later));
        let blow = |payoff| Blow { line, ply, payoff, victim: line.victim_at(payoff, ply + 1) };
        (discovered_capture(line, ply).or_else(|| pinned_guard(line, ply)))
            .or_else(|| payoffs.find_map(|payoff| blow(payoff).tactic()))
    })
}

fn takes_piece(mv: Move) -> bool {
    mv.capture().is_some_and(|role| role != Role::Pawn)
}

/// Whether move `ply` takes a piece, and is more than an even trade.
fn wins_piece(line: &Sequence, ply: usize) -> bool {
    let mv = line.moves[ply];
    takes_piece(mv) && (line.stays(ply) || tactics::gain(&line.positions[ply], mv) > 0)
}

/// A capture that can't be answered, because it uncovers a check.
fn discovered_capture(line: &Sequence, ply: usize) -> Option<Tactic> {
    let mv = line.moves[ply];
    let mut attacks = tactics::attacks(&line.positions[ply], mv).into_iter();
    let check = attacks.find(|it| it.discovered && it.target == Role::King)?;
    takes_piece(mv).then(|| discovery(line, ply, &check))
}

fn discovery(line: &Sequence, ply: usize, attack: &Attack) -> Tactic {
    let [from, target] = [attack.from, attack.square].map(|square| line.name(ply + 1, square));
    let means = match attack.target {
        Role::King => format!("with a discovered check from {from}"),
        _ => format!("with a discovered attack by {from} on {target}"),
    };
    let squares = Bitboard::from(attack.from) | attack.square | line.moves[ply].to();
    Tactic { idea: Idea::DiscoveredAttack, means, squares, ply }
}

/// A capture of a piece whose only guards are pinned to their king.
pub fn pinned_guard(line: &Sequence, ply: usize) -> Option<Tactic> {
    let pin = protecting_pin(line, ply).filter(|_| takes_piece(line.moves[ply]))?;
    Some(pin.tactic(line, ply))
}

/// The pin to the king that alone keeps the piece that makes move `ply` from being taken.
fn protecting_pin(line: &Sequence, ply: usize) -> Option<Pin> {
    let (square, next) = (line.moves[ply].to(), &line.positions[ply + 1]);
    let guards = next.board().attacks_to(square, next.turn(), next.board().occupied());
    let can_take = next.capture_moves().iter().any(|capture| capture.to() == square);
    let pin = guards.into_iter().find_map(|guard| Pin::on(next.board(), guard))?;
    (next.board().kings().contains(pin.behind) && !can_take).then_some(pin)
}

/// A piece that shields a dearer one.
pub struct Pin {
    pub by: Square,
    pinned: Square,
    behind: Square,
}

impl Pin {
    /// The strongest pin of the piece on `pinned`.
    pub fn on(board: &Board, pinned: Square) -> Option<Self> {
        let piece = board.piece_at(pinned).filter(|piece| piece.role != Role::King)?;
        let pins = board.attacks_to(pinned, !piece.color, board.occupied()).into_iter();
        let pins = pins.filter_map(|by| {
            let behind = piece_behind(board, by, pinned)?;
            let shielded = worth(board, behind);
            (shielded > worth(board, pinned) && shielded > worth(board, by)).then_some(Self {
                by,
                pinned,
                behind,
            })
        });
        pins.max_by_key(|pin| worth(board, pin.behind))
    }

    pub fn squares(&self) -> Bitboard {
        Bitboard::from(self.by) | self.pinned | self.behind
    }

    /// As in "the knight on f6 to the king", in position `ply`.
    pub fn words(&self, line: &Sequence, ply: usize) -> String {
        format!("{} to {}", line.name(ply, self.pinned), line.name(ply, self.behind))
    }

    /// The tactic of move `ply`, after which the pin stands.
    fn tactic(&self, line: &Sequence, ply: usize) -> Tactic {
        let means = format!("with a pin of {}", self.words(line, ply + 1));
        Tactic { idea: Idea::Pin, means, squares: self.squares(), ply }
    }
}

/// The piece of the same side that `by` would attack, if the one on `front` were gone.
fn piece_behind(board: &Board, by: Square, front: Square) -> Option<Square> {
    let through = attacks::attacks(by, board.piece_at(by)?, board.occupied().without(front));
    (through & !board.attacks_from(by) & board.by_color(board.color_at(front)?)).first()
}

/// A piece's value, with the king above all.
fn worth(board: &Board, square: Square) -> i32 {
    board
        .role_at(square)
        .map_or(0, |role| if role == Role::King { 100 } else { tactics::value(role) })
}

/// A move of the attacker, and a later capture that it may have brought about.
struct Blow<'a> {
    line: &'a Sequence,
    ply: usize,
    payoff: usize,
    /// Where the piece that is taken stands straight after the blow.
    victim: Square,
}

impl Blow<'_> {
    fn tactic(&self) -> Option<Tactic> {
        let tests = [
            Self::discovered_attack,
            Self::fork,
            Self::skewer,
            Self::pin,
            Self::pinned_taker,
            Self::trap,
            Self::removed_defender,
        ];
        tests.into_iter().find_map(|test| test(self))
    }

    fn mv(&self) -> Move {
        self.line.moves[self.ply]
    }

    fn reply(&self) -> Move {
        self.line.moves[self.ply + 1]
    }

    fn capture(&self) -> Move {
        self.line.moves[self.payoff]
    }

    fn board(&self) -> &Board {
        self.line.board(self.ply + 1)
    }

    fn name(&self, square: Square) -> String {
        self.line.name(self.ply + 1, square)
    }

    /// The attacks that the blow makes, and that have to be answered.
    fn threats(&self) -> Vec<Attack> {
        tactics::threats(&self.line.positions[self.ply], self.mv())
    }

    fn discovered_attack(&self) -> Option<Tactic> {
        let attacks = tactics::attacks(&self.line.positions[self.ply], self.mv());
        let collects = |attack: &&Attack| {
            let taker = self.capture().from();
            match attack.target {
                Role::King => taker == Some(self.mv().to()) || taker == Some(attack.from),
                _ => {
                    let behind = piece_behind(self.board(), attack.from, attack.square);
                    taker == Some(attack.from)
                        && [Some(attack.square), behind].contains(&Some(self.capture().to()))
                }
            }
        };
        let attack = attacks.iter().filter(|attack| attack.discovered).find(collects)?;
        Some(discovery(self.line, self.ply, attack))
    }

    fn fork(&self) -> Option<Tactic> {
        let (mv, mut targets) = (self.mv(), self.threats());
        targets.retain(|attack| !attack.discovered);
        let takes_target = self.capture().from() == Some(mv.to())
            && targets.iter().any(|attack| attack.square == self.victim);
        // The defender may give a dearer piece for the one that forks.
        let is_bought_off = self.payoff == self.ply + 2
            && self.capture().to() == mv.to()
            && !mv.is_promotion()
            && worth(self.board(), self.victim) > worth(self.board(), mv.to());
        if targets.len() < 2 || !(takes_target || is_bought_off) {
            return None;
        }
        let names: Vec<String> = targets.iter().map(|attack| self.name(attack.square)).collect();
        let piece = role_name(mv.promotion().unwrap_or(mv.role()));
        let fork = format!("a {piece} fork of {}", join(&names, "and"));
        let squares = Bitboard::from_iter(targets.iter().map(|it| it.square)) | mv.to();
        // Where the square looks guarded, the pin is what the defender did not see.
        Some(match protecting_pin(self.line, self.ply).map(|it| it.tactic(self.line, self.ply)) {
            Some(pin) => Tactic {
                means: format!("{}, which allows {fork}", pin.means),
                squares: pin.squares | squares,
                ..pin
            },
            None => {
                Tactic { idea: Idea::Fork, means: format!("with {fork}"), squares, ply: self.ply }
            }
        })
    }

    fn skewer(&self) -> Option<Tactic> {
        let (board, by, front) = (self.board(), self.mv().to(), self.reply().from()?);
        let behind = piece_behind(board, by, front)?;
        let is_skewer = board.attacks_from(by).contains(front)
            && self.capture().to() == behind
            && self.capture().from() == Some(by)
            && worth(board, front) > worth(board, behind);
        is_skewer.then(|| Tactic {
            idea: Idea::Skewer,
            means: format!("with a skewer of {} and {}", self.name(front), self.name(behind)),
            squares: Bitboard::from(by) | front | behind,
            ply: self.ply,
        })
    }

    /// The blow pins the victim, or attacks it while it is pinned.
    fn pin(&self) -> Option<Tactic> {
        let pin = Pin::on(self.board(), self.victim)?;
        let attacks = self.board().attacks_from(self.mv().to()).contains(self.victim);
        let stays_on_line = attacks::aligned(pin.by, pin.behind, self.capture().to());
        let is_trade = self.reply().to() == self.mv().to() && self.mv().is_capture();
        let is_check = self.line.gives_check(self.ply);
        (attacks && stays_on_line && !is_trade && !is_check)
            .then(|| pin.tactic(self.line, self.ply))
    }

    /// A pinned piece takes the bait, and so lets the one behind it be taken.
    fn pinned_taker(&self) -> Option<Tactic> {
        let (board, taker) = (self.board(), self.reply().from()?);
        let by = self.capture().from().filter(|&by| board.attacks_from(by).contains(taker))?;
        let is_pin = self.reply().to() == self.mv().to()
            && self.payoff == self.ply + 2
            && piece_behind(board, by, taker) == Some(self.capture().to())
            && worth(board, taker) < worth(board, self.victim);
        let pin = Pin { by, pinned: taker, behind: self.victim };
        is_pin.then(|| pin.tactic(self.line, self.ply))
    }

    fn trap(&self) -> Option<Tactic> {
        let position = &self.line.positions[self.ply + 1];
        let is_attacked = self.threats().iter().any(|attack| attack.square == self.victim);
        let mut flights = position.legal_moves();
        flights.retain(|mv| mv.from() == Some(self.victim));
        let is_trapped = is_attacked
            && !position.is_check()
            && self.reply().to() != self.mv().to()
            && Pin::on(self.board(), self.victim).is_none()
            && flights.iter().all(|&flight| tactics::gain(position, flight) <= -SERIOUS_LOSS);
        is_trapped.then(|| Tactic {
            idea: Idea::TrappedPiece,
            means: format!("by trapping {}", self.name(self.victim)),
            squares: Bitboard::from(self.victim) | self.mv().to(),
            ply: self.ply,
        })
    }

    /// The victim's only guard is taken, or has to answer the blow.
    fn removed_defender(&self) -> Option<Tactic> {
        let (line, board) = (self.line, self.line.board(self.ply));
        let guards =
            |board: &Board| board.attacks_to(self.victim, !line.attacker(), board.occupied());
        let guard = guards(board).single_square()?;
        let is_forced = self.reply().to() == self.mv().to() || line.gives_check(self.ply);
        let is_removed =
            guard == self.mv().to() || (is_forced && self.reply().from() == Some(guard));
        let falls = self.payoff == self.ply + 2
            && self.capture().to() == self.victim
            && self.capture().from() != Some(self.mv().to())
            && guards(line.board(self.payoff)).is_empty();
        let [defender, victim] = [guard, self.victim].map(|square| line.name(self.ply, square));
        let verb = if guard == self.mv().to() { "taking" } else { "drawing away" };
        (is_removed && falls).then(|| Tactic {
            idea: Idea::RemovedDefender,
            means: format!("by {verb} {defender}, which guards {victim}"),
            squares: Bitboard::from(guard) | self.victim,
            ply: self.ply,
        })
    }
}
