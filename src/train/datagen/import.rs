//! Turns the games that OpenBench returns into training data.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use bulletformat::ChessBoard;
use indicatif::{ProgressBar, ProgressStyle};
use shakmaty::{ByColor, Color, KnownOutcome, Position};

use super::output::Output;
use super::records::GameRecords;
use crate::chess::pgn::{self, PgnError, PgnGame};
use crate::chess::text;
use crate::eval::wdl;
use crate::files::{self, Unpacked};

/// How the names end of the members of an archive that are read.
const MEMBER_ENDINGS: [&str; 5] = [".pgn", ".bz2", ".pgn.gz", ".pgn.xz", ".pgn.zst"];
/// The Termination tags of games that were decided on the board, and not by a clock or a crash.
const FAIR_ENDINGS: [&str; 2] = ["normal", "adjudication"];
/// The least lead, in pawns, that backs a win which was neither a mate nor has a Termination tag.
const WINNING_PAWNS: f64 = 1.0;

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
        let name = path.display().to_string();
        let file = File::open(path).map(|file| importer.progress.wrap_read(file));
        let read = importer.read_file(&name, file);
        importer.note(&name, read)?;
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
    /// Counts a file or a member of an archive that failed. Only a failure to write is an error.
    fn note(&mut self, name: &str, read: Result<(), Failure>) -> anyhow::Result<()> {
        match read {
            Err(Failure::Input(cause)) => {
                self.failed_files += 1;
                self.warn(name, &cause.to_string());
                Ok(())
            }
            Err(Failure::Output(error)) => Err(error),
            Ok(()) => Ok(()),
        }
    }

    fn read_file(&mut self, name: &str, file: io::Result<impl Read>) -> Result<(), Failure> {
        let Unpacked { contents, is_tar } = Unpacked::new(file?)?;
        if is_tar { self.read_tar(name, contents) } else { self.read_games(name, contents) }
    }

    fn read_tar(&mut self, name: &str, file: impl Read) -> Result<(), Failure> {
        for member in tar::Archive::new(file).entries()? {
            let member = member?;
            let member_name = text::decode(&member.path_bytes()).into_owned();
            if member.header().entry_type().is_file() && is_pgn_name(&member_name) {
                let name = format!("{name}: {member_name}");
                let games = Unpacked::new(member).and_then(Unpacked::single_file);
                let read = games.map_err(Failure::Input).and_then(|it| self.read_games(&name, it));
                self.note(&name, read).map_err(Failure::Output)?;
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
        self.progress.suspend(|| files::warn(format_args!("{name}: {cause}")));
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
    !name.starts_with("._") && MEMBER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// A game's records. One without a result, or lost on time or to a crash, has none.
fn records_of(game: &PgnGame) -> Vec<ChessBoard> {
    let mut records = GameRecords::default();
    let mut position = game.start.clone();
    let mut last_scores = ByColor::default();
    for node in &game.line.nodes {
        let Some(mv) = node.mv else { return Vec::new() };
        let pawns = node.comments.iter().find_map(|comment| pawns(comment));
        last_scores[position.turn()] = pawns;
        match pawns.filter(|pawns| pawns.is_finite()) {
            Some(pawns) => {
                let score = wdl::from_centipawns((pawns * 100.0).round() as i32, &position);
                records.offer(&position, mv, score);
            }
            None => records.skip(),
        }
        position.play_unchecked(mv);
    }
    let is_fair = |outcome: &KnownOutcome| match (game.tag("Termination"), outcome.winner()) {
        (Some(ending), _) => FAIR_ENDINGS.iter().any(|fair| fair.eq_ignore_ascii_case(ending)),
        // OpenBench drops the tag, so the game itself must show that no clock decided it.
        (None, Some(winner)) => {
            position.outcome().winner() == Some(winner) || scores_back(winner, last_scores)
        }
        (None, None) => true,
    };
    if game.outcome.known().as_ref().is_some_and(is_fair) {
        records.finish(game.outcome)
    } else {
        Vec::new()
    }
}

/// Whether either side's last move has a score, and every such score has the winner well ahead.
fn scores_back(winner: Color, last_scores: ByColor<Option<f64>>) -> bool {
    let leads = [last_scores[winner], last_scores[!winner].map(|pawns| -pawns)];
    leads.into_iter().flatten().reduce(f64::min).is_some_and(|lead| lead >= WINNING_PAWNS)
}

/// The mover's score in a comment like `+0.31/12 0.051s`. A mate, as in `-M6/20`, is infinite.
fn pawns(comment: &str) -> Option<f64> {
    let has_depth = |(_, depth): &(&str, &str)| depth.starts_with(|c: char| c.is_ascii_digit());
    let (score, _) = comment.split_once('/').filter(has_depth)?;
    match score.split_once('M') {
        Some(("" | "+", _)) => Some(f64::INFINITY),
        Some(("-", _)) => Some(f64::NEG_INFINITY),
        _ => score.parse().ok().filter(|pawns: &f64| pawns.is_finite()),
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;

    use super::*;

    fn records(pgn: &str) -> Vec<ChessBoard> {
        records_of(&pgn::Reader::new(pgn.as_bytes()).next().unwrap().unwrap())
    }

    #[test]
    fn scores_are_the_movers_and_return_to_the_networks_units() {
        let moves = "e4 {book} e5 {-1.00/12 0.051s, n=5000, sd=17} Nf3 {+0.50/9} a6";
        let read = records(&format!("[Termination \"normal\"] {moves} 1-0"));
        let even_odds = wdl::from_centipawns(100, &Chess::new()).0 as i16;
        let half = wdl::from_centipawns(50, &Chess::new()).0 as i16;
        let labels: Vec<_> = read.iter().map(|r| (r.score, r.result, r.extra[0])).collect();
        assert_eq!(labels, [(-even_odds, 0, 3), (half, 2, 2)]);
    }

    #[test]
    fn only_quiet_positions_with_ordinary_scores_are_kept() {
        let moves = "e4 {unknown} d5 {-M6/20} exd5 {+0.10/5} a6 {-199.90/5} a3 {nan/5} h6 {1/x}";
        assert_eq!(records(&format!("{moves} 1/2-1/2")), []);
        assert_eq!(records(&format!("{moves} h3 {{0.00/1}} 1/2-1/2")).len(), 1);
    }

    #[test]
    fn a_game_that_was_not_decided_on_the_board_teaches_nothing() {
        assert_eq!(records("e4 {+0.31/12} *"), []);
        assert_eq!(records("[Termination \"time forfeit\"] e4 {+0.31/12} 0-1"), []);
        assert_eq!(records("[Termination \"adjudication\"] e4 {+0.31/12} 0-1").len(), 1);
    }

    #[test]
    fn without_a_termination_tag_a_win_must_show_in_the_game() {
        for (ending, counts) in [
            ("e5 {-0.30/9} 1-0", false),
            ("e5 {-5.00/9} g4 {+5.00/9} 0-1", false),
            ("e5 {+5.00/9} g4 {+5.00/9} 1-0", false),
            ("e5 g4 1-0", false),
            ("e5 g4 Qh4 1-0", false),
            ("e5 {-5.00/9} g4 {+5.00/9} 1-0", true),
            ("e5 {+M4/9} g4 {-M3/9} 0-1", true),
            ("e5 g4 Qh4 0-1", true),
        ] {
            assert_eq!(
                !records(&format!("f3 {{+0.10/9}} {ending}")).is_empty(),
                counts,
                "{ending}"
            );
        }
    }
}
