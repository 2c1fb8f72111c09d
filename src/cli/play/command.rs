//! The commands that a player can type instead of a move.

use std::path::PathBuf;

use clap::ValueEnum;

use super::args::Side;
use crate::chess::notation::read_role;
use crate::coach::play::Action;
use crate::coach::rules;
use crate::skill::Strength;

/// Each command as `help` shows it, with what it does.
const COMMANDS: [(&str, &str); 19] = [
    ("moves [PIECE]", "show your legal moves, or those of one piece: `moves g1`"),
    ("threats", "show what Rookling would do if you passed"),
    ("hint", "give a hint; ask again for the piece, and then the move"),
    ("why", "explain the last move or warning"),
    ("undo [N]", "take back your move and the reply, once or N times"),
    ("coach [on, off]", "have the coach ask before you blunder"),
    ("board", "show the board again"),
    ("flip", "turn the board round"),
    ("list", "show the moves so far"),
    ("rules [TOPIC]", "show how the pieces move, or one rule: `rules castling`"),
    ("draw", "offer a draw"),
    ("resign", "give up the game"),
    ("review", "find the mistakes in a finished game"),
    ("retry", "try the mistakes of a finished game again"),
    ("level [LEVEL]", "show or set the opponent: easy, normal, hard, or 0 to 20"),
    ("new [LEVEL] [SIDE]", "start another game, as white, black or random"),
    ("save [FILE]", "say where the game is saved, or save it in FILE too"),
    ("help", "show this list"),
    ("quit", "leave; `rookling play --resume` brings the game back"),
];
/// What beginners type, and the command that it stands for. A longer phrase comes before its start.
const SYNONYMS: [(&[&str], &str); 19] = [
    (&["undo my last move", "undo last move", "undo my move", "undo move"], "undo"),
    (&["level up", "make it harder"], "harder"),
    (&["level down", "make it easier"], "easier"),
    (&["take back", "take it back", "takeback", "go back", "back", "oops"], "undo"),
    (&["restart", "start over", "start again", "play again", "rematch", "reset"], "new"),
    (&["give up", "i give up", "i resign", "surrender", "forfeit"], "resign"),
    (&["offer a draw", "offer draw"], "draw"),
    (&["help me", "what should i do", "what now", "best move", "suggest", "clue", "hints"], "hint"),
    (&["why not", "explain", "what happened"], "why"),
    (&["threat", "danger"], "threats"),
    (&["legal moves", "show moves", "what can i do", "options"], "moves"),
    (&["show board", "show", "score", "who is winning", "who's winning"], "board"),
    (&["history"], "list"),
    (&["how to", "how do", "how does", "what is", "what's", "rule"], "rules"),
    (&["analyse", "analyze", "analysis"], "review"),
    (&["try again", "puzzles"], "retry"),
    (&["difficulty"], "level"),
    (&["commands"], "help"),
    (&["exit", "bye", "stop"], "quit"),
];
/// How alike a word must be to a command to pass for a slip of the finger, from 0 to 1.
const LIKENESS: f64 = 0.6;

/// Something that the player asks for.
pub enum Command {
    /// Something for the game itself.
    Act(Action),
    AllMoves,
    SwitchCoach,
    Board,
    Flip,
    List,
    /// With its topic, which may be empty.
    Rules(String),
    Review,
    Retry,
    Level(Option<Strength>),
    /// So many levels up, or down.
    StepLevel(isize),
    New(Option<Strength>, Option<Side>),
    Save(Option<PathBuf>),
    Help,
    Quit,
}

/// Reads a command. `None` is a line that starts with no command's name, and so may be a move.
pub fn read(line: &str) -> Option<Result<Command, String>> {
    let (word, rest) = split(line);
    let bare = |command| match rest {
        "" => Ok(command),
        _ => Err(format!("Type `{word}` with nothing after it.")),
    };
    Some(match word.as_str() {
        "moves" if rest.is_empty() => Ok(Command::AllMoves),
        "moves" => read_piece(rest).map(Command::Act),
        "threats" => bare(Command::Act(Action::Threats)),
        "hint" => bare(Command::Act(Action::Hint)),
        "why" => Ok(Command::Act(Action::Why)),
        "undo" => {
            optional(rest, read_count).map(|times| Command::Act(Action::Undo(times.unwrap_or(1))))
        }
        "coach" if rest.is_empty() => Ok(Command::SwitchCoach),
        "coach" => read_switch(rest).map(Action::SetCoach).map(Command::Act),
        "board" => bare(Command::Board),
        "flip" => bare(Command::Flip),
        "list" => bare(Command::List),
        "rules" => Ok(Command::Rules(rest.to_owned())),
        "help" if rules::about(rest).is_some() => Ok(Command::Rules(rest.to_owned())),
        "draw" => bare(Command::Act(Action::OfferDraw)),
        "resign" => bare(Command::Act(Action::Resign)),
        "review" => bare(Command::Review),
        "retry" => bare(Command::Retry),
        "easy" | "normal" | "hard" if rest.is_empty() => {
            read_level(&word).map(Some).map(Command::Level)
        }
        "harder" => bare(Command::StepLevel(1)),
        "easier" => bare(Command::StepLevel(-1)),
        "level" => optional(rest, read_level).map(Command::Level),
        "new" => read_new(rest),
        "save" => optional(rest, |path| Ok(read_path(path))).map(Command::Save),
        "help" | "?" => Ok(Command::Help),
        "quit" => bare(Command::Quit),
        _ => return None,
    })
}

