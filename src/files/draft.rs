//! Replaces a file in one step, so that a kill or a full disk leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

/// How the name of every draft starts.
const PREFIX: &str = ".rookling-draft-";
/// Far longer than it takes to lock a draft that has just been made.
const TIME_TO_LOCK: Duration = Duration::from_secs(60);

/// Gives a file its new contents in one step.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write_all(contents)?;
    draft.commit()
}

/// A file's next contents, kept beside it until they are complete. Dropping it changes nothing.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Fails at once if `path` cannot be replaced, so it also serves as a check before long work.
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = behind_links(path)?;
        let permissions = old_permissions(&target)?;
        let folder = target.parent().unwrap_or(&target);
        clear_stale_drafts(folder, |name| name.starts_with(PREFIX));
        // Made by hand, so that it gets a new file's usual permissions rather than private ones.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().prefix(PREFIX).make_in(folder, create)?;
        // Some file systems have no locks or no permissions, and the contents matter more.
        file.as_file().try_lock().ok();
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions).ok();
        }
        Ok(Self { file, target })
    }

    /// Puts the draft in the file's place.
    pub fn commit(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        Ok(self.file.persist(&self.target).map(drop)?)
    }

    /// Like [`Self::commit`], but fails with `AlreadyExists` rather than replace a file.
    pub fn commit_new(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        Ok(self.file.persist_noclobber(&self.target).map(drop)?)
    }
}

/// Writes past `NamedTempFile`, whose errors would name the draft, which the user never sees.
impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}

/// Removes the drafts that killed runs have left in a folder.
pub fn clear_stale_drafts(folder: &Path, is_draft_name: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = is_draft_name(&entry.file_name().to_string_lossy())
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft && is_stale(&entry.path()).unwrap_or(false) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// A run locks its draft before it writes to it, and the lock ends with the run.
fn is_stale(draft: &Path) -> io::Result<bool> {
    let file = File::open(draft)?;
    let metadata = file.metadata()?;
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > TIME_TO_LOCK);
    Ok((metadata.len() > 0 || is_old) && file.try_lock().is_ok())
}

/// Renaming onto a symbolic link would replace the link, not the file that it names.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Err(error), Ok(missing)) if error.kind() == ErrorKind::NotFound => {
            behind_links(&path.with_file_name(missing))
        }
        (found, _) => found.or_else(|_| std::path::absolute(path)),
    }
}

/// `None` if there is no file, and an error if there is one that may not be replaced.
fn old_permissions(path: &Path) -> io::Result<Option<fs::Permissions>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(old) => Ok(Some(old.permissions())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap().flatten();
        let mut names: Vec<_> = entries.map(|it| it.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn the_file_changes_only_when_the_draft_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        replace(&path, b"old").unwrap();
        let [mut kept, mut dropped] = [(); 2].map(|()| Draft::new(&path).unwrap());
        kept.write_all(b"new").unwrap();
        dropped.write_all(b"never").unwrap();
        assert_eq!(dropped.commit_new().unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        kept.commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(names(folder.path()), ["a"]);
    }

    #[test]
    fn stale_drafts_are_cleared_and_live_ones_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let mut live = Draft::new(&folder.path().join("a")).unwrap();
        live.write_all(b"a").unwrap();
        for name in [".rookling-draft-killed", ".rooklingconfig"] {
            fs::write(folder.path().join(name), "text").unwrap();
        }
        replace(&folder.path().join("b"), b"b").unwrap();
        live.commit().unwrap();
        assert_eq!(names(folder.path()), [".rooklingconfig", "a", "b"]);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        replace(&link, b"first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        replace(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"second");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

        fs::set_permissions(&file, fs::Permissions::from_mode(0o400)).unwrap();
        assert_eq!(replace(&file, b"").unwrap_err().to_string(), "it is read-only");
        assert!(replace(folder.path(), b"").is_err());
    }
}
