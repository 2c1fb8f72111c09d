//! Checks the counts in an EPD file.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressIterator};
use serde::Serialize;
use shakmaty::Chess;

use super::{Args, MAX_DEPTH, count};
use crate::chess::{epd, to_fen};
use crate::files;

/// One line of a suite.
struct Case {
    line: usize,
    position: Chess,
    /// Depths, each with its expected count.
    counts: Vec<(u32, u64)>,
}

#[derive(Default, Serialize)]
struct Summary {
    positions: usize,
    counts: usize,
    nodes: u64,
    mismatches: Vec<Mismatch>,
}

#[derive(Serialize)]
struct Mismatch {
    line: usize,
    fen: String,
    depth: u32,
    expected: u64,
    counted: u64,
}

/// Checks a suite and prints the outcome. A mismatch is an error.
pub fn check(path: &Path, args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let cases = files::open(path).map_err(anyhow::Error::from).and_then(parse);
    let mut cases = cases.with_context(|| format!("cannot use the suite {}", path.display()))?;
    let max_depth = args.max_depth.unwrap_or(MAX_DEPTH);
    cases.retain_mut(|case| {
        case.counts.retain(|&(depth, _)| depth <= max_depth);
        !case.counts.is_empty()
    });
    ensure!(!cases.is_empty(), "{} has no count of depth {max_depth} or less", path.display());

    let summary = count_all(&cases, args.threads.into())?;
    let printed = print(&summary, args.json, out);
    // A mismatch fails the run even if nobody reads the output.
    let wrong = summary.mismatches.len();
    ensure!(wrong == 0, "{wrong} of {} counts do not match", summary.counts);
    printed
}

fn count_all(cases: &[Case], threads: usize) -> anyhow::Result<Summary> {
    let mut summary = Summary { positions: cases.len(), ..Summary::default() };
    for Case { line, position, counts } in cases.iter().progress() {
        for &(depth, expected) in counts {
            let moves = count::divide_in_parallel(position, depth, threads, &ProgressBar::hidden());
            let counted = count::total(&moves?, depth);
            summary.counts += 1;
            summary.nodes += counted;
            if counted != expected {
                let fen = to_fen(position);
                summary.mismatches.push(Mismatch { line: *line, fen, depth, expected, counted });
            }
        }
    }
    Ok(summary)
}

fn print(summary: &Summary, json: bool, out: &mut impl Write) -> anyhow::Result<()> {
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(summary)?)?);
    }
    let Summary { positions, counts, nodes, mismatches } = summary;
    for Mismatch { line, fen, depth, expected, counted } in mismatches {
        writeln!(out, "line {line}, depth {depth}: expected {expected}, counted {counted}: {fen}")?;
    }
    let right = counts - mismatches.len();
    Ok(writeln!(
        out,
        "{right} of {counts} counts match, in {positions} positions and {nodes} nodes"
    )?)
}

fn parse(file: impl Read) -> anyhow::Result<Vec<Case>> {
    let mut cases = Vec::new();
    for line in epd::lines(file) {
        let (line, content) = line?;
        cases.push(parse_case(line, &content).with_context(|| format!("line {line}"))?);
    }
    ensure!(!cases.is_empty(), "it holds no positions");
    Ok(cases)
}

fn parse_case(line: usize, content: &str) -> anyhow::Result<Case> {
    let position = epd::position(content)?;
    let mut counts = Vec::new();
    for words in epd::operations(content) {
        let mut rest = &words[start_of_counts(&words)..];
        while !rest.is_empty() && !rest[0].starts_with('#') {
            counts.push(take_count(&mut rest)?);
        }
    }
    ensure!(!counts.is_empty(), "there is no count, such as \";D1 20\", after the FEN");
    Ok(Case { line, position, counts })
}

/// Where in an operation the words start that must all be counts. EPD's own, such as `id "name"` or
/// `bm d4`, have none, unless a semicolon is missing.
fn start_of_counts(words: &[String]) -> usize {
    let opcode = words[0].to_lowercase();
    let name = opcode.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_count =
        |word: &String| word.strip_prefix('D').is_some_and(|it| it.parse::<u32>().is_ok());
    match name {
        _ if opcode.starts_with('#') => words.len(),
        "" | "d" | "depth" | "perft" => 0,
        _ => words.iter().position(is_count).unwrap_or(words.len()),
    }
}

/// Takes the words of one count, such as `D2 400` or `D 2 400`.
fn take_count(words: &mut &[String]) -> anyhow::Result<(u32, u64)> {
    let length = if words[0].eq_ignore_ascii_case("D") { 3 } else { 2 };
    let field = words.split_off(..length.min(words.len())).unwrap_or_default().join(" ");
    let numbers = field.strip_prefix(['D', 'd']).and_then(|rest| rest.trim().split_once(' '));
    match numbers.map(|(depth, count)| (depth.parse(), count.parse())) {
        Some((Ok(depth @ ..=MAX_DEPTH), Ok(count))) => Ok((depth, count)),
        Some((Ok(depth), Ok(_))) => bail!("depth {depth} is over the limit of {MAX_DEPTH}"),
        _ => bail!("\"{field:.40}\" is not a count like \"D2 400\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KINGS: &str = "k7/8/8/8/8/8/8/K7 w - -";

    #[test]
    fn comments_blank_lines_and_other_fields_are_passed_over() {
        let text =
            format!("# kings\r\n\r\n {KINGS}; id \"x\"; d1\t3 ;D2  9; # bare\n{KINGS} ;D1 3");
        let cases = parse(text.as_bytes()).unwrap();
        assert_eq!((cases[0].line, &cases[0].counts[..]), (3, &[(1, 3), (2, 9)][..]));
        assert_eq!((cases[1].line, &cases[1].counts[..]), (4, &[(1, 3)][..]));
    }

    #[test]
    fn every_count_is_read_wherever_the_semicolons_are() {
        for counts in [
            "D1 3; D2 9;",
            "0 1 D1 3 D2 9",
            "bm d4; id \"D3 1; D4 1\" D1 3;\u{200b}D2\u{a0}9 # D5 1",
        ] {
            let cases = parse(format!("{KINGS} {counts}").as_bytes()).unwrap();
            assert_eq!(cases[0].counts, [(1, 3), (2, 9)], "{counts}");
        }
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (text, message) in [
            ("# nothing".to_owned(), "it holds no positions"),
            ("\nnonsense ;D1 20".to_owned(), "line 2: malformed FEN"),
            (KINGS.to_owned(), "line 1: there is no count"),
            (format!("{KINGS} ;D1 1,000"), "line 1: \"D1 1,000\" is not a count"),
            (format!("{KINGS} ;D1 3 ;D2"), "line 1: \"D2\" is not a count"),
            (format!("{KINGS} ;D1 3 ;9"), "line 1: \"9\" is not a count"),
            (format!("{KINGS} ;D1 3 ;depth2 9"), "line 1: \"depth2 9\" is not a count"),
            (format!("{KINGS} ;D65 3"), "line 1: depth 65 is over the limit of 64"),
        ] {
            let error = format!("{:#}", parse(text.as_bytes()).err().unwrap());
            assert!(error.starts_with(message), "{error}");
        }
    }
}
