//! Makes a game of its text: its start, its moves and its result.

use shakmaty::Outcome;

use super::fault::{Fault, MoveFault};
use super::game::PgnGame;
use super::letters::PieceLetters;
use super::prose::BareComment;
use super::split::GameText;
use super::token::{self, Token};
use super::{languages, lines, numbering, result, setup, tags};
use crate::chess::text;

/// How a game's moves are read.
pub struct Options {
    pub pieces: Option<PieceLetters>,
    /// Whether a game is read up to an illegal or ambiguous move, instead of being refused.
    pub keeps_slips: bool,
}

/// Checks a game against the rules. Only a fault in the main line refuses it.
pub fn game(mut text: GameText, options: &Options) -> Result<PgnGame, Fault> {
    let mut game = PgnGame::new(setup::start(&text.tags)?);
    if let Some(fault) = text.fault {
        return Err(fault);
    }
    if let Some(BareComment { text, .. }) = BareComment::take_first(&mut text.tokens) {
        game.warnings.push(format!("the words before the moves are kept as a comment: {text:.40}"));
    }
    game.outcome = take_ending(&mut text, &mut game.warnings);
    game.tags = text.tags;

    let lines = lines::read(&game.start, &text.tokens, options.pieces.as_ref())?;
    let words: Vec<&str> = token::main_line(&text.tokens).filter_map(Token::as_move).collect();
    if options.pieces.is_none() {
        languages::check(&game.start, &words, lines.fault.is_none())?;
    }
    game.line = lines.main;
    game.warnings.extend(numbering::check(&game.start, &text.tokens));
    game.warnings.extend(lines.warnings);
    match lines.fault {
        None => {}
        Some(fault) if options.keeps_slips && is_slip(&fault) && !game.line.nodes.is_empty() => {
            game.warnings.push(format!("{fault} The game is read up to there."));
            game.unread_moves = words.len() - game.line.nodes.len() - 1;
        }
        Some(fault) => return Err(fault),
    }
    Ok(game)
}

/// Whether the fault is of a kind that players make on a scoresheet.
fn is_slip(fault: &Fault) -> bool {
    matches!(fault, Fault::Move { fault: MoveFault::Illegal(_) | MoveFault::Ambiguous(_), .. })
}

/// Makes comments of the last words if they are no moves, and returns the game's result.
fn take_ending(text: &mut GameText, warnings: &mut Vec<String>) -> Outcome {
    let tag = text::plain(tags::find(&text.tags, "Result").unwrap_or_default());
    if result::is_double_forfeit(&tag) && text.result.is_none() {
        take_double_forfeit(&mut text.tokens);
    }
    if text.result.is_none()
        && let [.., Token::OpenVariation, Token::Result(result), Token::CloseVariation] =
            text.tokens[..]
    {
        text.result = Some(result);
        text.tokens.truncate(text.tokens.len() - 3);
    }
    let words = BareComment::take_last(&mut text.tokens);
    if let Some(BareComment { text, is_about_the_end: false, .. }) = &words {
        warnings.push(format!("the words after the moves are kept as a comment: {text:.40}"));
    }
    let [last, tagged] = [text.result, result::parse(&tag)].map(|it| it?.known());
    if let (Some(last), Some(tagged)) = (last, tagged)
        && last != tagged
    {
        warnings
            .push(format!("its Result tag is {tagged}, but the {last} after its moves is taken"));
    }
    Outcome::from_known(last.or(tagged).or(words.and_then(|words| words.outcome)))
}

/// A last `0-0` that has no move number is the result. PGN has none such, so it becomes a comment.
fn take_double_forfeit(tokens: &mut [Token]) {
    let Some(last) = tokens.iter().rposition(|token| matches!(token, Token::Move(_))) else {
        return;
    };
    let is_numbered = matches!(tokens[..last], [.., Token::Number { .. }]);
    if !is_numbered && tokens[last].as_move().is_some_and(result::is_double_forfeit) {
        tokens[last] = Token::Comment("0-0".to_owned());
    }
}
