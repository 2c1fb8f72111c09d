//! Cuts a stream into games.

use std::io::{self, Read};

use shakmaty::Outcome;

use super::lexer::{Lexer, Token};
use super::word::{Word, parse_result};
use super::{Fault, MAX_GAME_BYTES};
use crate::chess::notation::typed;

/// A part of a game's moves.
pub enum Element {
    Move(String),
    Nag(u8),
    Comment(String),
    OpenVariation,
    CloseVariation,
}

/// One game, not yet checked against the rules.
#[derive(Default)]
pub struct GameText {
    pub tags: Vec<(String, String)>,
    pub movetext: Vec<Element>,
    /// The result that ends the moves.
    pub result: Option<Outcome>,
    pub fault: Option<Fault>,
    bytes: usize,
    open_variations: usize,
    has_event: bool,
    has_words: bool,
    /// How many words look like moves.
    moves: usize,
    has_first_move_number: bool,
    at_line_start: bool,
}

impl GameText {
    /// Titles and notes between the games are not games.
    fn is_game(&self) -> bool {
        !self.tags.is_empty() || self.moves > 0 || self.has_first_move_number
    }

    fn ends_before(&self, token: &Token) -> bool {
        match token {
            // Comments on the result's line still belong to its game.
            Token::Comment(_) => false,
            _ if self.result.is_some() => true,
            Token::Tag { name, .. } => {
                self.has_words || self.fault.is_some() || (self.has_event && name == "Event")
            }
            // Games with neither tags nor results are told apart by their move numbers.
            Token::Word(word) => {
                self.at_line_start
                    && self.tags.is_empty()
                    && self.open_variations == 0
                    && self.moves >= 2
                    && Word::parse(word).number == "1."
            }
            _ => false,
        }
    }

    fn push(&mut self, token: Token) {
        self.at_line_start = token == Token::LineBreak;
        match token {
            Token::Tag { name, value } => {
                self.has_event |= name == "Event";
                if self.has_room(name.len() + value.len()) {
                    self.tags.push((name, value));
                }
            }
            Token::Comment(comment) => self.push_comment(&comment),
            Token::UnclosedComment => self.fault = Some(Fault::UnclosedComment),
            Token::OpenVariation => {
                self.open_variations += 1;
                self.write(Element::OpenVariation);
            }
            // A bracket that closes nothing is part of a move number, as in "1) e4".
            Token::CloseVariation if self.open_variations > 0 => {
                self.open_variations -= 1;
                self.write(Element::CloseVariation);
            }
            // The lexer has turned no-break spaces into plain ones.
            Token::Word(words) => words.split_whitespace().for_each(|word| self.push_word(word)),
            Token::CloseVariation | Token::LineBreak => {}
        }
    }

    fn push_word(&mut self, word: &str) {
        self.has_words = true;
        match parse_result(word) {
            Some(result) if self.open_variations == 0 => self.result = Some(result),
            Some(_) => self.push_comment(word),
            None => self.push_move(&Word::parse(word)),
        }
    }

    fn push_move(&mut self, word: &Word) {
        self.has_first_move_number |= word.number == "1.";
        self.moves += usize::from(typed::is_notation(word.mv));
        if !word.mv.is_empty() {
            self.write(Element::Move(word.mv.to_owned()));
        }
        for &nag in &word.nags {
            self.write(Element::Nag(nag));
        }
    }

    fn push_comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            self.write(Element::Comment(comment.to_owned()));
        }
    }

    fn write(&mut self, element: Element) {
        let length = match &element {
            Element::Move(text) | Element::Comment(text) => text.len(),
            _ => 1,
        };
        if self.has_room(length + 1) {
            self.movetext.push(element);
        }
    }

    fn has_room(&mut self, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        self.bytes <= MAX_GAME_BYTES
    }

    fn finish(mut self) -> Self {
        let too_long = (self.bytes > MAX_GAME_BYTES).then_some(Fault::TooLong);
        let unclosed = (self.open_variations > 0).then_some(Fault::UnclosedVariation);
        self.fault = self.fault.or(too_long).or(unclosed);
        self
    }
}

pub struct Splitter<'a> {
    lexer: Lexer<'a>,
    /// The token that showed where the last game ended.
    held: Option<Token>,
}

impl<'a> Splitter<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self { lexer: Lexer::new(source), held: None }
    }

    pub fn next_game(&mut self) -> io::Result<Option<GameText>> {
        let mut game = GameText::default();
        while let Some(token) = self.next_token()? {
            if game.ends_before(&token) {
                if game.is_game() {
                    self.held = Some(token);
                    break;
                }
                game = GameText::default();
            }
            game.push(token);
        }
        Ok(game.is_game().then(|| game.finish()))
    }

    fn next_token(&mut self) -> io::Result<Option<Token>> {
        self.held.take().map_or_else(|| self.lexer.next_token(), |token| Ok(Some(token)))
    }
}
