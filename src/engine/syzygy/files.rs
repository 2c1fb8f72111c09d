//! Finds the table files, and stops using those that turn out to be damaged.

#![allow(unsafe_code)]

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arc_swap::ArcSwap;
use shakmaty::Chess;
use shakmaty_syzygy::{Material, Metric, ProbeError, Syzygy, SyzygyError};

type Prober = shakmaty_syzygy::Tablebase<Chess>;

/// The usable table files, shared by all search threads.
pub struct Tables {
    /// Replaced by one without the file when a file fails, so that probes take no lock.
    prober: ArcSwap<Prober>,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    /// In the order of their folders. Of two copies of a table, the first is used.
    files: Vec<PathBuf>,
    /// The names of the tables that the user has been told about.
    reported: HashSet<String>,
    faults: Vec<String>,
}

impl Tables {
    /// The tables in a `PATH`-like list of folders, if there are any, and messages for the user.
    pub fn find(paths: &str) -> (Option<Self>, Vec<String>) {
        let mut files = Vec::new();
        let mut messages = Vec::new();
        for folder in std::env::split_paths(paths).filter(|folder| folder != Path::new("")) {
            let name = folder.display();
            match tables_in(&folder, &mut messages) {
                Ok(found) if found.is_empty() => {
                    messages.push(format!("no Syzygy tables in the folder {name}"));
                }
                Ok(found) => files.extend(found),
                Err(error) => {
                    messages.push(format!("cannot read the Syzygy folder {name}: {error}"));
                }
            }
        }
        if files.is_empty() {
            return (None, messages);
        }
        let prober = prober_of(&files);
        messages.push(format!(
            "found {} WDL and {} DTZ Syzygy tables, of up to {} pieces",
            count(&files, Metric::Wdl),
            count(&files, Metric::Dtz),
            prober.max_pieces()
        ));
        let ledger = Mutex::new(Ledger { files, ..Ledger::default() });
        (Some(Self { prober: ArcSwap::from_pointee(prober), ledger }), messages)
    }

    /// The most pieces in any table.
    pub fn max_pieces(&self) -> usize {
        self.prober.load().max_pieces()
    }

    /// Runs a probe. A file that fails is reported and dropped, and the probe is run without it.
    pub fn read<T>(
        &self,
        probe: impl Fn(&Prober) -> Result<T, SyzygyError>,
    ) -> Result<T, SyzygyError> {
        loop {
            let prober = self.prober.load();
            match probe(&prober) {
                Err(SyzygyError::ProbeFailed { metric, material, error })
                    if self.retire(&prober, metric, &material, &error) => {}
                result => return result,
            }
        }
    }

    /// Tells the user, once, of the table whose absence caused an error.
    pub fn report_missing(&self, error: &SyzygyError) {
        if let SyzygyError::MissingTable { metric, material } = error {
            let name = format!("{material}.{}", extension(*metric));
            let mut ledger = self.ledger();
            if ledger.reported.insert(name.clone()) {
                ledger.faults.push(format!("the Syzygy file {name} is missing"));
            }
        }
    }

    /// The messages since the last call.
    pub fn take_faults(&self) -> Vec<String> {
        std::mem::take(&mut self.ledger().faults)
    }

    /// Drops the file that failed in `used`. Returns whether there is now another prober to try.
    fn retire(
        &self,
        used: &Arc<Prober>,
        metric: Metric,
        material: &Material,
        error: &ProbeError,
    ) -> bool {
        let mut ledger = self.ledger();
        if !Arc::ptr_eq(used, &self.prober.load()) {
            return true;
        }
        let name = format!("{material}.{}", extension(metric));
        let Some(index) = ledger.files.iter().position(|file| is_table(file, &name)) else {
            return false;
        };
        let file = ledger.files.remove(index);
        ledger.faults.push(unusable(&file, &describe(error)));
        ledger.reported.insert(name);
        self.prober.store(Arc::new(prober_of(&ledger.files)));
        true
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The tables in one folder, going by name and size. Their contents are read when first probed.
fn tables_in(folder: &Path, messages: &mut Vec<String>) -> io::Result<Vec<PathBuf>> {
    let mut files =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.sort();
    let mut checker = empty_prober();
    files.retain(|file| {
        let Err(error) = checker.add_file(file) else { return true };
        match error.kind() {
            ErrorKind::InvalidInput => {} // Not named like a table.
            ErrorKind::InvalidData => messages.push(unusable(file, "its size is wrong")),
            _ => messages.push(unusable(file, &error.to_string())),
        }
        false
    });
    Ok(files)
}

fn prober_of(files: &[PathBuf]) -> Prober {
    let mut prober = empty_prober();
    // The copy that is added last wins.
    for file in files.iter().rev() {
        // A file that has gone since it was found is reported as missing when it is needed.
        prober.add_file(file).ok();
    }
    prober
}

#[cfg(target_pointer_width = "64")]
fn empty_prober() -> Prober {
    // SAFETY: mapping is sound as long as nobody changes a file while it is mapped. Tables are
    // written once and then only read, which every engine that maps them relies on.
    unsafe { Prober::with_mmap_filesystem() }
}

#[cfg(not(target_pointer_width = "64"))]
fn empty_prober() -> Prober {
    Prober::new()
}

fn extension(metric: Metric) -> &'static str {
    match metric {
        Metric::Wdl => Chess::TBW.ext,
        Metric::Dtz => Chess::TBZ.ext,
    }
}

/// How many different tables of one kind there are.
fn count(files: &[PathBuf], metric: Metric) -> usize {
    let of_kind = files.iter().filter(|file| file.extension() == Some(extension(metric).as_ref()));
    of_kind.map(|file| file.file_name()).collect::<HashSet<_>>().len()
}

/// Whether a file is the table `name`, such as `KRvKP.rtbw`, whichever side it names first.
fn is_table(file: &Path, name: &str) -> bool {
    fn parts(name: &str) -> Option<(&str, &str, &str)> {
        let (sides, extension) = name.split_once('.')?;
        let (first, second) = sides.split_once('v')?;
        Some((first.min(second), first.max(second), extension))
    }
    file.file_name().and_then(OsStr::to_str).and_then(parts) == parts(name)
}

fn describe(error: &ProbeError) -> String {
    match error {
        ProbeError::Read { error } if error.kind() == ErrorKind::UnexpectedEof => {
            "it is cut short or damaged".to_owned()
        }
        ProbeError::Read { error } => error.to_string(),
        ProbeError::Magic { .. } => "it is damaged or not a Syzygy table".to_owned(),
        ProbeError::CorruptedTable { .. } => "it is damaged".to_owned(),
    }
}

fn unusable(file: &Path, cause: &str) -> String {
    format!("not using the Syzygy file {}: {cause}", file.display())
}
