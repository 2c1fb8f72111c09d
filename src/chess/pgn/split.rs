//! Finds where one game ends and the next begins, and drops the headings between them.

use std::io;

use shakmaty::Outcome;

use super::fault::{Fault, MAX_GAME_BYTES};
use super::lexer::Lexer;
use super::token::Token;
use super::{prose, tags};

/// The most moves that a heading such as `Sicilian: 1. e4 c5` is taken to quote.
const MAX_HEADING_MOVES: usize = 6;

/// One game, not yet checked against the rules.
#[derive(Default)]
pub struct GameText {
    pub tags: Vec<(String, String)>,
    /// Everything between the tags and the result, without the line breaks.
    pub tokens: Vec<Token>,
    /// The result that ends the moves.
    pub result: Option<Outcome>,
    pub fault: Option<Fault>,
}

/// A game that is being gathered, or text that may turn out to be one.
#[derive(Default)]
struct Gathering {
    text: GameText,
    size: usize,
    open_variations: usize,
    /// How many moves the main line has.
    moves: usize,
    /// Whether anything but tags and comments has come.
    has_movetext: bool,
    /// Whether the tags or an earlier line show that this is a game.
    is_game: bool,
    /// Whether it starts in the middle of a line, after a heading.
    follows_heading: bool,
    /// Where each of the tags that a game cannot have twice came first.
    unique_tags: Vec<usize>,
    /// Where one of those came again with its value, as when two games have the same White.
    copies: Vec<usize>,
    /// The first tag after the last empty line or comment.
    paragraph_start: usize,
    /// The first token of this line, unless the line starts within a variation.
    line_start: Option<usize>,
    is_line_empty: bool,
    /// The first token of the last lines, if they look like a heading.
    heading_start: Option<usize>,
}

impl Gathering {
    fn new() -> Self {
        Self { line_start: Some(0), ..Self::default() }
    }

    fn is_too_long(&self) -> bool {
        self.size > MAX_GAME_BYTES
    }

    fn line(&self) -> &[Token] {
        self.line_start.and_then(|start| self.text.tokens.get(start..)).unwrap_or_default()
    }

    fn is_heading(&self) -> bool {
        !self.is_game && prose::is_heading(self.line())
    }

    /// Whether there is no move yet, and no empty line since the last tag.
    fn is_note_among_tags(&self) -> bool {
        self.moves == 0 && self.paragraph_start < self.text.tags.len()
    }

    fn ends_before(&self, token: &Token, next: Option<&Token>) -> bool {
        match token {
            // Comments on the result's line still belong to its game.
            Token::Comment(_) => false,
            _ if self.text.result.is_some() => true,
            Token::LineBreak => self.is_heading(),
            Token::Tag { name, value } => {
                (self.has_movetext && !self.is_note_among_tags())
                    || self.text.fault.is_some()
                    || self.repeats(name, value).is_some()
            }
            Token::Number { value: 1, is_blacks: false } if self.open_variations == 0 => {
                self.restarts_with(next)
            }
            _ => false,
        }
    }

    /// Whether `1.` and the token after it start another game.
    fn restarts_with(&self, next: Option<&Token>) -> bool {
        match next {
            Some(Token::Word(_)) => false,
            Some(Token::Move(_)) if self.is_heading() => true,
            // Some people number Black's first move `1.` too. Only White's reaches these ranks.
            Some(Token::Move(mv)) if self.moves == 1 => {
                mv.ends_with(['3', '4'])
                    && (self.is_line_empty || tags::find(&self.text.tags, "FEN").is_none())
            }
            _ => self.moves > 1,
        }
    }

    /// If this tag shows that a game had tags alone, how many of those so far are that game's.
    fn repeats(&self, name: &str, value: &str) -> Option<usize> {
        let index = self.unique_index(name)?;
        if index < self.paragraph_start {
            return Some(self.paragraph_start);
        }
        let is_copy = self.text.tags[index].1 == value && name != "Event";
        let is_third = self.copies.iter().any(|&it| self.is_named(it, name));
        let first_copy = self.copies.iter().copied().find(|&it| it > index);
        (!is_copy || is_third).then(|| first_copy.unwrap_or(self.text.tags.len()))
    }

    fn is_named(&self, tag: usize, name: &str) -> bool {
        self.text.tags[tag].0.eq_ignore_ascii_case(name)
    }

    fn unique_index(&self, name: &str) -> Option<usize> {
        self.unique_tags.iter().copied().find(|&it| self.is_named(it, name))
    }

