//! The starting position that a game's tags describe.

use shakmaty::{CastlingMode, Chess, Position, Rank};

use super::fault::Fault;
use super::tags;
use crate::chess::{parse_fen, text, to_fen};

/// What programs call the two games, in lower case and without the words that say nothing.
const STANDARD_NAMES: &str = "standard, normal, classical, classic, orthodox, regular, fide, \
    from position, setup, handicap, thematic, blitz, rapid, bullet, correspondence";
const CHESS960_NAMES: &str = "960, 9lx, fischerandom, fischer random, fischer, fischer random 960, \
    double fischer random, frc, dfrc, wild/fr, freestyle";
const EMPTY_WORDS: [&str; 4] = ["chess", "game", "tournament", "rules"];

/// The position in the FEN tag, or the usual one, under the rules that the Variant tag names.
pub fn start(tags: &[(String, String)]) -> Result<Chess, Fault> {
    let variant = tags::find(tags, "Variant").unwrap_or_default();
    let name = essence(variant);
    let is_among = |names: &str| names.split(',').any(|known| essence(known) == name);
    let named_chess960 = !name.is_empty() && is_among(CHESS960_NAMES);
    let named_standard = name.is_empty() || name.ends_with("odds") || is_among(STANDARD_NAMES);
    if !(named_standard || named_chess960) {
        return Err(Fault::Variant(format!("{variant:.40}")));
    }
    let usual = to_fen(&Chess::new());
    let fen = text::plain(tags::find(tags, "FEN").unwrap_or_default());
    let fen = if matches!(fen.trim(), "" | "?") { &usual } else { &*fen };
    let chess960 = parse_fen(fen, CastlingMode::Chess960).map_err(Fault::Start)?;
    if named_chess960 {
        return Ok(chess960);
    }
    let standard = parse_fen(fen, CastlingMode::Standard).map_err(Fault::Start)?;
    let rights = |position: &Chess| position.castles().castling_rights();
    let is_chess960 = rights(&chess960) != rights(&standard) && means_its_rights(fen, &chess960);
    Ok(if is_chess960 { chess960 } else { standard })
}

fn essence(name: &str) -> String {
    let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    EMPTY_WORDS.iter().fold(name, |name, word| name.replace(word, ""))
}

/// Whether castling rights that only Chess960 allows are meant, and not left by a board editor:
/// they name their files, or no pawn has moved.
fn means_its_rights(fen: &str, position: &Chess) -> bool {
    let rights = fen.split_whitespace().nth(2).unwrap_or_default();
    let home_pawns =
        position.board().pawns() & (shakmaty::Bitboard::from(Rank::Second) | Rank::Seventh);
    rights.contains(|c: char| !"KQkq-".contains(c)) || home_pawns.count() == 16
}
