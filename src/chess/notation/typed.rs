//! Reads what a move says, whether or not it is legal, as people type it or write it in a file.

use shakmaty::{
    Bitboard, CastlingSide, Chess, File, Move, MoveList, Position, Rank, Role, Square, attacks,
};

use super::role_name;

/// The words for parts of a move, and what they stand for. Bishops become `♗`, which no later step
/// can take for the b-file.
const WORDS: [(&[&str], &str); 11] = [
    (&["queenside", "long"], "ooo"),
    (&["kingside", "short"], "oo"),
    (&["enpassant"], "ep"),
    (&["promotesto", "promoteto", "from", "to"], ""),
    (&["takes", "take", "captures"], "x"),
    (&["knight", "horse"], "n"),
    (&["bishop"], "♗"),
    (&["rook"], "r"),
    (&["queen"], "q"),
    (&["king"], "k"),
    (&["pawn"], "p"),
];
/// The marks that tell no two moves apart.
const DECORATION: &str = "-–—>=+#!?.,()/\u{fe0e}\u{fe0f}";

/// One thing that a text can mean.
#[derive(Clone, Copy, Debug)]
pub enum Typed {
    /// With the side, if one was named.
    Castle(Option<CastlingSide>),
    Move(PartialMove),
}

/// A move other than castling, with as much as was said about it.
#[derive(Clone, Copy, Debug)]
pub struct PartialMove {
    pub role: Option<Role>,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Typed {
    /// Whether the move fits all that was said.
    pub fn matches(&self, mv: Move) -> bool {
        match *self {
            Self::Castle(side) => mv.is_castle() && (side.is_none() || side == mv.castling_side()),
            Self::Move(partial) => {
                !mv.is_castle()
                    && mv.to() == partial.to
                    && mv.from().is_some_and(|from| partial.origins().contains(from))
                    && partial.role.is_none_or(|role| role == mv.role())
                    && (partial.promotion.is_none() || partial.promotion == mv.promotion())
            }
        }
    }
}

impl PartialMove {
    /// The square that the piece leaves, if it was named in full.
    pub fn origin(&self) -> Option<Square> {
        Some(Square::from_coords(self.file?, self.rank?))
    }

    /// The mover's pieces that fit the description.
    pub fn candidates(&self, position: &Chess) -> Bitboard {
        self.origins() & self.role.map_or(position.us(), |role| position.our(role))
    }

    /// Whether this is a pawn's advance, named by its square alone.
    pub fn is_bare_square(&self) -> bool {
        self.role == Some(Role::Pawn) && self.file == Some(self.to.file()) && self.rank.is_none()
    }

    fn origins(&self) -> Bitboard {
        self.file.map_or(Bitboard::FULL, Bitboard::from)
            & self.rank.map_or(Bitboard::FULL, Bitboard::from)
    }

    /// People also castle by moving the king two squares, or onto its rook.
    fn castling_side(&self, position: &Chess) -> Option<CastlingSide> {
        let king = (self.candidates(position) & position.our(Role::King)).first()?;
        let color = position.turn();
        let side = CastlingSide::from_king_side(self.to.file() > king.file());
        let two_squares = king.file() == File::E && self.to == side.king_to(color);
        let onto_rook =
            self.origin().is_some() && position.castles().rook(color, side) == Some(self.to);
        (king.rank() == color.backrank() && (two_squares || onto_rook)).then_some(side)
    }
}

/// Reads a piece's letter or name.
pub fn read_role(text: &str) -> Option<Role> {
    let text = text.trim().trim_start_matches('=').to_lowercase();
    let fits = |role: &Role| text == role_name(*role) || text == role.char().to_string();
    Role::ALL.into_iter().find(fits)
}

/// Every reading of the text, the likeliest first.
pub fn read(text: &str, position: &Chess) -> Vec<Typed> {
    let text = without_move_number(text.trim());
    let letters = letters(text);
    let castling = ["castling", "castles", "castle"].iter().find_map(|w| letters.strip_prefix(w));
    match (castling, castling.unwrap_or(&letters)) {
        (Some(_), "") => return vec![Typed::Castle(None)],
        (_, "oo") => return vec![Typed::Castle(Some(CastlingSide::KingSide))],
        (_, "ooo") => return vec![Typed::Castle(Some(CastlingSide::QueenSide))],
        _ => {}
    }
    let Some(partial) = read_partial(&letters) else { return Vec::new() };
    let partials = if letters.starts_with('b') {
        pawn_or_bishop(partial, text, position)
    } else {
        vec![partial]
    };
    let typed = |partial: PartialMove| match partial.castling_side(position) {
        Some(side) => Typed::Castle(Some(side)),
        None => Typed::Move(partial),
    };
    partials.into_iter().map(typed).collect()
}

fn without_move_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches(['.', ' ']) } else { text }
}