    fn push(&mut self, token: Token) {
        self.size =
            self.size.saturating_add(if token == Token::LineBreak { 0 } else { token.size() });
        let was_empty = std::mem::replace(&mut self.is_line_empty, token == Token::LineBreak);
        match token {
            Token::Tag { name, value } => return self.push_tag(name, value),
            Token::LineBreak => return self.end_line(was_empty),
            Token::UnclosedComment => return self.text.fault = Some(Fault::UnclosedComment),
            Token::Result(result) if self.open_variations == 0 => {
                return self.text.result = Some(result);
            }
            Token::Comment(_) => self.paragraph_start = self.text.tags.len(),
            Token::OpenVariation => self.open_variations += 1,
            // A bracket that closes nothing is part of a move number, as in `1) e4`.
            Token::CloseVariation if self.open_variations == 0 => return,
            Token::CloseVariation => self.open_variations -= 1,
            Token::Move(_) | Token::NullMove if self.open_variations == 0 => self.moves += 1,
            _ => {}
        }
        self.has_movetext |= !matches!(token, Token::Comment(_));
        if !self.is_too_long() {
            self.text.tokens.push(token);
        }
    }

    fn push_tag(&mut self, name: String, value: String) {
        self.is_game = true;
        if self.is_too_long() {
            return;
        }
        if self.unique_index(&name).is_some() {
            self.copies.push(self.text.tags.len());
        } else if tags::is_unique(&name) {
            self.unique_tags.push(self.text.tags.len());
        }
        self.text.tags.push((name, value));
    }

    fn end_line(&mut self, is_empty: bool) {
        if is_empty {
            self.paragraph_start = self.text.tags.len();
        }
        if self.is_game && prose::is_later_heading(self.line()) {
            self.heading_start = self.heading_start.or(self.line_start);
            self.open_variations = 0;
        } else if self.line_start.is_none() || self.line().iter().any(|it| it.as_move().is_some()) {
            self.heading_start = None;
            self.is_game = true;
        }
        self.line_start = (self.open_variations == 0).then_some(self.text.tokens.len());
    }

    /// Starts what comes after this, and moves the tags there that have turned out to be its own.
    fn start_next(&mut self, first: &Token) -> Self {
        let mut next = Self::new();
        match first {
            Token::Tag { name, value } if !self.has_movetext && self.text.result.is_none() => {
                let own = self.repeats(name, value).unwrap_or(self.text.tags.len());
                for (name, value) in self.text.tags.split_off(own) {
                    next.push(Token::Tag { name, value });
                }
            }
            Token::Number { .. } => {
                let is_heading = self.is_heading() || prose::is_later_heading(self.line());
                next.follows_heading = is_heading && self.text.result.is_none();
            }
            _ => {}
        }
        next
    }

    /// Whether it is only the opening that a heading quotes, given what comes after it.
    fn is_quotation(&self, next: Option<&Token>) -> bool {
        let starts_line = self.is_line_empty && next.is_some();
        self.follows_heading
            && self.moves <= MAX_HEADING_MOVES
            && self.text.result.is_none()
            && (starts_line || matches!(next, Some(Token::Tag { .. })))
    }

    /// The game, if it is one, and whether any words were dropped.
    fn finish(mut self, next: Option<&Token>) -> (Option<GameText>, bool) {
        let is_heading = self.is_heading() || self.is_quotation(next);
        self.end_line(false);
        if is_heading || !self.is_game {
            return (None, !self.text.tokens.is_empty());
        }
        let heading = self.heading_start.filter(|_| self.text.result.is_none());
        self.text.tokens.truncate(heading.unwrap_or(usize::MAX));
        (Some(self.text), heading.is_some())
    }
}

pub struct Splitter<'a> {
    lexer: Lexer<'a>,
    current: Gathering,
    has_skipped_text: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(lexer: Lexer<'a>) -> Self {
        Self { lexer, current: Gathering::new(), has_skipped_text: false }
    }

    pub fn has_guessed_text(&self) -> bool {
        self.lexer.has_guessed_text()
    }

    pub fn has_skipped_text(&self) -> bool {
        self.has_skipped_text || self.lexer.has_escaped_line()
    }

    /// A game over the limit is refused as soon as it is, and the next call passes over its rest.
    pub fn next_game(&mut self) -> io::Result<Option<GameText>> {
        loop {
            let token = self.lexer.next_token().inspect_err(|_| self.current = Gathering::new())?;
            let Some(token) = token else { return Ok(self.replace(Gathering::new(), None)) };
            if self.current.ends_before(&token, self.lexer.peek()) {
                let next = self.current.start_next(&token);
                let game = self.replace(next, Some(&token));
                self.lexer.put_back(token);
                if game.is_some() {
                    return Ok(game);
                }
                continue;
            }
            let had_room = !self.current.is_too_long();
            self.current.push(token);
            if had_room && self.current.is_too_long() {
                self.current.text.tokens = Vec::new();
                return Ok(Some(GameText { fault: Some(Fault::TooLong), ..GameText::default() }));
            }
        }
    }

    /// Goes on to `next`, which starts with `token`, and returns the game that ends there.
    fn replace(&mut self, next: Gathering, token: Option<&Token>) -> Option<GameText> {
        let ended = std::mem::replace(&mut self.current, next);
        if ended.is_too_long() {
            return None;
        }
        let (game, has_skipped_text) = ended.finish(token);
        self.has_skipped_text |= has_skipped_text;
        game
    }
}
