//! A run's state as one safetensors file.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bytemuck::{cast_slice, pod_collect_to_vec};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::state::State;
use crate::eval::nnue::{Network, Shape};
use crate::train::nnue::{Model, Trainer};

const VERSION: u32 = 2;
/// The key of the [`Header`] in the file's metadata.
const HEADER: &str = "rookling";

/// What goes with the tensors, as JSON.
#[derive(Serialize, Deserialize)]
struct Header<P> {
    version: u32,
    width: usize,
    buckets: usize,
    /// The CRC-32 of all the tensors' bytes.
    checksum: u32,
    progress: P,
}

/// The tensors' names and types. The two networks are whole network files.
const TENSORS: [(&str, Dtype); 4] =
    [("parts", Dtype::F32), ("average", Dtype::F32), ("best", Dtype::U8), ("candidate", Dtype::U8)];

/// The contents of a checkpoint.
pub fn to_bytes(state: &State) -> Result<Vec<u8>> {
    let parts = state.trainer.state();
    let [best, candidate] =
        [&state.best, &state.candidate].map(|network| network.weights().to_bytes());
    let contents: [&[u8]; 4] =
        [cast_slice(&parts), cast_slice(&state.average.slabs), &best, &candidate];
    let shape = state.average.shape;
    let header = Header {
        version: VERSION,
        width: shape.width(),
        buckets: shape.buckets(),
        checksum: checksum(&contents),
        progress: &state.progress,
    };
    let mut tensors = Vec::new();
    for ((name, dtype), bytes) in TENSORS.into_iter().zip(contents) {
        tensors
            .push((name, TensorView::new(dtype, vec![8 * bytes.len() / dtype.bitsize()], bytes)?));
    }
    let metadata = HashMap::from([(HEADER.to_owned(), serde_json::to_string(&header)?)]);
    Ok(safetensors::serialize(tensors, Some(metadata))?)
}

/// Reads a checkpoint.
pub fn load(path: &Path) -> Result<State> {
    let read = || from_bytes(&std::fs::read(path)?);
    read().with_context(|| format!("can't read the checkpoint {}", path.display()))
}

fn from_bytes(bytes: &[u8]) -> Result<State> {
    let file = SafeTensors::deserialize(bytes).context("it is damaged or not a checkpoint")?;
    let header = read_header(bytes)?;
    let [parts, average, best, candidate] =
        TENSORS.map(|(name, _)| file.tensor(name).map(|view| view.data()));
    let contents @ [parts, average, best, candidate] = [parts?, average?, best?, candidate?];
    ensure!(checksum(&contents) == header.checksum, "it is damaged: the checksum does not match");

    let shape = Shape::new(header.width, header.buckets)?;
    let (trainer, average) = Trainer::resume(shape, &pod_collect_to_vec(parts))
        .zip(Model::from_bytes(shape, average))
        .context("it is damaged: the weights do not fit the shape")?;
    Ok(State {
        trainer,
        average,
        best: Arc::new(Network::from_bytes(best)?),
        candidate: Arc::new(Network::from_bytes(candidate)?),
        progress: serde_json::from_value::<Progress>(header.progress)?,
    })
}

/// The progress stays unread, since another version may lay it out otherwise.
fn read_header(bytes: &[u8]) -> Result<Header<serde_json::Value>> {
    let (_, metadata) = SafeTensors::read_metadata(bytes)?;
    let json = metadata.metadata().as_ref().and_then(|entries| entries.get(HEADER));
    let header: Header<_> = serde_json::from_str(json.context("Rookling did not write it")?)?;
    let version = header.version;
    ensure!(
        version == VERSION,
        "it has format version {version}, and this Rookling reads {VERSION}"
    );
    Ok(header)
}

fn checksum(contents: &[&[u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    contents.iter().for_each(|bytes| hasher.update(bytes));
    hasher.finalize()
}