/// The command's own name, in lower case, and what follows it.
fn split(line: &str) -> (String, &str) {
    let line = match line.trim_end_matches(['?', '!']) {
        bare if !bare.is_empty() && !line.to_lowercase().starts_with("save") => {
            bare.trim_end_matches(" please").trim_end_matches(',')
        }
        _ => line,
    };
    let after = |phrase: &str| {
        let (start, rest) = line.split_at_checked(phrase.len())?;
        (start.eq_ignore_ascii_case(phrase) && (rest.is_empty() || rest.starts_with(' ')))
            .then_some(rest)
    };
    let synonym = SYNONYMS
        .into_iter()
        .find_map(|(phrases, name)| Some((name, phrases.iter().find_map(|it| after(it))?)));
    let (word, rest) = synonym.or(line.split_once(' ')).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

fn optional<T>(text: &str, read: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    (!text.is_empty()).then(|| read(text)).transpose()
}

fn read_piece(text: &str) -> Result<Action, String> {
    let text = text.to_lowercase();
    let word = text.rsplit(' ').next().unwrap_or_default();
    let role = || read_role(word.trim_end_matches('s')).map(Action::MovesOf);
    let action = word.parse().ok().map(Action::MovesFrom).or_else(role);
    action.ok_or_else(|| {
        "Name a piece or a square from a1 to h8, as in `moves knight` or `moves g1`.".into()
    })
}

fn read_count(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| "Say how many moves to take back, as in `undo 3`.".into())
}

fn read_switch(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("Type `coach on` or `coach off`.".into()),
    }
}

fn read_level(text: &str) -> Result<Strength, String> {
    text.parse().map_err(|error| format!("The level is unchanged: {error}."))
}

fn read_new(text: &str) -> Result<Command, String> {
    let read_side = |word: &str| Side::from_str(word, true).ok();
    let words = text.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("game"));
    let (sides, level): (Vec<&str>, Vec<&str>) = words.partition(|word| read_side(word).is_some());
    match (optional(&level.join(" "), read_level), &sides[..]) {
        (Ok(level), [] | [_]) => Ok(Command::New(level, sides.into_iter().find_map(read_side))),
        _ => Err("`new` takes a level and a side, as in `new normal black` or `new 3`.".into()),
    }
}

/// Does the two things that a shell would have done: drops quotes and expands `~`.
fn read_path(text: &str) -> PathBuf {
    let path = PathBuf::from(text.trim_matches(['"', '\'']));
    let at_home = path.strip_prefix("~").ok().zip(dirs::home_dir());
    at_home.map(|(rest, home)| home.join(rest)).unwrap_or(path)
}

/// The name of every command.
pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.into_iter().filter_map(|(usage, _)| usage.split(' ').next())
}

/// The answer to a line that is neither a command nor a move.
pub fn not_understood(line: &str) -> String {
    let word = line.split(' ').next().unwrap_or_default().to_lowercase();
    let likeness = |name: &&str| strsim::normalized_damerau_levenshtein(&word, name);
    let nearest = names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let help = match nearest.filter(|name| likeness(name) >= LIKENESS) {
        Some(name) => format!("Did you mean `{name}`?"),
        None if rules::about(line).is_some() => format!("For the rule, type `rules {line}`."),
        None => "Type a move such as e4, Nf3 or g1f3, or `help`.".to_owned(),
    };
    format!("That is not a move or a command. {help}")
}

/// The answer to `help`.
pub fn help() -> String {
    let commands = COMMANDS.map(|(usage, purpose)| format!("  {usage:<20}{purpose}")).join("\n");
    format!(
        "To move, type two squares (g1f3), or a piece's letter and a square (Nf3).\n\
         K is the king, Q queen, R rook, B bishop, N knight. A pawn has no letter (e4).\n\
         O-O and O-O-O castle, e8=Q promotes. Tab completes a move or a command.\n\n{commands}"
    )
}