/// The legal moves that fit any of the readings.
pub fn legal_moves(readings: &[Typed], position: &Chess) -> MoveList {
    let mut moves = position.legal_moves();
    moves.retain(|mv| readings.iter().any(|reading| reading.matches(*mv)));
    moves
}

/// Whether some position could make a move of this text, which has no words such as "knight".
pub fn is_notation(text: &str) -> bool {
    let symbols = symbols(text);
    let letters = without_en_passant(&symbols);
    matches!(letters, "oo" | "ooo") || read_partial(letters).is_some()
}

/// The text in lower case, with figurines as letters and without decoration.
fn symbols(text: &str) -> String {
    let letter = |c| match c {
        '×' | ':' => 'x',
        '♘' | '♞' => 'n',
        '♝' => '♗',
        '♖' | '♜' => 'r',
        '♕' | '♛' => 'q',
        '♔' | '♚' => 'k',
        '♙' | '♟' => 'p',
        '0' => 'o',
        _ => c.to_ascii_lowercase(),
    };
    text.chars().filter(|&c| !c.is_whitespace() && !DECORATION.contains(c)).map(letter).collect()
}

/// As [`symbols`], with words as letters too.
fn letters(text: &str) -> String {
    let mut letters = symbols(text);
    for (words, meaning) in WORDS {
        letters = words.iter().fold(letters, |letters, word| letters.replace(word, meaning));
    }
    without_en_passant(&letters).to_owned()
}

fn without_en_passant(letters: &str) -> &str {
    letters.strip_suffix("ep").unwrap_or(letters)
}

/// Reads from the end: a promotion, the target, and then whatever names the piece.
fn read_partial(letters: &str) -> Option<PartialMove> {
    let role_of = |c: char| if c == '♗' { Some(Role::Bishop) } else { Role::from_char(c) };
    let mut rest: Vec<char> = letters.chars().filter(|&c| c != 'x').collect();
    let promotion = take_last(&mut rest, role_of);
    let to_rank = take_last(&mut rest, Rank::from_char)?;
    let to = Square::from_coords(take_last(&mut rest, File::from_char)?, to_rank);
    let rank = take_last(&mut rest, Rank::from_char);
    let mut file = take_last(&mut rest, File::from_char);
    let mut role = take_last(&mut rest, role_of);
    match (role, file, rank) {
        (None, None, Some(_)) => return None,
        (None, None, None) if !letters.contains('x') => {
            (role, file) = (Some(Role::Pawn), Some(to.file()));
        }
        (None, _, None) => role = Some(Role::Pawn),
        _ => {}
    }
    rest.is_empty().then_some(PartialMove { role, file, rank, to, promotion })
}

fn take_last<T>(letters: &mut Vec<char>, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let value = read(*letters.last()?)?;
    letters.pop();
    Some(value)
}

/// Settles whether the b in a move such as `bc3` is the b-pawn or a bishop.
fn pawn_or_bishop(pawn: PartialMove, text: &str, position: &Chess) -> Vec<PartialMove> {
    let starts_with_square = letters(text).chars().nth(1).is_some_and(|c| c.is_ascii_digit());
    if pawn.role != Some(Role::Pawn) || starts_with_square {
        return vec![pawn];
    }
    let bishop = PartialMove { role: Some(Role::Bishop), file: None, ..pawn };
    let in_reach = attacks::pawn_attacks(!position.turn(), pawn.to) & pawn.candidates(position);
    let takes = text.contains(['x', 'X']);
    let pawn_is_meant = in_reach.any() && (takes || position.them().contains(pawn.to));
    let is_capital = text.starts_with('B') && text.contains(char::is_lowercase);
    if is_capital {
        vec![bishop]
    } else if pawn.promotion.is_some() || (pawn_is_meant && text.starts_with("bx")) {
        vec![pawn]
    } else if pawn_is_meant || (in_reach.any() && position.legal_ep_square() == Some(pawn.to)) {
        vec![pawn, bishop]
    } else {
        vec![bishop]
    }
}
