//! The network file: a header, the weights and a checksum, all little-endian.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::feature::INPUTS;
use super::network::{Network, WeightError, Weights};
use super::quantisation::{OUTPUT_LIMIT, OUTPUT_SCALE};
use super::shape::{Shape, ShapeError};

const MAGIC: &[u8; 8] = b"ROOKNNUE";
/// The version that is written.
const NEWEST: Format = Format { version: 2, inputs: INPUTS, output_scale: OUTPUT_SCALE };
const FORMATS: [Format; 2] = [Format { version: 1, inputs: 2816, output_scale: 64 }, NEWEST];
/// The magic, then the version, inputs, width and buckets.
const HEADER_LEN: usize = MAGIC.len() + 4 * size_of::<u32>();
const CHECKSUM_LEN: usize = size_of::<u32>();

/// What differs between the versions of the file.
#[derive(Clone, Copy)]
struct Format {
    version: u32,
    /// Only so many inputs have rows. The others' weights are zero.
    inputs: usize,
    /// The integer that stands for 1.0 in an output weight.
    output_scale: i16,
}

/// What tells one file from another of its shape.
#[derive(Debug)]
pub struct Identity {
    inputs: usize,
    checksum: u32,
}

/// Why a network can't be used.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a regular file")]
    NotAFile,
    #[error("it is not a Rookling network")]
    Magic,
    #[error("it has format version {0}, and this Rookling reads versions up to {newest}", newest = NEWEST.version)]
    Version(u32),
    #[error("it has {found} inputs instead of {needed}")]
    Inputs { found: u32, needed: usize },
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
        File::open(path)?.take(file_len(NEWEST, Shape::MAX) as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (format, shape) = read_header(bytes)?;
        let (found, needed) = (bytes.len(), file_len(format, shape));
        if found < needed {
            return Err(NetworkError::Truncated { found, needed });
        }
        if found > needed {
            return Err(NetworkError::TooLong(needed));
        }
        let (contents, stated) = bytes.split_at(needed - CHECKSUM_LEN);
        let checksum = crc32fast::hash(contents);
        if checksum.to_le_bytes() != stated {
            return Err(NetworkError::Checksum);
        }
        let mut network = Self::new(&read_weights(&contents[HEADER_LEN..], format, shape)?)?;
        network.identity = Identity { inputs: format.inputs, checksum }.into();
        Ok(network)
    }

    /// The shape and the file's checksum, which tells networks apart: `(9040 -> 64)x2 -> 8, id 1f0c93ab`.
    pub fn describe(&self) -> String {
        let Identity { inputs, checksum } = self.identity.get_or_init(|| Identity {
            inputs: INPUTS,
            checksum: crc32fast::hash(&self.weights().contents()),
        });
        let (width, buckets) = (self.shape().width(), self.shape().buckets());
        format!("({inputs} -> {width})x2 -> {buckets}, id {checksum:08x}")
    }
}

impl Weights {
    /// The contents of a network file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.contents();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// All that the checksum covers.
    fn contents(&self) -> Vec<u8> {
        let header =
            [NEWEST.version, INPUTS as u32, self.shape.width() as u32, self.shape.buckets() as u32];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.iter().flat_map(|field| field.to_le_bytes()));
        bytes
            .extend(self.hidden.iter().chain(&self.output).flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(self.output_biases.iter().flat_map(|bias| bias.to_le_bytes()));
        bytes
    }
}

fn read_header(bytes: &[u8]) -> Result<(Format, Shape), NetworkError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Magic)?;
    if bytes.len() < HEADER_LEN {
        return Err(NetworkError::Truncated { found: bytes.len(), needed: HEADER_LEN });
    }
    let mut fields = [0; 4];
    fill(&mut fields, rest, u32::from_le_bytes);
    let [version, inputs, width, buckets] = fields;
    let format = FORMATS.into_iter().find(|format| format.version == version);
    let format = format.ok_or(NetworkError::Version(version))?;
    if inputs as usize != format.inputs {
        return Err(NetworkError::Inputs { found: inputs, needed: format.inputs });
    }
    Ok((format, Shape::new(width as usize, buckets as usize)?))
}

/// Reads all that lies between the header and the checksum, and brings it to the newest format.
fn read_weights(bytes: &[u8], format: Format, shape: Shape) -> Result<Weights, WeightError> {
    let mut weights = Weights::zeroed(shape);
    let (rows, biases) = weights.hidden.split_at_mut(INPUTS * shape.width());
    let rest = fill(&mut rows[..format.inputs * shape.width()], bytes, i16::from_le_bytes);
    let rest = fill(biases, rest, i16::from_le_bytes);
    let rest = fill(&mut weights.output, rest, i16::from_le_bytes);
    fill(&mut weights.output_biases, rest, i32::from_le_bytes);

    let factor = OUTPUT_SCALE / format.output_scale;
    WeightError::check(&weights.output, "output", OUTPUT_LIMIT / factor)?;
    weights.output.iter_mut().for_each(|weight| *weight *= factor);
    weights.output_biases.iter_mut().for_each(|bias| *bias = bias.saturating_mul(factor.into()));
    Ok(weights)
}

fn file_len(format: Format, shape: Shape) -> usize {
    let weights = (format.inputs + 1 + 2 * shape.buckets()) * shape.width();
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
    fn a_released_file_keeps_its_name_and_its_limits() {
        let network = Network::from_bytes(RELEASED).unwrap();
        assert_eq!(network.describe(), "(2816 -> 32)x2 -> 1, id 2d0ab6ac");
        let mut bytes = RELEASED[..RELEASED.len() - CHECKSUM_LEN].to_vec();
        bytes[HEADER_LEN + 2 * 2817 * 32..][..2].copy_from_slice(&129_i16.to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let refusal = Network::from_bytes(&bytes).unwrap_err().to_string();
        assert!(refusal.contains("129, beyond the limit of 128"), "{refusal}");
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
