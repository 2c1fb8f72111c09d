//! Asks a person for lines: with editing, history and completion on a terminal, or from a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::chess::text;

/// The longest line from a pipe, which holds any command with a file's name.
const MAX_LINE_BYTES: usize = 4096;

/// Standard input, a line at a time.
pub struct Prompt {
    source: Source,
    /// Lines that have been read and not used, as when several are pasted at once.
    waiting: VecDeque<String>,
}

enum Source {
    Terminal(Box<Editor<Completions, DefaultHistory>>),
    Stream(Box<dyn BufRead>),
}

impl Prompt {
    /// A prompt on standard input and output.
    pub fn new() -> anyhow::Result<Self> {
        let source = if !io::stdin().is_terminal() {
            Source::Stream(Box::new(BufReader::new(text::without_utf16(io::stdin()))))
        } else if io::stdout().is_terminal() {
            let config = Config::builder().auto_add_history(true);
            let editor = Editor::with_config(config.completion_type(CompletionType::List).build());
            Source::Terminal(Box::new(editor?))
        } else {
            Source::Stream(Box::new(BufReader::new(io::stdin())))
        };
        Ok(Self { source, waiting: VecDeque::new() })
    }

    /// Sets the whole lines that Tab offers.
    pub fn set_completions(&mut self, lines: Vec<String>) {
        if let Source::Terminal(editor) = &mut self.source {
            editor.set_helper(Some(Completions(lines)));
        }
    }

    /// The next line, trimmed and safe to show. `None` is Ctrl-C or the end of the input.
    pub fn ask(&mut self, question: &str) -> anyhow::Result<Option<String>> {
        if self.waiting.is_empty() {
            let text = match &mut self.source {
                Source::Terminal(editor) => edit_line(editor, question)?,
                Source::Stream(stream) => read_line(stream, question)?,
            };
            let Some(text) = text else { return Ok(None) };
            let clean = |line| text::printable(line).trim().to_owned();
            self.waiting.extend(text.trim().split(['\r', '\n']).map(clean));
        }
        Ok(self.waiting.pop_front())
    }

    /// Makes `line` the next answer, for when it was not meant for the question just asked.
    pub fn put_back(&mut self, line: String) {
        self.waiting.push_front(line);
    }
}

fn edit_line(
    editor: &mut Editor<Completions, DefaultHistory>,
    question: &str,
) -> anyhow::Result<Option<String>> {
    match editor.readline(question) {
        Ok(line) => Ok(Some(line)),
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        // A key that sends something other than UTF-8 costs the line, not the session.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Some(String::new()))
        }
        Err(error) => Err(error.into()),
    }
}

/// Echoes what a pipe sends, so that the output reads as it would on a terminal.
fn read_line(stream: &mut impl BufRead, question: &str) -> io::Result<Option<String>> {
    let mut out = io::stdout();
    write!(out, "{question}")?;
    out.flush()?;
    let mut bytes = Vec::new();
    stream.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        stream.skip_until(b'\n')?;
        writeln!(out, "\nThat line is over the limit of {MAX_LINE_BYTES} bytes.")?;
        return Ok(Some(String::new()));
    }
    let line = text::decode(&bytes);
    if bytes.is_empty() || !io::stdin().is_terminal() {
        writeln!(out, "{}", text::printable(&line).trim())?;
    }
    Ok((!bytes.is_empty()).then(|| line.into_owned()))
}

struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].trim_start().to_lowercase();
        let fits = |candidate: &&String| candidate.to_lowercase().starts_with(&typed);
        Ok((0, self.0.iter().filter(fits).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl rustyline::Helper for Completions {}
