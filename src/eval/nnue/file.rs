//! The network file: a header, the weights and a checksum, all little-endian.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::feature::INPUTS;
use super::network::{Network, WeightError, Weights};
use super::shape::{Shape, ShapeError};

const MAGIC: &[u8; 8] = b"ROOKNNUE";
const VERSION: u32 = 1;
/// A short file has rows for only so many inputs. The others' weights are zero.
const SHORT_INPUTS: usize = 2816;
/// The magic, then the version, inputs, width and buckets.
const HEADER_LEN: usize = MAGIC.len() + 4 * size_of::<u32>();
const CHECKSUM_LEN: usize = size_of::<u32>();

/// Why a network can't be used.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a regular file")]
    NotAFile,
    #[error("it is not a Rookling network")]
    Magic,
    #[error("it has format version {0}, and this Rookling reads version {VERSION}")]
    Version(u32),
    #[error("it has {0} inputs instead of {SHORT_INPUTS} or {INPUTS}")]
    Inputs(u32),
    #[error("it is cut short: {found} bytes where {needed} are needed")]
    Truncated { found: usize, needed: usize },
    #[error("it goes on past the {0} bytes that its shape needs")]
    TooLong(usize),
    #[error("it is damaged: the checksum does not match")]
    Checksum,
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Weight(#[from] WeightError),
}

impl Network {
    /// The network that is built into the program.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
            let network = Network::from_bytes(include_bytes!(env!("ROOKLING_EMBEDDED_NETWORK")));
            Arc::new(network.unwrap_or_else(|error| panic!("bad embedded network: {error}")))
        });
        Arc::clone(&EMBEDDED)
    }

    /// Reads a network file, and never more of it than the largest network would take.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe or reading a terminal could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::NotAFile);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(file_len(INPUTS, Shape::MAX) as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (inputs, shape) = read_header(bytes)?;
        let (found, needed) = (bytes.len(), file_len(inputs, shape));
        if found < needed {
            return Err(NetworkError::Truncated { found, needed });
        }
        if found > needed {
            return Err(NetworkError::TooLong(needed));
        }
        let (contents, checksum) = bytes.split_at(needed - CHECKSUM_LEN);
        if crc32fast::hash(contents).to_le_bytes() != checksum {
            return Err(NetworkError::Checksum);
        }
        let mut weights = Weights::zeroed(shape);
        let (rows, biases) = weights.hidden.split_at_mut(INPUTS * shape.width());
        let rows = &mut rows[..inputs * shape.width()];
        let rest = fill(rows, &contents[HEADER_LEN..], i16::from_le_bytes);
        let rest = fill(biases, rest, i16::from_le_bytes);
        let rest = fill(&mut weights.output, rest, i16::from_le_bytes);
        fill(&mut weights.output_biases, rest, i32::from_le_bytes);
        Ok(Self::new(&weights)?)
    }

    /// The shape and the file's checksum, which tells networks apart: `(8144 -> 64)x2 -> 8, id 1f0c93ab`.
    pub fn describe(&self) -> String {
        let weights = self.weights();
        let (width, buckets) = (weights.shape.width(), weights.shape.buckets());
        let (inputs, id) = (weights.inputs(), crc32fast::hash(&weights.contents()));
        format!("({inputs} -> {width})x2 -> {buckets}, id {id:08x}")
    }
}

impl Weights {
    /// The contents of a network file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.contents();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The inputs that the file has rows for. It is short if that loses nothing.
    fn inputs(&self) -> usize {
        let later = &self.hidden[SHORT_INPUTS * self.shape.width()..INPUTS * self.shape.width()];
        if later.iter().all(|&weight| weight == 0) { SHORT_INPUTS } else { INPUTS }
    }

    /// All that the checksum covers.
    fn contents(&self) -> Vec<u8> {
        let (inputs, width) = (self.inputs(), self.shape.width());
        let header = [VERSION, inputs as u32, width as u32, self.shape.buckets() as u32];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.iter().flat_map(|field| field.to_le_bytes()));
        let (rows, biases) = self.hidden.split_at(INPUTS * width);
        for weights in [&rows[..inputs * width], biases, &self.output] {
            bytes.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
        }
        bytes.extend(self.output_biases.iter().flat_map(|bias| bias.to_le_bytes()));
        bytes
    }
}

/// The number of inputs, and the shape.
fn read_header(bytes: &[u8]) -> Result<(usize, Shape), NetworkError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Magic)?;
    if bytes.len() < HEADER_LEN {
        return Err(NetworkError::Truncated { found: bytes.len(), needed: HEADER_LEN });
    }
    let mut fields = [0; 4];
    fill(&mut fields, rest, u32::from_le_bytes);
    let [version, inputs, width, buckets] = fields;
    if version != VERSION {
        return Err(NetworkError::Version(version));
    }
    if ![SHORT_INPUTS, INPUTS].contains(&(inputs as usize)) {
        return Err(NetworkError::Inputs(inputs));
    }
    Ok((inputs as usize, Shape::new(width as usize, buckets as usize)?))
}

fn file_len(inputs: usize, shape: Shape) -> usize {
    let weights = (inputs + 1 + 2 * shape.buckets()) * shape.width();
    HEADER_LEN + weights * size_of::<i16>() + shape.buckets() * size_of::<i32>() + CHECKSUM_LEN
}

/// Fills `numbers` from the front of `bytes`, which must be long enough, and returns the rest.
fn fill<'a, T, const N: usize>(
    numbers: &mut [T],
    bytes: &'a [u8],
    decode: impl Fn([u8; N]) -> T,
) -> &'a [u8] {
    let (used, rest) = bytes.split_at(numbers.len() * N);
    for (number, &chunk) in numbers.iter_mut().zip(used.as_chunks().0) {
        *number = decode(chunk);
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;
    use crate::eval::nnue::Evaluator;

    const RELEASED: &[u8] = include_bytes!("../../../tests/release/1f51121/narrow.nnue");

    #[test]
    fn a_short_file_stays_short_until_a_later_input_has_a_weight() {
        let mut weights = Network::from_bytes(RELEASED).unwrap().weights();
        assert!(weights.to_bytes() == RELEASED);
        weights.hidden[INPUTS * weights.shape.width() - 1] = 1;
        assert!(Network::from_bytes(&weights.to_bytes()).unwrap().weights() == weights);
    }

    #[test]
    fn a_released_file_evaluates_as_it_did() {
        let mut evaluator = Evaluator::new(Arc::new(Network::from_bytes(RELEASED).unwrap()));
        let fens = [
            "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq -",
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
        ];
        let scores =
            fens.map(|fen| evaluator.evaluate_afresh(Game::from_moves(fen, "").position()));
        assert_eq!(scores, [48, 33, 144]);
    }
}
