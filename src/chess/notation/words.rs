//! Moves and pieces, written out for a reader.

use shakmaty::san::SanPlus;
use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

use crate::chess::after;

/// A move in algebraic notation, with its + or #.
pub fn san(position: &Chess, mv: Move) -> String {
    SanPlus::from_move(position.clone(), mv).to_string()
}

/// What stands before the next move: `3.` or `3...`.
pub fn move_number(position: &Chess) -> String {
    format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
}

/// A move with its number: `3. Bb5` or `3... a6`.
pub fn numbered(position: &Chess, mv: Move) -> String {
    format!("{} {}", move_number(position), san(position, mv))
}

/// Each move of a line, with the position that it is played from.
pub fn steps(start: &Chess, line: &[Move]) -> impl Iterator<Item = (Chess, Move)> {
    line.iter().scan(start.clone(), |position, &mv| {
        let next = after(position, mv);
        Some((std::mem::replace(position, next), mv))
    })
}

/// A line as in `12... Nf6 13. e5 Nd5`.
pub fn written(start: &Chess, line: &[Move]) -> String {
    let words = steps(start, line).enumerate().map(|(index, (position, mv))| {
        let has_number = index == 0 || position.turn() == Color::White;
        if has_number { numbered(&position, mv) } else { san(&position, mv) }
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Some legal moves in algebraic notation, in the order of the alphabet.
pub fn sorted_names(position: &Chess, moves: impl IntoIterator<Item = Move>) -> String {
    let mut names: Vec<String> = moves.into_iter().map(|mv| san(position, mv)).collect();
    names.sort();
    names.join(" ")
}

/// Where the moving piece lands. In castling, that is the king.
pub fn destination(mv: Move) -> Square {
    let to = mv.to();
    mv.castling_side().map_or(to, |side| Square::from_coords(side.king_to_file(), to.rank()))
}

/// A move for someone who cannot read notation yet: "knight from g1 to f3".
pub fn describe(mv: Move) -> String {
    let (Some(from), None) = (mv.from(), mv.castling_side()) else {
        let is_short = mv.castling_side().is_some_and(|side| side.is_king_side());
        return format!("castles {}", if is_short { "kingside" } else { "queenside" });
    };
    let (piece, to) = (role_name(mv.role()), mv.to());
    let step = match mv.capture() {
        _ if mv.is_en_passant() => format!("pawn from {from} to {to}, taking a pawn en passant"),
        Some(victim) => format!("{piece} from {from} takes the {} on {to}", role_name(victim)),
        None => format!("{piece} from {from} to {to}"),
    };
    match mv.promotion() {
        Some(role) => format!("{step}, and becomes a {}", role_name(role)),
        None => step,
    }
}

/// A kind of piece, in lower case.
pub fn role_name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// "White" or "Black".
pub fn color_name(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// What stands on a square: "knight on f3".
pub fn piece_on(board: &Board, square: Square) -> String {
    format!("{} on {square}", board.role_at(square).map_or("piece", role_name))
}

/// The rule for one kind of piece.
pub fn how_it_moves(role: Role) -> &'static str {
    match role {
        Role::Pawn => {
            "A pawn moves one square forward, or two at its first move, and captures one square \
             diagonally forward."
        }
        Role::Knight => "A knight moves in an L: two squares one way, then one to the side.",
        Role::Bishop => "A bishop moves only along diagonals.",
        Role::Rook => "A rook moves only straight up, down or sideways.",
        Role::Queen => "A queen moves in one straight line: up, down, sideways or diagonally.",
        Role::King => "A king moves one square in any direction.",
    }
}

/// A list as in a sentence: "a, b or c".
pub fn join(items: &[String], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}
