//! A line of a test suite: a position, and what counts as solving it.

use anyhow::{Context, bail, ensure};
use shakmaty::Move;

use crate::chess::{Game, epd, pgn};
use crate::eval::Score;

/// One position of a suite. A search solves it by meeting every demand that it makes.
#[derive(Debug, Default)]
pub struct Problem {
    pub game: Game,
    /// The `id` operation.
    pub name: Option<String>,
    /// `bm`: one of these must be played, if there are any.
    pub best: Vec<Move>,
    /// `am`: none of these may be played.
    pub avoid: Vec<Move>,
    /// `dm`: a mate in at most this many moves must be found. If negative, against the side to move.
    pub mate: Option<i32>,
}

impl Problem {
    /// Reads a line of EPD.
    pub fn parse(line: &str) -> anyhow::Result<Self> {
        let mut problem = Self { game: Game::new(epd::position(line)?), ..Self::default() };
        for words in epd::operations(line) {
            let (opcode, operands) = (words[0].to_lowercase(), words[1..].join(" "));
            let read = problem.read_operation(&opcode, &operands);
            read.with_context(|| format!("in '{opcode} {operands}'"))?;
        }
        let demands = problem.best.len() + problem.avoid.len() + problem.mate.iter().len();
        ensure!(demands > 0, "there is no bm, am or dm to solve");
        Ok(problem)
    }

    fn read_operation(&mut self, opcode: &str, operands: &str) -> anyhow::Result<()> {
        match (opcode, operands.strip_prefix('#')) {
            ("id", _) => self.name = Some(operands.to_owned()),
            ("dm", _) => self.mate = Some(read_mate(operands)?),
            // Suites of mates write `bm #3`.
            ("bm", Some(moves)) => self.mate = Some(read_mate(moves)?),
            ("bm", None) => self.best.extend(read_moves(operands, &self.game)?),
            ("am", _) => self.avoid.extend(read_moves(operands, &self.game)?),
            _ => {}
        }
        Ok(())
    }

    /// Whether a search that gives this move and score has solved it.
    pub fn is_solved_by(&self, played: Option<Move>, score: Score) -> bool {
        let is_among = |moves: &[Move]| played.is_some_and(|mv| moves.contains(&mv));
        let finds = |wanted: i32| {
            let found = score.mate_moves().unwrap_or(0);
            found.signum() == wanted.signum() && found.abs() <= wanted.abs()
        };
        (self.best.is_empty() || is_among(&self.best))
            && !is_among(&self.avoid)
            && self.mate.is_none_or(finds)
    }
}

fn read_mate(text: &str) -> anyhow::Result<i32> {
    match text.parse::<i16>() {
        Ok(moves) if moves != 0 => Ok(moves.into()),
        _ => bail!("a mate needs its number of moves"),
    }
}

fn read_moves(text: &str, game: &Game) -> anyhow::Result<Vec<Move>> {
    let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    ensure!(!words.is_empty(), "there is no move");
    let read = |word| {
        pgn::read_move(word, game.position())
            .with_context(|| format!("'{word}' is not one legal move, in English letters"))
    };
    words.into_iter().map(read).collect()
}
