//! Turns the games that OpenBench returns into training data.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use bulletformat::ChessBoard;
use bzip2::read::MultiBzDecoder;
use indicatif::{ProgressBar, ProgressStyle};
use shakmaty::{Chess, Position};

use super::output::Output;
use super::records::GameRecords;
use crate::chess::pgn::{self, PgnError, PgnGame};
use crate::chess::text;
use crate::eval::{Score, wdl};

const BZIP2_MAGIC: &[u8] = b"BZh";
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const TAR_MAGIC: &[u8] = b"ustar";
const TAR_MAGIC_OFFSET: usize = 257;
/// A compressed tar of compressed files has three.
const MAX_LAYERS: usize = 4;
/// The Termination tags of games that were decided on the board, and not by a clock or a crash.
const FAIR_ENDINGS: [&str; 2] = ["normal", "adjudication"];

/// Appends the positions in `inputs` to `output`. It keeps what it can, and fails at the end if a
/// file was damaged.
pub fn run(inputs: &[PathBuf], output: &Path) -> anyhow::Result<()> {
    // A mistyped name is found before anything is written, so the command can simply be run again.
    let bytes = inputs.iter().map(|path| size_of_input(path)).sum::<anyhow::Result<u64>>()?;
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left")?;
    let mut importer = Importer {
        output: Output::open(output)?,
        progress: ProgressBar::new(bytes).with_style(style),
        games: 0,
        skipped_games: 0,
        failed_files: 0,
    };
    let before = importer.output.len();
    for path in inputs {
        let mut file = importer.progress.wrap_read(File::open(path)?);
        importer.read_file(&path.display().to_string(), &mut file, MAX_LAYERS)?;
    }

    let Importer { output, progress, games, skipped_games, failed_files } = importer;
    progress.finish_and_clear();
    let added = output.len() - before;
    writeln!(io::stdout(), "added {added} positions from {games} games; skipped {skipped_games}")?;
    output.summarise()?;
    ensure!(failed_files == 0, "{failed_files} of the files could not be read in full");
    ensure!(added > 0, "no finished game has scores in its comments, such as {{+0.31/12}}");
    Ok(())
}

fn size_of_input(path: &Path) -> anyhow::Result<u64> {
    let context = || format!("cannot import {}", path.display());
    let metadata = path.metadata().with_context(context)?;
    ensure!(!metadata.is_dir(), "{}: it is a folder, so name the files in it", context());
    Ok(metadata.len())
}

struct Importer {
    output: Output,
    progress: ProgressBar,
    games: u64,
    skipped_games: u64,
    failed_files: u64,
}

impl Importer {
    /// Imports a file or a member of an archive. Only a failure to write is an error.
    fn read_file(&mut self, name: &str, file: &mut dyn Read, layers: usize) -> anyhow::Result<()> {
        match self.unpack(name, file, layers) {
            Err(Failure::Input(cause)) => {
                self.failed_files += 1;
                self.warn(name, &cause.to_string());
                Ok(())
            }
            Err(Failure::Output(error)) => Err(error),
            Ok(()) => Ok(()),
        }
    }

    /// Tells the formats apart by their first bytes, whatever the file is called.
    fn unpack(&mut self, name: &str, file: &mut dyn Read, layers: usize) -> Result<(), Failure> {
        let mut head = Vec::new();
        file.take((TAR_MAGIC_OFFSET + TAR_MAGIC.len()) as u64).read_to_end(&mut head)?;
        let whole = Cursor::new(&head).chain(file);
        let layers =
            layers.checked_sub(1).ok_or(io::Error::other("it is packed too many times"))?;
        if head.get(TAR_MAGIC_OFFSET..) == Some(TAR_MAGIC) {
            self.read_tar(name, whole, layers)
        } else if head.starts_with(BZIP2_MAGIC) {
            self.unpack(name, &mut MultiBzDecoder::new(whole), layers)
        } else if head.starts_with(GZIP_MAGIC) {
            Err(io::Error::other("it is compressed with gzip: unpack it first").into())
        } else {
            self.read_games(name, whole)
        }
    }

    fn read_tar(&mut self, name: &str, file: impl Read, layers: usize) -> Result<(), Failure> {
        for member in tar::Archive::new(file).entries()? {
            let mut member = member?;
            let member_name = text::decode(&member.path_bytes()).into_owned();
            if member.header().entry_type().is_file() && is_pgn_name(&member_name) {
                self.read_file(&format!("{name}: {member_name}"), &mut member, layers)
                    .map_err(Failure::Output)?;
            }
        }
        Ok(())
    }

