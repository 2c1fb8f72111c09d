//! A network as text: one row a line, in Base64.
//!
//! A row is a little-endian `f32` and then a signed byte for each weight, which is that many times it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

use super::layout::{ROWS, WIDTH};
use super::network::{Network, Row};

impl Network {
    /// Reads what [`Network::to_text`] writes, unless it was written for another layout.
    pub fn from_text(text: &str) -> Option<Self> {
        let rows: Vec<Row> = text.lines().map(read_row).collect::<Option<_>>()?;
        (rows.len() == ROWS).then_some(Self(rows))
    }

    /// Rounds each weight to a byte.
    pub fn to_text(&self) -> String {
        self.0.iter().map(|row| write_row(row) + "\n").collect()
    }
}

fn read_row(line: &str) -> Option<Row> {
    let bytes = BASE64.decode(line).ok()?;
    let (step, weights) = bytes.split_first_chunk()?;
    let (step, weights) = (f32::from_le_bytes(*step), <[u8; WIDTH]>::try_from(weights).ok()?);
    Some(Row(weights.map(|byte| step * f32::from(byte.cast_signed()))))
}

fn write_row(row: &Row) -> String {
    let step = row.0.iter().fold(0.0, |most, weight| weight.abs().max(most)) / f32::from(i8::MAX);
    let weights = row.0.map(|weight| ((weight / step).round() as i8).cast_unsigned());
    BASE64.encode([&step.to_le_bytes()[..], &weights].concat())
}
