//! Writes the network so that a crash or a slip of the hand loses nothing.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::eval::nnue::{Network, NetworkError, Weights};

/// Fails now, rather than after the training, if `path` can't or shouldn't be written.
pub fn check(path: &Path) -> Result<()> {
    let is_empty_file = path.metadata().is_ok_and(|found| found.is_file() && found.len() == 0);
    if !is_empty_file
        && let Err(cause @ (NetworkError::Magic | NetworkError::NotAFile)) = Network::load(path)
    {
        bail!("won't overwrite {}: {cause}", path.display());
    }
    temporary_beside(path).map(drop).with_context(|| cannot_write(path))
}

/// Replaces `path` in one step, with weights that the engine accepts.
pub fn save(path: &Path, weights: &Weights) -> Result<Network> {
    let network = Network::new(weights).context("training diverged; lower --rate")?;
    let write = || -> Result<()> {
        let mut file = temporary_beside(path)?;
        file.write_all(&weights.to_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))?;
    Ok(network)
}

fn temporary_beside(path: &Path) -> Result<NamedTempFile> {
    let folder = path.parent().context("it is not a file's name")?;
    // Made by hand, so that it gets a new file's usual permissions rather than private ones.
    Ok(tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?)
}

fn cannot_write(path: &Path) -> String {
    format!("can't write {}", path.display())
}
