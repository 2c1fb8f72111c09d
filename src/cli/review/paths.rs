//! Turns the files and folders on the command line into a list of files.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use walkdir::WalkDir;

use super::streams;

/// The files themselves, and the PGN files in and below the folders, in the order of their names.
pub fn files(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if streams::is_stdin(path) || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let known = files.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            files.extend(Some(entry?.into_path()).filter(|file| is_pgn(file) && file.is_file()));
        }
        ensure!(files.len() > known, "there is no .pgn file in {}", streams::name(path));
    }
    Ok(files)
}

/// Packed or not. Hidden files are drafts, or what a system keeps about other files.
fn is_pgn(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let endings = [".pgn", ".pgn.gz", ".pgn.bz2", ".pgn.xz", ".pgn.zst"];
    !name.starts_with('.') && endings.iter().any(|ending| name.ends_with(ending))
}
