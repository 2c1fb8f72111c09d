//! The folder of the player's games, and reading a game back.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, bail, ensure};

use super::file::{GameFile, shown};
use crate::chess::pgn::{Dialect, Reader};
use crate::cli::dialect::guess_warning;
use crate::coach::play::{PastGame, Record};
use crate::files::{self, Unpacked};

/// The environment variable that moves the folder.
const FOLDER_VARIABLE: &str = "ROOKLING_GAMES";
/// Far more than one game takes. It keeps a database, named by mistake, out of memory.
const MAX_FILE_MB: usize = 2;
/// How many of the latest files are read for the advice on the next level.
const RECENT_FILES: usize = 30;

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
    files::clear_stale_drafts(&folder, is_early_draft);
    let name = chrono::Local::now().format("%Y-%m-%d-%H%M.pgn").to_string();
    Ok(GameFile::create_beside(&folder.join(name), pgn)?)
}

/// The first release gave its drafts names such as `.rooklingAb12Cd`, and never cleared them.
fn is_early_draft(name: &str) -> bool {
    let is_random = |rest: &str| {
        rest.len() == 6 && rest.chars().all(char::is_alphanumeric) && rest != rest.to_lowercase()
    };
    name.strip_prefix(".rookling").is_some_and(is_random)
}

/// A game that has been read back.
pub struct Loaded {
    pub record: Record,
    pub file: GameFile,
    /// False if saving the game in its file would lose or garble anything that is there.
    pub may_be_replaced: bool,
    pub warning: Option<String>,
}

/// The unfinished game that was played last, or if all are over, the last of those.
pub fn latest(dialect: &Dialect) -> anyhow::Result<Loaded> {
    let folder = folder();
    let mut finished = None;
    for path in newest_first(&folder) {
        match load(&path, dialect) {
            Ok(game) if game.record.finish().is_none() => return Ok(game),
            Ok(game) => finished = finished.or(Some(game)),
            Err(error) => files::warn(format_args!("{error:#}")),
        }
    }
    finished.with_context(|| {
        let folder = shown(&folder);
        format!("there is no game to resume in {folder}; for one saved elsewhere, add --pgn FILE")
    })
}

/// The games that this player has finished lately, the newest first, but for the one in `own`.
pub fn past_games(name: Option<&str>, own: Option<&Path>) -> Vec<PastGame> {
    let own = own.and_then(|path| path.canonicalize().ok());
    let paths = newest_first(&folder()).into_iter().take(RECENT_FILES);
    let others = paths.filter(|path| path.canonicalize().ok() != own);
    let records = others.filter_map(|path| Some(load(&path, &Dialect::default()).ok()?.record));
    records
        .filter(|record| record.player_name() == name)
        .filter_map(|it| PastGame::of(&it))
        .collect()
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
pub fn load(path: &Path, dialect: &Dialect) -> anyhow::Result<Loaded> {
    read_only_game(path, dialect.clone()).with_context(|| format!("cannot resume {}", shown(path)))
}

fn read_only_game(path: &Path, mut dialect: Dialect) -> anyhow::Result<Loaded> {
    let content = read_all(fs::File::open(path)?)?;
    let text = read_all(Unpacked::new(&content[..])?.single_file()?)?;
    // The game is saved as UTF-8, and the same command may well be run again.
    dialect.encoding.take_if(|it| it.is_ascii_compatible() && str::from_utf8(&text).is_ok());

    let mut reader = Reader::in_dialect(&text[..], &dialect);
    let pgn = reader.next().context("it holds no game")?;
    ensure!(
        reader.next().is_none(),
        "it holds more than one game; copy yours into a file of its own"
    );
    let pgn = pgn?;
    if let Some(warning) = pgn.warnings.first() {
        bail!("{warning}");
    }
    ensure!(pgn.moves().count() == pgn.line.nodes.len(), "its main line has a null move");
    let is_guessed = reader.has_guessed_text();
    Ok(Loaded {
        record: Record::from_pgn(pgn),
        may_be_replaced: !is_guessed && !reader.has_skipped_text() && text == content,
        warning: is_guessed.then(|| guess_warning(&shown(path), &dialect)),
        file: GameFile::existing(path, content.clone()),
    })
}

fn read_all(source: impl Read) -> anyhow::Result<Vec<u8>> {
    let limit = MAX_FILE_MB << 20;
    let mut content = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut content)?;
    ensure!(content.len() <= limit, "it is over the limit of {MAX_FILE_MB} MB");
    Ok(content)
}
