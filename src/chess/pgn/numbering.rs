//! Notices a move that was left out or written twice. The moves after it may well be legal.

use shakmaty::{Chess, Position};

use super::token::{self, Token};

/// A warning about the first move of the main line whose number is out of step.
pub fn check(start: &Chess, tokens: &[Token]) -> Option<String> {
    // A FEN's own move number is often wrong, so from one the count may start anywhere.
    let mut first_number = (*start == Chess::new()).then_some(i64::from(start.fullmoves().get()));
    let mut ply = start.turn().fold_wb(0, 1);
    let mut written = None;
    for token in token::main_line(tokens) {
        if let Token::Number { value: value @ 1.., .. } = *token {
            written = Some(i64::from(value));
        }
        let Some(word) = token.as_move() else { continue };
        if let Some(written) = written.take() {
            let due = *first_number.get_or_insert(written - ply / 2) + ply / 2;
            if written != due {
                return Some(format!(
                    "{word:.20} is numbered {written} but read as move {due}, so a move may be \
                     missing or written twice"
                ));
            }
        }
        ply += 1;
    }
    None
}
