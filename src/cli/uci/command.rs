//! Parses a line into a typed command.

use super::go::{self, GoCommand};
use super::position::PositionCommand;
use super::tool::Tool;
use super::words::{split_at_word, split_word};
use crate::cli::perft::MAX_DEPTH;

/// A command's first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Uci,
    IsReady,
    SetOption,
    NewGame,
    Position,
    Go,
    Stop,
    PonderHit,
    Quit,
    Display,
    Eval,
    Bench,
    GenFens,
    Help,
    Ignored,
}

/// Every command: its word, and what `help` says of it.
pub const KEYWORDS: [(&str, Keyword, &str); 16] = [
    ("uci", Keyword::Uci, "name the engine and list its options"),
    ("isready", Keyword::IsReady, "answer readyok"),
    ("setoption", Keyword::SetOption, "change an option: setoption name Hash value 256"),
    ("ucinewgame", Keyword::NewGame, "forget earlier searches"),
    ("position", Keyword::Position, "set the position: position startpos moves e2e4 e7e5"),
    ("go", Keyword::Go, "search (go depth 12, go movetime 1000) or count leaves (go perft 5)"),
    ("stop", Keyword::Stop, "end the search and give its move"),
    ("ponderhit", Keyword::PonderHit, "turn pondering into a search on the clock"),
    ("quit", Keyword::Quit, "end the program"),
    ("d", Keyword::Display, "show the position"),
    ("eval", Keyword::Eval, "show the network's opinion of the position"),
    ("bench", Keyword::Bench, "search the bench positions"),
    ("genfens", Keyword::GenFens, "print random openings: genfens 10 seed 1 book None"),
    ("help", Keyword::Help, "list these commands"),
    ("debug", Keyword::Ignored, "accepted, and does nothing"),
    ("register", Keyword::Ignored, "accepted, and does nothing"),
];

impl Keyword {
    /// The keyword that is spelled just so.
    pub fn exactly(word: &str) -> Option<Self> {
        KEYWORDS.iter().find(|(name, ..)| *name == word).map(|&(_, keyword, _)| keyword)
    }

    /// Finds a line's keyword and what follows it. The protocol skips unknown leading words.
    ///
    /// Only the first word may be in any letter case, or a mistyped `setoption name Debug Log File`
    /// would pass for `debug`.
    fn find(line: &str) -> Option<(Self, &str)> {
        let (first, mut rest) = split_word(line)?;
        let mut keyword = Self::exactly(&first.to_ascii_lowercase());
        while keyword.is_none() {
            let (word, after) = split_word(rest)?;
            (keyword, rest) = (Self::exactly(word), after);
        }
        Some((keyword?, rest))
    }
}

/// What a client asks for.
#[derive(Clone, Debug)]
pub enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// A position, or why it cannot be read. Either one replaces the position before.
    Position(Result<PositionCommand, String>),
    Go(GoCommand),
    Tool(Tool),
    Stop,
    PonderHit,
    Quit,
    Display,
    Eval,
    Help,
    /// A line that cannot be understood, with the cause.
    Invalid(String),
}

impl Command {
    /// Parses a line. Blank lines, `#` comments and commands that do nothing give `None`.
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return None;
        }
        let Some((keyword, rest)) = Keyword::find(line) else {
            return Some(Self::Invalid(format!("unknown command '{line}'; 'help' lists them")));
        };
        Some(match keyword {
            Keyword::Uci => Self::Uci,
            Keyword::IsReady => Self::IsReady,
            Keyword::SetOption => parse_setoption(rest),
            Keyword::NewGame => Self::NewGame,
            Keyword::Position => Self::Position(PositionCommand::parse(rest)),
            Keyword::Go => parse_go(rest),
            Keyword::Stop => Self::Stop,
            Keyword::PonderHit => Self::PonderHit,
            Keyword::Quit => Self::Quit,
            Keyword::Display => Self::Display,
            Keyword::Eval => Self::Eval,
            Keyword::Bench => Self::Tool(Tool::Bench(rest.to_owned())),
            Keyword::GenFens => Self::Tool(Tool::GenFens(rest.to_owned())),
            Keyword::Help => Self::Help,
            Keyword::Ignored => return None,
        })
    }

    /// Refuses a line of which only the start is known.
    ///
    /// A `position` must still displace the old one, and a `go` is still owed its `bestmove`.
    pub fn refuse(start: &str, cause: String) -> Self {
        match Keyword::find(start) {
            Some((Keyword::Position, _)) => Self::Position(Err(cause)),
            Some((Keyword::Go, _)) => Self::Go(GoCommand::faulty(cause)),
            _ => Self::Invalid(cause),
        }
    }
}

/// Reads what follows `go`, which is a search unless it holds the word `perft`.
fn parse_go(text: &str) -> Command {
    let mut words = text.split_whitespace();
    if !words.any(|word| word.eq_ignore_ascii_case("perft")) {
        return Command::Go(go::parse(text));
    }
    match words.next().and_then(|word| word.parse().ok()) {
        Some(depth @ 0..=MAX_DEPTH) => Command::Tool(Tool::Perft(depth)),
        _ => Command::Invalid(format!("go: 'perft' needs a depth from 0 to {MAX_DEPTH}")),
    }
}

/// Reads `name NAME [value VALUE]`. The value keeps its inner spaces, for it may be a path.
fn parse_setoption(text: &str) -> Command {
    let after_name = split_word(text).filter(|(word, _)| word.eq_ignore_ascii_case("name"));
    let Some((_, rest)) = after_name else {
        return Command::Invalid("expected 'setoption name NAME value VALUE'".to_owned());
    };
    let (name, value) = split_at_word(rest, "value");
    Command::SetOption { name, value: value.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn option(line: &str) -> (String, String) {
        match Command::parse(line) {
            Some(Command::SetOption { name, value }) => (name, value),
            other => panic!("{line} gave {other:?}"),
        }
    }

    #[test]
    fn an_option_has_a_name_of_words_and_a_value_of_text() {
        let (name, value) = option("setoption\tname Debug  Log\tFile value /a  value b ");
        assert_eq!((&*name, &*value), ("Debug Log File", "/a  value b"));
        assert_eq!(option("SetOption Name Clear Hash"), ("Clear Hash".into(), String::new()));
    }

    #[test]
    fn unknown_leading_words_are_skipped() {
        assert!(matches!(Command::parse("joho hoho isready"), Some(Command::IsReady)));
        let mistyped = Command::parse("setoptoin name Debug Log File value x");
        assert!(matches!(mistyped, Some(Command::Invalid(_))));
    }

    #[test]
    fn some_lines_ask_for_nothing() {
        for line in ["", " \t", "# go depth 5", "debug on", "register later"] {
            assert!(Command::parse(line).is_none(), "{line}");
        }
    }
}
