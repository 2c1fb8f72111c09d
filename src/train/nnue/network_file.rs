//! Reads networks, and writes them so that a crash or a slip of the hand loses nothing.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::eval::nnue::{Network, NetworkError, Weights};
use crate::files::{self, Draft};

/// The weights in a network file, or the built-in ones for the name `embedded`.
pub fn load(path: &Path) -> Result<Weights, NetworkError> {
    if path == Path::new("embedded") {
        return Ok(Network::embedded().weights());
    }
    Ok(Network::load(path)?.weights())
}

/// The weights that a training starts from.
pub fn load_parent(path: &Path) -> Result<Weights> {
    load(path).with_context(|| format!("can't continue from {}", path.display()))
}

/// Fails now, rather than after the training, if `path` can't or shouldn't be written.
pub fn check(path: &Path) -> Result<()> {
    let is_empty_file = path.metadata().is_ok_and(|found| found.is_file() && found.len() == 0);
    if !is_empty_file
        && let Err(cause @ (NetworkError::Magic | NetworkError::NotAFile)) = Network::load(path)
    {
        bail!("won't overwrite {}: {cause}", path.display());
    }
    Draft::new(path).map(drop).with_context(|| cannot_write(path))
}

/// Replaces `path` in one step, with weights that the engine accepts.
pub fn save(path: &Path, weights: &Weights) -> Result<Network> {
    let network = Network::new(weights).context("training diverged; lower --rate")?;
    files::replace(path, &weights.to_bytes()).with_context(|| cannot_write(path))?;
    Ok(network)
}

fn cannot_write(path: &Path) -> String {
    format!("can't write {}", path.display())
}
