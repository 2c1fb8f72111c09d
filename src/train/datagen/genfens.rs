//! `genfens N seed S book B`: the openings from which OpenBench starts its data games.

use std::fs::File;
use std::io::Write;
use std::str::FromStr;

use anyhow::{Context, ensure};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::Chess;

use super::opening::{JUDGE_NODES, random_opening};
use crate::chess::{Game, epd, to_fen};
use crate::eval::nnue::Network;
use crate::search::Searcher;

const USAGE: &str = "use genfens N seed S book None, or the name of an EPD file for None";
const HASH_MB: usize = 1;
/// How many of a book's lines are drawn to start from, which bounds the memory that it takes.
const BOOK_SAMPLE: usize = 1 << 15;
/// After this many lopsided openings in a row, the book is to blame.
const MAX_ATTEMPTS: usize = 1000;

/// Prints the openings that the words after `genfens` ask for. Unknown words are passed over.
pub fn run(words: &str, out: &mut impl Write) -> anyhow::Result<()> {
    let words: Vec<&str> = words.split_whitespace().collect();
    let count: u64 = number("the count", words.first().copied())?;
    let seed = match words_after("seed", &words) {
        // Wide enough for any seed of 64 bits, with or without a sign.
        Some(rest) => number::<i128>("the seed", rest.first().copied())? as u64,
        None => rand::random(),
    };
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let starts = match book_name(&words)?.as_str() {
        none if none.eq_ignore_ascii_case("None") => vec![Chess::new()],
        path => sample(path, &mut rng).with_context(|| format!("cannot use the book {path}"))?,
    };

    let mut searcher = Searcher::new(Network::embedded(), HASH_MB)?;
    for _ in 0..count {
        let opening = balanced_opening(&starts, &mut searcher, &mut rng)
            .context("the book's positions lead to no balanced opening")?;
        writeln!(out, "info string genfens {}", to_fen(opening.position()))?;
        out.flush()?;
    }
    Ok(())
}

fn balanced_opening(starts: &[Chess], searcher: &mut Searcher, rng: &mut impl Rng) -> Option<Game> {
    (0..MAX_ATTEMPTS).find_map(|_| random_opening(starts.choose(rng)?, searcher, JUDGE_NODES, rng))
}

fn words_after<'a>(keyword: &str, words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let index = words.iter().position(|word| word.eq_ignore_ascii_case(keyword))?;
    Some(&words[index + 1..])
}

/// Other words may follow the name, so only one that ends with `.epd` can hold spaces.
fn book_name(words: &[&str]) -> anyhow::Result<String> {
    let rest = words_after("book", words).unwrap_or(&["None"]);
    let first = rest.first().with_context(|| format!("the book has no name: {USAGE}"))?;
    let last = rest.iter().position(|word| word.to_lowercase().ends_with(".epd"));
    let last = last.filter(|_| !first.eq_ignore_ascii_case("None")).unwrap_or(0);
    Ok(rest[..=last].join(" "))
}

fn number<T: FromStr>(what: &str, word: Option<&str>) -> anyhow::Result<T> {
    let word = word.with_context(|| format!("{what} is missing: {USAGE}"))?;
    word.parse().ok().with_context(|| format!("{what} '{word:.40}' is not a whole number: {USAGE}"))
}

/// Positions drawn evenly from the whole of an EPD file, in one pass.
fn sample(path: &str, rng: &mut impl Rng) -> anyhow::Result<Vec<Chess>> {
    let mut error = None;
    let lines =
        epd::lines(File::open(path)?).map_while(|line| line.map_err(|e| error = Some(e)).ok());
    let lines = lines.choose_multiple(rng, BOOK_SAMPLE);
    error.map_or(Ok(()), Err)?;
    ensure!(!lines.is_empty(), "it holds no positions");
    lines
        .iter()
        .map(|(number, line)| epd::position(line).with_context(|| format!("line {number}")))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use shakmaty::Position;

    use super::*;

    fn fens(words: &str) -> anyhow::Result<Vec<String>> {
        let mut out = Vec::new();
        run(words, &mut out)?;
        let fen = |line: &str| line.strip_prefix("info string genfens ").unwrap().to_owned();
        Ok(String::from_utf8(out)?.lines().map(fen).collect())
    }

    fn from_book(book: &str) -> anyhow::Result<Vec<String>> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, book)?;
        fens(&format!("3 seed 1 book {}", file.path().display()))
    }

    #[test]
    fn the_seed_decides_the_openings() {
        let first = fens("8 seed 18446744073709551615 book None").unwrap();
        assert_eq!(first, fens("8 seed 18446744073709551615 book None more words").unwrap());
        assert_ne!(first, fens("8 seed 2 book None").unwrap());
        assert_eq!(first.iter().collect::<HashSet<_>>().len(), 8);
        for fen in first {
            assert_eq!(fen.split(' ').count(), 6);
            assert_eq!(Game::from_moves(&fen, "").ending(), None);
        }
    }

    #[test]
    fn openings_start_from_the_book() {
        let fens =
            from_book("\u{feff}4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - id \"x\";\r\n\r\n").unwrap();
        assert_eq!(fens.len(), 3);
        assert!(
            fens.iter().all(|fen| epd::position(fen).unwrap().board().occupied().count() <= 10)
        );
    }

    #[test]
    fn a_bad_request_names_its_cause() {
        for (result, cause) in [
            (fens(""), "the count is missing"),
            (fens("many"), "the count 'many' is not a whole number"),
            (fens("1 seed x"), "the seed 'x' is not a whole number"),
            (fens("1 seed 1 book"), "the book has no name"),
            (fens("1 seed 1 book My Books/a.epd x"), "cannot use the book My Books/a.epd: "),
            (from_book(""), "it holds no positions"),
            (from_book("\n1. e4 e5"), "line 2: malformed FEN"),
            (from_book("7k/5Q2/8/8/8/8/8/K7 b - -"), "no balanced opening"),
        ] {
            let message = format!("{:#}", result.unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
