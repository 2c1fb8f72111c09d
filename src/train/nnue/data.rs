//! Finds and reads the training files, and sets some of their positions aside.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::example::Example;
use super::lambda_return;
use crate::train::record::{self, RECORD_LEN, plies_between};

/// What the names of data files in a folder end with.
const EXTENSIONS: [&str; 3] = ["bin", "bullet", "data"];
/// Neighbouring records come from one game, so they are held out in runs of several games.
const BLOCK_LEN: usize = 1024;
const BLOCKS_PER_HELD_OUT: usize = 40;

/// Positions to learn from, and others to be tested on.
#[derive(Default)]
pub struct Data {
    pub training: Vec<Example>,
    pub held_out: Vec<Example>,
}

impl Data {
    /// Reads files, and the data files in folders. Each is read once, however often it is named.
    pub fn load(paths: &[PathBuf], lambda: f32, warnings: &mut impl Write) -> Result<Self> {
        let mut data = Self::default();
        let mut seen = std::collections::HashSet::new();
        for path in paths {
            let context = |path: &Path| format!("can't train on {}", path.display());
            for file in files_at(path).with_context(|| context(path))? {
                if !seen.insert(file.canonicalize().with_context(|| context(&file))?) {
                    continue;
                }
                let left_over =
                    read(&file, lambda, &mut data.training).with_context(|| context(&file))?;
                if left_over > 0 {
                    let file = crate::files::printable_path(&file);
                    writeln!(
                        warnings,
                        "warning: {file} is cut short; its last {left_over} bytes are left out"
                    )?;
                }
            }
        }
        ensure!(!data.training.is_empty(), "there are no positions to train on");
        data.hold_out();
        Ok(data)
    }

    fn hold_out(&mut self) {
        let mut blocks = (0..).map(|index: usize| index / BLOCK_LEN + 1);
        let is_chosen = |_: &mut _| {
            blocks.next().is_some_and(|block| block.is_multiple_of(BLOCKS_PER_HELD_OUT))
        };
        self.held_out = self.training.extract_if(.., is_chosen).collect();
    }
}

/// Adds a file's records to `examples`, and counts the bytes after them that a writer had not
/// finished.
pub fn read(path: &Path, lambda: f32, examples: &mut Vec<Example>) -> Result<u64> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a regular file");
    let (len, record_len) = (metadata.len(), RECORD_LEN as u64);
    ensure!(len == 0 || len >= record_len, "it is shorter than one record of {RECORD_LEN} bytes");
    let count = usize::try_from(len / record_len)?;
    examples.try_reserve_exact(count).context("it does not fit in memory")?;
    let mut reader = BufReader::new(File::open(path)?);
    let (mut bytes, mut game) = ([0; RECORD_LEN], Vec::new());
    for number in 1..=count {
        reader.read_exact(&mut bytes)?;
        let record = record::parse(&bytes)
            .with_context(|| format!("record {number} is not a bulletformat position"))?;
        if game.last().is_some_and(|last| plies_between(last, &record).is_none()) {
            lambda_return::label(&game, lambda, examples);
            game.clear();
        }
        game.push(record);
    }
    lambda_return::label(&game, lambda, examples);
    Ok(len % record_len)
}

/// The file itself, or a folder's data files in the order of their names.
fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata()?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| is_data(file));
    files.sort();
    ensure!(!files.is_empty(), "no file in it ends with .{}", EXTENSIONS.join(" or ."));
    Ok(files)
}

fn is_data(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    !path.is_dir() && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
