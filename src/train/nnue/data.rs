//! Finds and reads the training files, and sets some of their positions aside.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bulletformat::ChessBoard;

use super::lambda_return;
use super::sample::{RECORD_LEN, parse_record};

/// What the names of data files in a folder end with.
const EXTENSIONS: [&str; 3] = ["bin", "bullet", "data"];
/// Neighbouring records come from one game, so they are held out in runs of several games.
const BLOCK_LEN: usize = 1024;
const BLOCKS_PER_HELD_OUT: usize = 40;

/// Positions to learn from, and others to be tested on.
#[derive(Default)]
pub struct Data {
    pub training: Vec<ChessBoard>,
    pub held_out: Vec<ChessBoard>,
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
                let left_over = data.read(&file, lambda).with_context(|| context(&file))?;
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

    /// Adds a file's records, and counts the bytes after them that a writer had not finished.
    fn read(&mut self, path: &Path, lambda: f32) -> Result<u64> {
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "it is not a regular file");
        let (len, record_len) = (metadata.len(), RECORD_LEN as u64);
        ensure!(
            len == 0 || len >= record_len,
            "it is shorter than one record of {RECORD_LEN} bytes"
        );
        let count = usize::try_from(len / record_len)?;
        self.training.try_reserve(count).context("it does not fit in memory")?;
        let first = self.training.len();
        let mut reader = BufReader::new(File::open(path)?);
        let mut bytes = [0; RECORD_LEN];
        for number in 1..=count {
            reader.read_exact(&mut bytes)?;
            let record = parse_record(&bytes)
                .with_context(|| format!("record {number} is not a bulletformat position"))?;
            self.training.push(record);
        }
        lambda_return::label(&mut self.training[first..], lambda);
        Ok(len % record_len)
    }

    fn hold_out(&mut self) {
        let mut blocks = (0..).map(|index: usize| index / BLOCK_LEN + 1);
        let is_chosen = |_: &mut _| {
            blocks.next().is_some_and(|block| block.is_multiple_of(BLOCKS_PER_HELD_OUT))
        };
        self.held_out = self.training.extract_if(.., is_chosen).collect();
    }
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
