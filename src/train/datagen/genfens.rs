//! `genfens N seed S book B`: the openings from which OpenBench starts its data games.

use std::io::Write;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, ensure};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::Chess;

use super::opening::{JUDGE_NODES, random_opening};
use crate::chess::{Game, after, epd, pgn, to_fen};
use crate::eval::nnue::Network;
use crate::files;
use crate::search::Searcher;

const USAGE: &str = "use genfens N seed S book None, or the name of an EPD or PGN file for None";
const HASH_MB: usize = 1;
/// How many of a book's lines or games are drawn to start from, which bounds the memory that it takes.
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

/// Other words may follow the name, so only one with `.epd` or `.pgn` in it can hold spaces.
fn book_name(words: &[&str]) -> anyhow::Result<String> {
    let rest = words_after("book", words).unwrap_or(&["None"]);
    let first = rest.first().with_context(|| format!("the book has no name: {USAGE}"))?;
    let last =
        rest.iter().position(|word| has_extension(word, "epd") || has_extension(word, "pgn"));
    let last = last.filter(|_| !first.eq_ignore_ascii_case("None")).unwrap_or(0);
    Ok(rest[..=last].join(" "))
}

fn number<T: FromStr>(what: &str, word: Option<&str>) -> anyhow::Result<T> {
    let word = word.with_context(|| format!("{what} is missing: {USAGE}"))?;
    word.parse().ok().with_context(|| format!("{what} '{word:.40}' is not a whole number: {USAGE}"))
}

/// Whether the name ends with the extension, or has it before another such as `.gz`.
fn has_extension(name: &str, extension: &str) -> bool {
    let name = Path::new(name);
    let names = [name.extension(), name.file_stem().and_then(|stem| Path::new(stem).extension())];
    names.into_iter().flatten().any(|it| it.eq_ignore_ascii_case(extension))
}

/// Positions from the whole of a book: an EPD file's lines, or where a PGN file's games end.
fn sample(path: &str, rng: &mut impl Rng) -> anyhow::Result<Vec<Chess>> {
    let file = files::open(Path::new(path))?;
    if has_extension(path, "pgn") && !has_extension(path, "epd") {
        let end =
            |game: pgn::PgnGame| game.moves().fold(game.start.clone(), |it, mv| after(&it, mv));
        return draw(pgn::Reader::new(file).map(|game| game.map(end)), rng);
    }
    draw(epd::lines(file), rng)?
        .iter()
        .map(|(number, line)| epd::position(line).with_context(|| format!("line {number}")))
        .collect()
}

/// Draws evenly from the items in one pass.
fn draw<T>(
    items: impl Iterator<Item = Result<T, impl Into<anyhow::Error>>>,
    rng: &mut impl Rng,
) -> anyhow::Result<Vec<T>> {
    let mut error = None;
    let items = items.map_while(|item| item.map_err(|cause| error = Some(cause.into())).ok());
    let drawn = items.choose_multiple(rng, BOOK_SAMPLE);
    error.map_or(Ok(()), Err)?;
    ensure!(!drawn.is_empty(), "it holds no positions");
    Ok(drawn)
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

    fn from_file(name: &str, book: &[u8]) -> anyhow::Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join(name), book)?;
        fens(&format!("3 seed 1 book {} more", folder.path().join(name).display()))
    }

    fn from_book(book: &str) -> anyhow::Result<Vec<String>> {
        from_file("book", book.as_bytes())
    }

    #[test]
    fn a_pgn_book_gives_the_positions_in_which_its_games_end() {
        let expected = from_book("rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
        let pgn = b"[Event \"?\"]\n\n1. e4 c5 *\n";
        let zstd = ruzstd::encoding::compress_to_vec(
            &pgn[..],
            ruzstd::encoding::CompressionLevel::Fastest,
        );
        for (name, book) in [("a.pgn", &pgn[..]), ("My Book.PGN", b"e4 c5"), ("a.pgn.zst", &zstd)] {
            assert_eq!(&from_file(name, book).unwrap(), expected.as_ref().unwrap(), "{name}");
        }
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
            (from_file("a.pgn", b"e4 *\ne5 *"), "game 2: illegal move 1.e5"),
            (from_book("7k/5Q2/8/8/8/8/8/K7 b - -"), "no balanced opening"),
        ] {
            let message = format!("{:#}", result.unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
