//! The files of a run.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::checkpoint;
use super::state::State;
use crate::files;

const CHECKPOINT: &str = "checkpoint.safetensors";
const LATEST: &str = "latest.nnue";
const BEST: &str = "best.nnue";
/// It is made first and stays locked, so it marks the folder as a run's, and the run as busy.
const LOG: &str = "learn.log";
const GAMES: &str = "games";
const MEGABYTE: u64 = 1 << 20;

/// Where the run in `folder` keeps its checkpoint.
pub fn checkpoint_in(folder: &Path) -> PathBuf {
    folder.join(CHECKPOINT)
}

/// A run's folder, which no other run is using.
pub struct Folder {
    path: PathBuf,
    log: File,
}

impl Folder {
    /// Opens a run's folder, or makes one of a new or empty folder.
    pub fn open(path: &Path) -> Result<Self> {
        Self::lock(path).with_context(|| format!("can't learn in {}", path.display()))
    }

    fn lock(path: &Path) -> Result<Self> {
        fs::create_dir_all(path)?;
        let is_ours = path.join(LOG).exists() || fs::read_dir(path)?.next().is_none();
        ensure!(is_ours, "it holds other files, and no {LOG}");
        let log = File::options().append(true).create(true).read(true).open(path.join(LOG))?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = log.try_lock() {
            bail!("another run is using it");
        }
        fs::create_dir_all(path.join(GAMES))?;
        Ok(Self { path: path.to_owned(), log })
    }

    /// The state after the last finished round, unless the run is new.
    pub fn load(&self) -> Result<Option<State>> {
        let path = checkpoint_in(&self.path);
        let is_new = !path.exists() && !self.path.join(BEST).exists();
        if is_new { Ok(None) } else { checkpoint::load(&path).map(Some) }
    }

    /// Replaces the checkpoint, and then the networks that follow from it.
    pub fn save(&self, state: &State) -> Result<()> {
        self.replace(CHECKPOINT, &checkpoint::to_bytes(state)?)?;
        self.replace(LATEST, &state.latest()?.weights().to_bytes())?;
        self.replace(BEST, &state.best.weights().to_bytes())
    }

    fn replace(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        files::replace(&path, contents).with_context(|| format!("can't write {}", path.display()))
    }

    /// Adds a line to the log.
    pub fn log(&self, line: &str) -> Result<()> {
        writeln!(&self.log, "{line}").with_context(|| format!("can't write to {LOG}"))
    }

    /// The file of a round's games.
    pub fn shard(&self, round: u64) -> PathBuf {
        self.path.join(GAMES).join(format!("{round:06}.bin"))
    }

    /// Deletes the oldest games until `round` can write so many `bytes` within the budget.
    pub fn make_room(&self, round: u64, bytes: u64, budget_mb: u32) -> Result<()> {
        let size = |name| self.path.join(name).metadata().map_or(0, |file| file.len());
        // While a file is replaced, it is there twice. The rest is for the log's growth.
        let others = 2 * size(CHECKPOINT) + size(LATEST) + size(BEST) + size(LOG) + MEGABYTE;
        let Some(mut room) = (u64::from(budget_mb) * MEGABYTE).checked_sub(others + bytes) else {
            bail!("--disk must be at least {} for this run", (others + bytes).div_ceil(MEGABYTE));
        };
        for (&number, &len) in self.shards()?.range(..round).rev() {
            if len > room {
                fs::remove_file(self.shard(number))?;
            }
            room = room.saturating_sub(len);
        }
        Ok(())
    }

    /// The size of each round's shard.
    fn shards(&self) -> Result<BTreeMap<u64, u64>> {
        let mut shards = BTreeMap::new();
        for entry in fs::read_dir(self.path.join(GAMES))? {
            let path = entry?.path();
            let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
            if let Some(number) = number.filter(|&number| self.shard(number) == path) {
                shards.insert(number, path.metadata()?.len());
            }
        }
        Ok(shards)
    }
}
