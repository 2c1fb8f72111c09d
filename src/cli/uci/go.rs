//! The `go` command: its words, and the search that they ask for.

use std::time::Duration;

use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::position::read_move;
use crate::engine::Go;
use crate::search::{Clock, Limits};

/// Larger numbers are read as this one, which no search reaches and no sum of times overflows.
const LARGEST_NUMBER: f64 = 1e15;

/// When only the opponent's clock is given, ours is taken to be the same, but no more than this.
const LONGEST_GUESSED_CLOCK: Duration = Duration::from_secs(2);

/// The depth of a search whose only limit could not be read. Its client is waiting for a move.
const FALLBACK_DEPTH: u32 = 1;

/// A search as the client asked for it, before the position is known.
#[derive(Clone, Debug, Default)]
pub struct GoCommand {
    /// All the limits but the clock.
    limits: Limits,
    time: ByColor<Option<Duration>>,
    increment: ByColor<Duration>,
    moves_to_go: Option<u32>,
    search_moves: Vec<String>,
    infinite: bool,
    pub ponder: bool,
    /// The first thing that could not be read.
    fault: Option<String>,
}

/// Stores a parameter's number.
type Setter = fn(&mut GoCommand, u64);

const NUMERIC_PARAMETERS: [(&str, Setter); 9] = [
    ("wtime", |go, n| go.time.white = Some(Duration::from_millis(n))),
    ("btime", |go, n| go.time.black = Some(Duration::from_millis(n))),
    ("winc", |go, n| go.increment.white = Duration::from_millis(n)),
    ("binc", |go, n| go.increment.black = Duration::from_millis(n)),
    ("movestogo", |go, n| go.moves_to_go = (n > 0).then_some(narrow(n))),
    ("movetime", |go, n| go.limits.move_time = Some(Duration::from_millis(n))),
    ("depth", |go, n| go.limits.depth = Some(narrow(n))),
    ("nodes", |go, n| go.limits.nodes = Some(n)),
    ("mate", |go, n| go.limits.mate = Some(narrow(n).max(1))),
];

/// Reads what follows `go`. Whatever is wrong with it, a search is still made.
pub fn parse(text: &str) -> GoCommand {
    let text = text.to_ascii_lowercase();
    let mut words = text.split_whitespace().peekable();
    let mut go = GoCommand::default();
    let mut listing_moves = false;
    while let Some(word) = words.next() {
        let setter = NUMERIC_PARAMETERS.iter().find(|(name, _)| *name == word);
        match (word, setter) {
            (_, Some((_, set))) => match words.peek().copied().and_then(read_number) {
                Some(number) => {
                    set(&mut go, number);
                    words.next();
                }
                None => go.note_fault(format!("'{word}' needs a number")),
            },
            ("infinite", _) => go.infinite = true,
            ("ponder", _) => go.ponder = true,
            ("searchmoves", _) => listing_moves = true,
            _ if listing_moves => go.search_moves.push(word.to_owned()),
            _ => go.note_fault(format!("unknown word '{word}'")),
        }
    }
    go
}

/// Reads a number as clients write them: a clock may be negative, or have a fraction.
fn read_number(word: &str) -> Option<u64> {
    let number: f64 = word.parse().ok().filter(|number: &f64| !number.is_nan())?;
    Some(number.clamp(0.0, LARGEST_NUMBER) as u64)
}

/// Keeps a count small enough to double, or to use as a signed number.
fn narrow(number: u64) -> u32 {
    number.min(u16::MAX.into()) as u32
}

impl GoCommand {
    /// A `go` of which nothing could be read.
    pub fn faulty(cause: String) -> Self {
        Self { fault: Some(cause), ..Self::default() }
    }

    fn note_fault(&mut self, cause: String) {
        self.fault.get_or_insert(cause);
    }

    /// Whether only the client can end this search.
    pub fn is_open_ended(&self) -> bool {
        self.infinite || self.ponder || self.limits(Color::White) == Limits::default()
    }

    /// The search to make in a position, and the first thing that was wrong with the command.
    pub fn resolve(&self, position: &Chess) -> (Go, Option<String>) {
        let mut fault = self.fault.clone();
        let mut moves: Vec<Move> = Vec::new();
        for word in &self.search_moves {
            match read_move(position, word) {
                Ok(mv) => moves.extend(mv.filter(|mv| !moves.contains(mv))),
                Err(cause) => fault = fault.or(Some(cause)),
            }
        }
        let go = Go {
            root_moves: (!self.search_moves.is_empty()).then_some(moves),
            ponder: self.ponder,
            infinite: self.infinite,
            ..Go::new(self.limits(position.turn()))
        };
        (go, fault.map(|cause| format!("go: {cause}")))
    }

    fn limits(&self, us: Color) -> Limits {
        let mut limits = self.limits;
        limits.clock = self.time[us].map(|remaining| Clock {
            remaining,
            increment: self.increment[us],
            moves_to_go: self.moves_to_go,
        });
        if limits == Limits::default() && !self.infinite {
            limits.clock = self.time[!us].map(|theirs| Clock {
                remaining: theirs.min(LONGEST_GUESSED_CLOCK),
                ..Clock::default()
            });
            limits.depth = self.fault.as_ref().map(|_| FALLBACK_DEPTH);
        }
        limits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(text: &str, us: Color) -> Option<(u128, u128, Option<u32>)> {
        let Clock { remaining, increment, moves_to_go } = parse(text).limits(us).clock?;
        Some((remaining.as_millis(), increment.as_millis(), moves_to_go))
    }

    #[test]
    fn each_side_gets_its_own_clock() {
        let text = "wtime 5000.7 btime -70 winc 30 binc 40 movestogo 9";
        assert_eq!(clock(text, Color::White), Some((5000, 30, Some(9))));
        assert_eq!(clock(text, Color::Black), Some((0, 40, Some(9))));
        assert_eq!(clock("wtime 60 movestogo 0", Color::White), Some((60, 0, None)));
    }

    #[test]
    fn a_missing_clock_is_guessed_low_unless_there_is_another_limit() {
        assert_eq!(clock("btime 100 binc 5000", Color::White), Some((100, 0, None)));
        assert_eq!(clock("btime 7200000 movestogo 1", Color::White), Some((2000, 0, None)));
        assert_eq!(clock("btime 100 movetime 9000", Color::White), None);
    }

    #[test]
    fn only_a_search_without_limits_or_on_hold_is_open_ended() {
        for text in ["", "infinite depth 1", "ponder wtime 9", "searchmoves e2e4", "winc 5"] {
            assert!(parse(text).is_open_ended(), "{text}");
        }
        for text in ["depth 0", "nodes 1", "mate 2", "wtime 1", "btime 1", "depth x", "fast"] {
            assert!(!parse(text).is_open_ended(), "{text}");
        }
    }

    #[test]
    fn a_missing_number_does_not_swallow_the_next_parameter() {
        let (go, fault) = parse("depth nodes 500").resolve(&Chess::new());
        assert_eq!(go.limits, Limits { nodes: Some(500), ..Limits::default() });
        assert_eq!(fault.unwrap(), "go: 'depth' needs a number");
    }

    #[test]
    fn searchmoves_keeps_each_legal_move_once() {
        let text = "searchmoves e2e4 e2e5 E2E4 d2d4 depth 3";
        let (go, fault) = parse(text).resolve(&Chess::new());
        assert_eq!((go.root_moves.unwrap().len(), go.limits.depth), (2, Some(3)));
        assert_eq!(fault.unwrap(), "go: 'e2e5' is illegal");
    }
}
