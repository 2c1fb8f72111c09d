//! The player's name, which is kept in the games folder from one day to the next.

use std::fs;
use std::path::PathBuf;

use super::archive;
use super::file::shown;
use crate::chess::text;
use crate::files;

/// More than any name takes, and far less than PGN allows in a tag.
const MAX_CHARACTERS: usize = 60;

/// Reads `--name`.
pub fn parse(name: &str) -> Result<String, String> {
    let name = text::printable(name).trim().to_owned();
    let is_short = name.chars().count() <= MAX_CHARACTERS;
    is_short.then_some(name).ok_or(format!("a name may have {MAX_CHARACTERS} characters"))
}

/// Keeps a name for later games. The game goes on even if that fails.
pub fn remember(name: &str) {
    let kept = fs::create_dir_all(archive::folder())
        .and_then(|()| files::replace(&path(), name.as_bytes()));
    if let Err(error) = kept {
        files::warn(format_args!("cannot keep your name in {}: {error}", shown(&path())));
    }
}

/// The name that was last given, unless that was empty.
pub fn remembered() -> Option<String> {
    parse(&text::decode(&fs::read(path()).ok()?)).ok().filter(|name| !name.is_empty())
}

fn path() -> PathBuf {
    archive::folder().join("name.txt")
}
