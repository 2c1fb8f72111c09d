//! The graph of winning chances: bars that rise for White and fall for Black.

use std::iter;

use shakmaty::{Color, Position};

use crate::cli::diagram::Style;
use crate::coach::review::MainLine;

/// With the labels, the graph fits 80 columns.
const MAX_COLUMNS: usize = 68;
/// The columns that a position gets in a short game.
const MAX_BAR_WIDTH: usize = 3;
/// On each side of the axis.
const ROWS: usize = 5;
const EVEN: f64 = 50.0;
/// Move numbers are multiples of this.
const NUMBER_STEP: u32 = 5;

/// The lines of the graph, given White's winning chances in each of the game's positions.
pub fn lines(line: &MainLine, course: &[f64], style: Style) -> Vec<String> {
    let plies = columns(course.len());
    // In half rows, upwards.
    let height = |&ply: &usize| ((course[ply] - EVEN) / EVEN * (2 * ROWS) as f64).round() as i32;
    let heights: Vec<i32> = plies.iter().map(height).collect();
    let (full, low, high) = match style {
        Style::Plain => ('#', '.', '\''),
        Style::Colour => ('█', '▄', '▀'),
    };
    let row = |side: Color, distance: usize| {
        let cell = |&height: &i32| match side.fold_wb(height, -height) - 2 * distance as i32 {
            ..=0 => ' ',
            1 => side.fold_wb(low, high),
            2.. => full,
        };
        let label = if distance + 1 == ROWS { side.fold_wb("White", "Black") } else { "" };
        format!("{label:>7} |{}", heights.iter().map(cell).collect::<String>())
    };
    let lines = (0..ROWS).rev().map(|distance| row(Color::White, distance));
    let lines = lines
        .chain(iter::once(format!("{:>7} +{}", "even", "-".repeat(plies.len()))))
        .chain((0..ROWS).map(|distance| row(Color::Black, distance)))
        .chain(iter::once(format!("{:>7}  {}", "move", move_numbers(line, &plies))));
    lines.map(|line| line.trim_end().to_owned()).collect()
}

/// The position that each column shows. Where several share a column, it is the last of them.
fn columns(positions: usize) -> Vec<usize> {
    let count = (positions * (MAX_COLUMNS / positions).clamp(1, MAX_BAR_WIDTH)).min(MAX_COLUMNS);
    (1..=count).map(|column| (column * positions).div_ceil(count) - 1).collect()
}

fn move_numbers(line: &MainLine, plies: &[usize]) -> String {
    let mut text = String::new();
    let mut last_step = None;
    for (column, &ply) in plies.iter().enumerate() {
        // A position belongs to the move that made it.
        let number = line.positions[ply.saturating_sub(1)].fullmoves().get();
        let step = number / NUMBER_STEP;
        let has_room = column == 0 || column > text.len();
        if last_step.replace(step) != Some(step) && has_room {
            let label = if column == 0 { number } else { step * NUMBER_STEP };
            text = format!("{text:column$}{label}");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::pgn::Reader;

    #[test]
    fn bars_rise_for_white_and_fall_for_black() {
        let game = Reader::new(&b"1. a3 a6 2. b3"[..]).next().unwrap().unwrap();
        let graph = lines(&MainLine::new(&game), &[50.0, 65.0, 35.0, 100.0], Style::Plain);
        let expected = [
            "  White |         ###",
            "        |         ###",
            "        |         ###",
            "        |   ...   ###",
            "        |   ###   ###",
            "   even +------------",
            "        |      ###",
            "        |      '''",
            "        |",
            "        |",
            "  Black |",
            "   move  1",
        ];
        assert_eq!(graph, expected);
    }

    #[test]
    fn a_game_of_any_length_fits_and_shows_its_end() {
        for positions in 1..600 {
            let plies = columns(positions);
            assert!(plies.len() <= MAX_COLUMNS && plies.is_sorted());
            assert_eq!(plies.last(), Some(&(positions - 1)));
        }
    }
}
