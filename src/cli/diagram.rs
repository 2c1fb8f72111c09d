//! Draws a board for a person at a terminal.

use std::fmt::{self, Display, Formatter};

use shakmaty::{Bitboard, Chess, Color, File, Move, Piece, Position, Rank, Role, Square};

// Colours from the 256-colour palette. The squares are mid-tones, so that both armies stand out.
const WHITE_PIECES: u8 = 231;
const BLACK_PIECES: u8 = 16;
const ORDINARY: Shades = Shades { light: 137, dark: 94 };
const LAST_MOVE: Shades = Shades { light: 106, dark: 64 };
const MARKED: Shades = Shades { light: 68, dark: 31 };
const CHECK: Shades = Shades { light: 160, dark: 160 };

struct Shades {
    light: u8,
    dark: u8,
}

/// What the reader's screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// ASCII, with capitals for White.
    Plain,
    /// Chess glyphs on coloured squares.
    Colour,
}

impl Style {
    /// Colour on a terminal that has it, unless `NO_COLOR` is set.
    pub fn for_stdout() -> Self {
        let has_colour = console::Term::stdout().features().colors_supported();
        if has_colour { Self::Colour } else { Self::Plain }
    }

    /// A piece as one character cell.
    pub fn symbol(self, piece: Piece) -> String {
        // The outlined glyphs are hard to see, so both sides get the solid ones.
        let glyph = match piece.role {
            // The selector keeps terminals from drawing the pawn as an emoji, which takes no colour.
            Role::Pawn => "♟\u{fe0e}",
            Role::Knight => "♞",
            Role::Bishop => "♝",
            Role::Rook => "♜",
            Role::Queen => "♛",
            Role::King => "♚",
        };
        match self {
            Self::Plain => piece.char().to_string(),
            Self::Colour => glyph.to_owned(),
        }
    }
}

/// Why a square stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Highlight {
    None,
    LastMove,
    Marked,
    Check,
}

/// A board with its coordinates. A king in check is always shown.
#[derive(Clone, Copy)]
pub struct Diagram<'a> {
    pub position: &'a Chess,
    /// Who sits at the bottom.
    pub side: Color,
    pub last_move: Option<Move>,
    /// Squares to point out, such as those that a piece can reach.
    pub marks: Bitboard,
    pub style: Style,
}

impl<'a> Diagram<'a> {
    /// A diagram with no last move and no marks.
    pub fn new(position: &'a Chess, side: Color, style: Style) -> Self {
        Self { position, side, last_move: None, marks: Bitboard::EMPTY, style }
    }

    /// The eight ranks from the top down, all equally wide, and then the files' letters.
    pub fn lines(&self) -> Vec<String> {
        let (mut files, mut ranks) = (File::ALL, Rank::ALL);
        match self.side {
            Color::White => ranks.reverse(),
            Color::Black => files.reverse(),
        }
        let row = |rank: Rank| {
            let cells = files.map(|file| self.cell(Square::from_coords(file, rank)));
            format!(" {rank} {}", cells.concat())
        };
        let letters = format!("  {}", files.map(|file| format!("  {file}")).concat());
        ranks.into_iter().map(row).chain([letters]).collect()
    }

    fn cell(&self, square: Square) -> String {
        let piece = self.position.board().piece_at(square);
        let highlight = self.highlight(square);
        match self.style {
            Style::Plain => plain_cell(piece, highlight),
            Style::Colour => coloured_cell(piece, highlight, square),
        }
    }

    fn highlight(&self, square: Square) -> Highlight {
        let position = self.position;
        let moved = |mv: Move| {
            mv.from() == Some(square) || crate::chess::notation::destination(mv) == square
        };
        if self.marks.contains(square) {
            Highlight::Marked
        } else if position.is_check() && position.our(Role::King).contains(square) {
            Highlight::Check
        } else if self.last_move.is_some_and(moved) {
            Highlight::LastMove
        } else {
            Highlight::None
        }
    }
}

impl Display for Diagram<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.lines().iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}

fn plain_cell(piece: Option<Piece>, highlight: Highlight) -> String {
    let symbol = piece.map_or('.', Piece::char);
    match highlight {
        Highlight::None => format!(" {symbol} "),
        Highlight::LastMove => format!("[{symbol}]"),
        Highlight::Marked if piece.is_none() => " * ".to_owned(),
        Highlight::Marked => format!("*{symbol}*"),
        Highlight::Check => format!("!{symbol}!"),
    }
}

fn coloured_cell(piece: Option<Piece>, highlight: Highlight, square: Square) -> String {
    let shades = match highlight {
        Highlight::None => ORDINARY,
        Highlight::LastMove => LAST_MOVE,
        Highlight::Marked => MARKED,
        Highlight::Check => CHECK,
    };
    let empty = if highlight == Highlight::Marked { "·" } else { " " };
    let symbol = piece.map_or(empty.to_owned(), |piece| Style::Colour.symbol(piece));
    console::style(format!(" {symbol} "))
        .color256(
            piece.map_or(WHITE_PIECES, |piece| piece.color.fold_wb(WHITE_PIECES, BLACK_PIECES)),
        )
        .on_color256(if square.is_light() { shades.light } else { shades.dark })
        .force_styling(true)
        .to_string()
}

#[cfg(test)]
mod tests {
    use shakmaty::CastlingMode;

    use super::*;
    use crate::chess::parse_fen;

    #[test]
    fn black_sees_the_board_turned_with_the_castling_and_its_check() {
        let position = parse_fen("5k2/8/8/8/8/8/8/5RK1 b", CastlingMode::Standard).unwrap();
        let last_move = Some(Move::Castle { king: Square::E1, rook: Square::H1 });
        let diagram = Diagram { last_move, ..Diagram::new(&position, Color::Black, Style::Plain) };
        let lines = diagram.lines();
        assert_eq!(lines[0], " 1  . [K] R [.] .  .  .  . ");
        assert_eq!(lines[7], " 8  .  . !k! .  .  .  .  . ");
        assert_eq!(lines[8], "    h  g  f  e  d  c  b  a");
    }

    #[test]
    fn the_corner_at_whites_left_is_dark() {
        let lines = Diagram::new(&Chess::new(), Color::White, Style::Colour).lines();
        let corner = format!(" 1 \x1b[38;5;{WHITE_PIECES}m\x1b[48;5;{}m ♜ ", ORDINARY.dark);
        assert!(lines[7].starts_with(&corner), "{:?}", lines[7]);
    }
}
