//! The file that records are appended to, which survives a run being killed at any moment.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use bulletformat::{BulletFormat, ChessBoard};

use crate::files::printable_path;
use crate::train::record::{self, RECORD_LEN};

/// A file of whole records.
pub struct Output {
    file: File,
    path: PathBuf,
    records: u64,
}

impl Output {
    /// Creates the file or continues it, dropping a last record that was cut short.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let (file, records) = open_at_end(path)
            .with_context(|| format!("cannot write training data to {}", path.display()))?;
        Ok(Self { file, path: path.to_owned(), records })
    }

    /// How many records the file holds.
    pub fn len(&self) -> u64 {
        self.records
    }

    /// Adds records.
    pub fn append(&mut self, records: &[ChessBoard]) -> anyhow::Result<()> {
        self.file
            .write_all(ChessBoard::as_bytes_slice(records))
            .with_context(|| format!("cannot write to {}", self.path.display()))?;
        self.records += records.len() as u64;
        Ok(())
    }

    /// Prints what the file holds now.
    pub fn summarise(&self) -> anyhow::Result<()> {
        Ok(writeln!(io::stdout(), "{} positions in {}", self.records, printable_path(&self.path))?)
    }
}

fn open_at_end(path: &Path) -> anyhow::Result<(File, u64)> {
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    // A file system without locks is no reason to refuse.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is writing to it");
    }
    let bytes = file.metadata()?.len();
    let mut first = [0; RECORD_LEN];
    if bytes > 0 && !(file.read_exact(&mut first).is_ok() && record::parse(&first).is_ok()) {
        bail!("it holds something else");
    }
    let records = bytes / RECORD_LEN as u64;
    file.set_len(records * RECORD_LEN as u64)?;
    io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
    Ok((file, records))
}
