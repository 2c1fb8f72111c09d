//! The flags that say how a PGN file is written, which `review` and `play --resume` share.

use encoding_rs::Encoding;

use crate::chess::pgn::{Dialect, PieceLetters};

#[derive(clap::Args)]
#[group(id = "dialect")]
pub struct Args {
    /// The file's encoding, such as windows-1251 [default: UTF-8, or else windows-1252]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The file's letters for king, queen, rook, bishop and knight, such as KDTLS [default: KQRBN]
    #[arg(long, value_name = "LETTERS")]
    pieces: Option<PieceLetters>,
}

impl Args {
    pub fn dialect(&self) -> Dialect {
        Dialect { encoding: self.encoding, pieces: self.pieces.clone() }
    }
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("give an encoding's WHATWG label, such as windows-1251, iso-8859-2 or shift_jis")
}

/// What to say of a file whose text was guessed at.
pub fn guess_warning(file: &str, dialect: &Dialect) -> String {
    match dialect.encoding.map(Encoding::name) {
        Some(name) => format!("{file} has bytes that are not {name}; check --encoding"),
        None => format!(
            "{file} is not UTF-8, so it is read as windows-1252; if names look wrong, give its \
             encoding, as in --encoding windows-1251"
        ),
    }
}
