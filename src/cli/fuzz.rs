//! What the fuzz targets in `tests/fuzz` run. Each function must survive any bytes at all.

use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use shakmaty::{CastlingMode, Position};

use crate::chess::pgn::{Dialect, PgnGame, Reader};
use crate::chess::{KeyedPosition, parse_fen};
pub use crate::cli::uci::fuzz::uci;
use crate::engine::OpeningBook;
use crate::engine::book::Book;
use crate::eval::nnue::{Evaluator, Network, NetworkError};

/// Castling, en passant and promotion are all legal here.
const BUSY_POSITION: &str = "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 1";
const MOST_PIECES: &str = "rnbqkbnr/pppppppp/qqqq4/8/8/NNNN4/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Larger networks would only slow the fuzzer down.
const MAX_NETWORK_BYTES: usize = 256 << 10;

fn position(fen: &str) -> KeyedPosition {
    KeyedPosition::new(parse_fen(fen, CastlingMode::Standard).expect("the FEN is valid"))
}

/// Reads the bytes as PGN. Each game must be written as safe text that reads back as the same game.
pub fn pgn(bytes: &[u8]) {
    let german =
        Dialect { encoding: Some(encoding_rs::WINDOWS_1250), pieces: "KDTLS".parse().ok() };
    for game in
        Reader::new(bytes).keeping_slips().chain(Reader::in_dialect(bytes, &german)).flatten()
    {
        let text = game.to_string();
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        let copies: Vec<PgnGame> = Reader::new(text.as_bytes()).flatten().collect();
        let [copy] = &copies[..] else { panic!("{} games in {text}", copies.len()) };
        assert_eq!((&copy.start, &copy.line), (&game.start, &game.line), "{text}");
    }
}

/// Reads the bytes as a book, and again with every entry moved to one position.
pub fn book(bytes: &[u8]) {
    let position = position(BUSY_POSITION);
    let mut rekeyed = bytes.to_vec();
    for entry in rekeyed.chunks_exact_mut(16) {
        entry[..8].copy_from_slice(&position.key().to_be_bytes());
    }
    for contents in [bytes, &rekeyed] {
        let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
        std::fs::write(&file, contents).expect("there is room on the disk");
        let Ok(book) = Book::open(file.path()) else { continue };
        let chosen = book.choose(&position, None, &mut ChaCha8Rng::seed_from_u64(0));
        assert!(chosen.is_none_or(|mv| position.is_legal(mv)));
    }
}

/// Reads the bytes as a network, and evaluates with it if it is accepted.
///
/// No fuzzer guesses a checksum, so a short file is filled up with its last bytes and signed.
pub fn network(bytes: &[u8]) {
    let network = match Network::from_bytes(bytes) {
        Err(NetworkError::Truncated { needed, .. }) if needed <= MAX_NETWORK_BYTES => {
            let filling = bytes[bytes.len() - 4..].iter().cycle();
            let mut whole: Vec<u8> =
                bytes.iter().chain(filling).take(needed - 4).copied().collect();
            whole.extend(crc32fast::hash(&whole).to_le_bytes());
            Network::from_bytes(&whole)
        }
        read => read,
    };
    let Ok(network) = network else { return };
    let mut evaluator = Evaluator::new(Arc::new(network));
    for position in [BUSY_POSITION, MOST_PIECES].map(position) {
        evaluator.evaluate_afresh(&position);
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, RngCore};

    use super::*;

    #[test]
    fn the_uci_layer_survives_its_own_words_in_any_order() {
        let mut words =
            vec![BUSY_POSITION, MOST_PIECES, "\nposition fen", "\nposition startpos moves"];
        words.extend("\ngo,\ngo,\nstop,\nponderhit,\nd,\neval,moves,e2e4,e1g1,0000".split(','));
        words.extend("wtime,btime,winc,depth,mate,searchmoves,ponder,-1,0,1e99,é".split(','));
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..50 {
            let script: Vec<&str> = (0..40).map(|_| *words.choose(&mut rng).unwrap()).collect();
            uci(script.join(" ").as_bytes());
        }
    }

    #[test]
    fn the_pgn_reader_survives_its_seeds() {
        pgn(include_bytes!("../../tests/fuzz/pgn.txt"));
    }

    #[test]
    fn the_file_readers_survive_noise() {
        let header = &include_bytes!("../eval/nnue/rookling.nnue")[..24];
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..20 {
            let mut noise = vec![0; 8 * rng.random_range(0..400)];
            rng.fill_bytes(&mut noise);
            pgn(&noise);
            book(&noise);
            network(&[header, &noise].concat());
        }
    }
}
