//! The folder of the player's games, and reading a game back.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, bail, ensure};

use super::file::{GameFile, shown};
use crate::chess::pgn::Reader;
use crate::coach::play::Record;
use crate::files;

/// The environment variable that moves the folder.
const FOLDER_VARIABLE: &str = "ROOKLING_GAMES";
/// Far more than one game takes. It keeps a database, named by mistake, out of memory.
const MAX_FILE_MB: usize = 2;

/// Where games are saved unless the player names a file.
pub fn folder() -> PathBuf {
    let chosen = env::var_os(FOLDER_VARIABLE).filter(|path| !path.is_empty());
    let usual = || dirs::data_dir().unwrap_or_default().join("rookling").join("games");
    chosen.map_or_else(usual, PathBuf::from)
}

/// Writes a game to a new file in the folder, named after the time.
pub fn add(pgn: &str) -> anyhow::Result<GameFile> {
    let folder = folder();
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", shown(&folder)))?;
    let name = chrono::Local::now().format("%Y-%m-%d-%H%M.pgn").to_string();
    Ok(GameFile::create_beside(&folder.join(name), pgn)?)
}

/// The unfinished game that was played last, or if all are over, the last of those.
pub fn latest() -> anyhow::Result<(Record, GameFile)> {
    let folder = folder();
    let mut finished = None;
    for path in newest_first(&folder) {
        match load(&path) {
            Ok((record, file)) if record.finish().is_none() => return Ok((record, file)),
            Ok(game) => finished = finished.or(Some(game)),
            Err(error) => files::warn(format_args!("{error:#}")),
        }
    }
    finished.with_context(|| {
        let folder = shown(&folder);
        format!("there is no game to resume in {folder}; for one saved elsewhere, add --pgn FILE")
    })
}

fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
    let mut files: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(dated).collect();
    files.retain(|(_, path)| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn")));
    files.sort();
    files.into_iter().rev().map(|(_, path)| path).collect()
}

/// The game in a file. It must be the only one, since saving it will replace the whole file.
pub fn load(path: &Path) -> anyhow::Result<(Record, GameFile)> {
    read_only_game(path).with_context(|| format!("cannot resume {}", shown(path)))
}

fn read_only_game(path: &Path) -> anyhow::Result<(Record, GameFile)> {
    let limit = MAX_FILE_MB << 20;
    let mut content = Vec::new();
    fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut content)?;
    ensure!(content.len() <= limit, "it is over the limit of {MAX_FILE_MB} MB");
    let mut games: Vec<_> = Reader::new(&content[..]).take(2).collect();
    ensure!(games.len() < 2, "it holds more than one game; copy yours into a file of its own");
    let pgn = games.pop().context("it holds no game")??;
    if let Some(warning) = pgn.warnings.first() {
        bail!("{warning}");
    }
    Ok((Record::from_pgn(pgn), GameFile::existing(path, content)))
}
