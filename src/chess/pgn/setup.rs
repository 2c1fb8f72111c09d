//! The starting position that a game's tags describe.

use shakmaty::{CastlingMode, Chess, Position, Rank};

use super::Fault;
use super::game::find_tag;
use crate::chess::{parse_fen, to_fen};

/// What programs call the two games, in lower case and without punctuation.
const STANDARD_NAMES: [&str; 6] = ["", "standard", "chess", "normal", "classical", "fromposition"];
const CHESS960_NAMES: [&str; 8] =
    ["chess960", "960", "fischerandom", "fischerrandom", "frc", "dfrc", "wildfr", "freestyle"];

/// The position in the FEN tag, or the usual one, under the rules that the Variant tag names.
pub fn start(tags: &[(String, String)]) -> Result<Chess, Fault> {
    let variant = find_tag(tags, "Variant").unwrap_or_default();
    let name = variant.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let named_chess960 = CHESS960_NAMES.contains(&name.as_str());
    if !named_chess960 && !STANDARD_NAMES.contains(&name.as_str()) {
        return Err(Fault::Variant(format!("{variant:.40}")));
    }
    let usual = to_fen(&Chess::new());
    let fen = find_tag(tags, "FEN").filter(|fen| !matches!(*fen, "" | "?")).unwrap_or(&usual);
    let chess960 = parse_fen(fen, CastlingMode::Chess960).map_err(Fault::Start)?;
    if named_chess960 {
        return Ok(chess960);
    }
    let standard = parse_fen(fen, CastlingMode::Standard).map_err(Fault::Start)?;
    let rights = |position: &Chess| position.castles().castling_rights();
    let is_chess960 = rights(&chess960) != rights(&standard) && means_its_rights(fen, &chess960);
    Ok(if is_chess960 { chess960 } else { standard })
}

/// Whether castling rights that only Chess960 allows are meant, and not left by a board editor:
/// they name their files, or no pawn has moved.
fn means_its_rights(fen: &str, position: &Chess) -> bool {
    let rights = fen.split_whitespace().nth(2).unwrap_or_default();
    let home_pawns =
        position.board().pawns() & (shakmaty::Bitboard::from(Rank::Second) | Rank::Seventh);
    rights.contains(|c: char| !"KQkq-".contains(c)) || home_pawns.count() == 16
}
