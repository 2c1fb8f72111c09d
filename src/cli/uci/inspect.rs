//! The answers to `d`, `eval` and `help`, which are for a person at the prompt.

use std::sync::Arc;

use shakmaty::{File, Position, Rank, Square};

use super::command::KEYWORDS;
use crate::chess::{KeyedPosition, to_fen};
use crate::eval::nnue::{self, Evaluator, Network};
use crate::eval::{Score, endings, wdl};

/// The board, then the lines that scripts written for other engines look for.
pub fn display(position: &KeyedPosition) -> String {
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        text.push(rank.char());
        for file in File::ALL {
            let piece = position.board().piece_at(Square::from_coords(file, rank));
            text.extend([' ', piece.map_or('.', |piece| piece.char())]);
        }
        text.push('\n');
    }
    let checkers: String = position.checkers().into_iter().map(|sq| format!(" {sq}")).collect();
    let (fen, key) = (to_fen(position), position.key());
    format!("{text}  a b c d e f g h\n\nFen: {fen}\nKey: {key:016X}\nCheckers:{checkers}")
}

/// The network's opinion without any search, from White's side.
pub fn evaluation(position: &KeyedPosition, network: Arc<Network>) -> String {
    let about = format!("Network: {}\nKernel: {}", network.describe(), nnue::kernel_name());
    let movers = Score::from_eval(Evaluator::new(network).evaluate_afresh(position));
    let movers = endings::scale_unwinnable(position, movers);
    let whites = position.turn().fold_wb(movers, -movers);
    let pawns = f64::from(wdl::centipawns(whites, position)) / 100.0;
    let [win, draw, loss] = wdl::per_mille(movers, position).map(|n| f64::from(n) / 10.0);
    let (white, black) = position.turn().fold_wb((win, loss), (loss, win));
    format!(
        "{about}\nChances: White {white:.1}%, draw {draw:.1}%, Black {black:.1}%\n\
         Final evaluation {pawns:+.2} (white side)"
    )
}

/// Each command with what it does.
pub fn help() -> String {
    KEYWORDS.map(|(word, _, purpose)| format!("  {word:<12}{purpose}")).join("\n")
}