    fn read_games(&mut self, name: &str, file: impl Read) -> Result<(), Failure> {
        let mut games = pgn::Reader::new(file).peekable();
        games.peek().ok_or(io::Error::other("it holds no games"))?;
        for game in games {
            let records = match game {
                Ok(game) => records_of(&game),
                Err(PgnError::Io(error)) => return Err(error.into()),
                Err(fault) => {
                    self.warn(name, &fault.to_string());
                    Vec::new()
                }
            };
            self.output.append(&records).map_err(Failure::Output)?;
            *(if records.is_empty() { &mut self.skipped_games } else { &mut self.games }) += 1;
        }
        Ok(())
    }

    fn warn(&self, name: &str, cause: &str) {
        let message = format!("warning: {name}: {cause}");
        // A closed stderr is no reason to stop the import.
        self.progress.suspend(|| writeln!(io::stderr(), "{}", text::printable(&message)).ok());
    }
}

/// A file that cannot be read is passed over, but an output that cannot be written ends the run.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] io::Error),
    #[error(transparent)]
    Output(anyhow::Error),
}

/// macOS adds a hidden `._name` beside each file that it packs.
fn is_pgn_name(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    !name.starts_with("._") && (name.ends_with(".pgn") || name.ends_with(".bz2"))
}

/// A game's records. One without a result, or lost on time or to a crash, has none.
fn records_of(game: &PgnGame) -> Vec<ChessBoard> {
    let is_fair = |ending: &str| FAIR_ENDINGS.iter().any(|fair| fair.eq_ignore_ascii_case(ending));
    let outcome = game.outcome.known().filter(|_| game.tag("Termination").is_none_or(is_fair));
    let Some(outcome) = outcome else { return Vec::new() };
    let mut records = GameRecords::default();
    let mut position = game.start.clone();
    for (mv, node) in game.moves().zip(&game.line.nodes) {
        match node.comments.iter().find_map(|comment| score(comment, &position)) {
            Some(score) => records.offer(&position, mv, score),
            None => records.skip(),
        }
        position.play_unchecked(mv);
    }
    records.finish(outcome)
}

/// The mover's score in a comment like `+0.31/12 0.051s`. Mates and `book` have none to learn from.
fn score(comment: &str, position: &Chess) -> Option<Score> {
    let (pawns, depth) = comment.split_once('/')?;
    let pawns: f64 = pawns.parse().ok().filter(|pawns: &f64| pawns.is_finite())?;
    let has_depth = depth.starts_with(|c: char| c.is_ascii_digit());
    has_depth.then(|| wdl::from_centipawns((pawns * 100.0).round() as i32, position))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn records(pgn: &str) -> Vec<ChessBoard> {
        records_of(&pgn::Reader::new(pgn.as_bytes()).next().unwrap().unwrap())
    }

    #[test]
    fn scores_are_the_movers_and_return_to_the_networks_units() {
        let read = records("e4 {book} e5 {-1.00/12 0.051s, n=5000, sd=17} Nf3 {+0.50/9} a6 1-0");
        let even_odds = wdl::from_centipawns(100, &Chess::new()).0 as i16;
        let half = wdl::from_centipawns(50, &Chess::new()).0 as i16;
        let labels: Vec<_> = read.iter().map(|r| (r.score, r.result, r.extra[0])).collect();
        assert_eq!(labels, [(-even_odds, 0, 3), (half, 2, 2)]);
    }

    #[test]
    fn only_quiet_positions_with_ordinary_scores_are_kept() {
        let moves = "e4 {unknown} d5 {-M6/20} exd5 {+0.10/5} a6 {-199.90/5} a3 {nan/5} h6 {1/x}";
        assert_eq!(records(&format!("{moves} 1-0")), []);
        assert_eq!(records(&format!("{moves} h3 {{0.00/1}} 1-0")).len(), 1);
    }

    #[test]
    fn a_game_that_was_not_decided_on_the_board_teaches_nothing() {
        assert_eq!(records("e4 {+0.31/12} *"), []);
        assert_eq!(records("[Termination \"time forfeit\"] e4 {+0.31/12} 0-1"), []);
        assert_eq!(records("[Termination \"adjudication\"] e4 {+0.31/12} 0-1").len(), 1);
    }
}
