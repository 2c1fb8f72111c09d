//! Plays a game's moves, and builds its tree of lines.

use shakmaty::san::SanError;
use shakmaty::{Move, Outcome};

use super::game::{Place, find_tag};
use super::split::{Element, GameText};
use super::word::parse_result;
use super::{Fault, Line, Node, PgnGame, loose, setup};
use crate::chess::notation::typed;

/// Variations nested deeper than this are kept as comments, which bounds all recursion over them.
const MAX_NESTING: usize = 64;

/// Checks a game against the rules. Only a fault in the main line refuses it.
pub fn game(text: GameText) -> Result<PgnGame, Fault> {
    let start = setup::start(&text.tags)?;
    if let Some(fault) = text.fault {
        return Err(fault);
    }
    let mut builder = Builder::new(Place::new(start.clone()));
    for element in text.movetext {
        builder.push(element)?;
    }

    let tagged = find_tag(&text.tags, "Result").and_then(parse_result);
    let outcome = text.result.filter(|result| result.is_known()).or(tagged);
    Ok(PgnGame {
        tags: text.tags,
        start,
        line: builder.current.finish(),
        outcome: outcome.unwrap_or(Outcome::Unknown),
        warnings: builder.warnings,
    })
}

/// A line that is being read.
struct OpenLine {
    line: Line,
    /// Where the last move was played from, which is where its variations start.
    before: Option<Place>,
    place: Place,
    /// Glyphs that came before the first move, and belong to it.
    early_nags: Vec<u8>,
    /// The words from the first that could not be played. They are kept as a comment.
    unplayed: Option<Vec<String>>,
}

impl OpenLine {
    fn new(place: Place) -> Self {
        Self { line: Line::default(), before: None, place, early_nags: Vec::new(), unplayed: None }
    }

    fn push(&mut self, mv: Option<Move>, next: Place) {
        let nags = std::mem::take(&mut self.early_nags);
        self.line.nodes.push(Node { mv, nags, ..Node::default() });
        self.before = Some(std::mem::replace(&mut self.place, next));
    }

    fn finish(mut self) -> Line {
        if let Some(words) = self.unplayed.filter(|words| !words.is_empty()) {
            self.line.push_comment(words.join(" "));
        }
        self.line
    }
}

struct Builder {
    current: OpenLine,
    /// The lines that the current one branches from, the main line first.
    parents: Vec<OpenLine>,
    /// How many variations are open among the current line's unplayed words.
    unplayed_variations: usize,
    warnings: Vec<String>,
}

impl Builder {
    fn new(start: Place) -> Self {
        Self {
            current: OpenLine::new(start),
            parents: Vec::new(),
            unplayed_variations: 0,
            warnings: Vec::new(),
        }
    }

    /// Adds a word to the unplayed rest of the line, if it has come to that.
    fn keeps_as_text(&mut self, word: impl ToString) -> bool {
        self.current.unplayed.as_mut().map(|words| words.push(word.to_string())).is_some()
    }

    fn push(&mut self, element: Element) -> Result<(), Fault> {
        match element {
            Element::Move(word) => return self.play(&word),
            Element::Nag(nag) if !self.keeps_as_text(format_args!("${nag}")) => {
                let OpenLine { line, early_nags, .. } = &mut self.current;
                line.nodes.last_mut().map_or(early_nags, |node| &mut node.nags).push(nag);
            }
            Element::Comment(comment) if !self.keeps_as_text(&comment) => {
                self.current.line.push_comment(comment);
            }
            Element::OpenVariation => self.open_variation(),
            Element::CloseVariation => self.close_variation(),
            Element::Nag(_) | Element::Comment(_) => {}
        }
        Ok(())
    }

    fn play(&mut self, word: &str) -> Result<(), Fault> {
        let word = if word == "Z0" { "--" } else { word };
        if self.keeps_as_text(word) {
            return Ok(());
        }
        let place = &self.current.place;
        let in_main_line = self.parents.is_empty();
        let warning = match resolve(word, place) {
            Ok((None, _)) if in_main_line => {
                format!("the game is read up to its null move {}{word}", place.label())
            }
            Ok((mv, next)) => {
                self.current.push(mv, next);
                return Ok(());
            }
            Err(fault) if in_main_line => return Err(fault),
            Err(fault) => format!("a variation is kept as a comment from its {fault}"),
        };
        self.warnings.push(warning);
        self.current.unplayed = Some(vec![place.label(), word.to_owned()]);
        Ok(())
    }

    fn open_variation(&mut self) {
        if self.keeps_as_text("(") {
            self.unplayed_variations += 1;
            return;
        }
        let start = self.current.before.clone().filter(|_| self.parents.len() < MAX_NESTING);
        let variation = start.map(OpenLine::new).unwrap_or_else(|| OpenLine {
            unplayed: Some(Vec::new()),
            ..OpenLine::new(self.current.place.clone())
        });
        self.parents.push(std::mem::replace(&mut self.current, variation));
    }

    fn close_variation(&mut self) {
        if self.unplayed_variations > 0 {
            self.unplayed_variations -= 1;
            self.keeps_as_text(")");
        } else if let Some(parent) = self.parents.pop() {
            let variation = std::mem::replace(&mut self.current, parent).finish();
            let line = &mut self.current.line;
            match line.nodes.last_mut() {
                Some(node) if !variation.nodes.is_empty() => node.variations.push(variation),
                _ => variation.comments.into_iter().for_each(|text| line.push_comment(text)),
            }
        }
    }
}

/// The move that a word means, or `None` for a null move, and where it leads.
fn resolve(word: &str, place: &Place) -> Result<(Option<Move>, Place), Fault> {
    let quoted = || format!("{}{word:.20}", place.label());
    let position = &place.position;
    let mv = if matches!(word, "--" | "0000") {
        None
    } else {
        match loose::to_move(word, position) {
            Ok(mv) => Some(mv),
            Err(SanError::AmbiguousSan) => return Err(Fault::AmbiguousMove(quoted())),
            Err(_) if typed::is_notation(word) => return Err(Fault::IllegalMove(quoted())),
            Err(_) => return Err(Fault::UnreadableMove(quoted())),
        }
    };
    Ok((mv, place.after(mv).ok_or_else(|| Fault::IllegalMove(quoted()))?))
}
