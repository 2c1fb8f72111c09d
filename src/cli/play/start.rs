//! Turns the command line into a game and the place where it is saved.

use anyhow::Context;
use shakmaty::{CastlingMode, Chess};

use super::archive::{self, Loaded};
use super::args::Args;
use super::file::GameFile;
use super::name;
use super::saving::Saving;
use crate::chess::parse_fen;
use crate::coach::play::{Record, Terms};
use crate::files;
use crate::skill::Strength;

/// A new game. A file that the player named is written at once, to find out whether it can be.
pub fn fresh(args: &Args) -> anyhow::Result<(Record, Saving)> {
    let start = match &args.fen {
        Some(fen) => parse_fen(fen, CastlingMode::Standard).context("cannot start from --fen")?,
        None => Chess::new(),
    };
    let mut record = new_record(start, with_flags(Terms::default(), args));
    sign(&mut record, args.name.clone().or_else(name::remembered));
    let Some(path) = &args.pgn else { return Ok((record, Saving::in_archive())) };
    let file = GameFile::create(path, &record.to_string())?;
    Ok((record, Saving::named(file)))
}

/// A saved game, on its own terms except where a flag says otherwise.
pub fn resumed(args: &Args) -> anyhow::Result<(Record, Saving)> {
    let dialect = args.written.dialect();
    let Loaded { mut record, file, may_be_replaced, warning } = match &args.pgn {
        Some(path) => archive::load(path, &dialect)?,
        None => archive::latest(&dialect)?,
    };
    warning.into_iter().for_each(files::warn);
    let saving = match &args.pgn {
        _ if !may_be_replaced => Saving::beside(file.path()),
        Some(_) => Saving::named(file),
        None => Saving::resumed(file),
    };
    record.terms = with_flags(record.terms, args);
    sign(&mut record, args.name.clone());
    Ok((record, saving))
}

/// A game that starts today.
pub fn new_record(start: Chess, terms: Terms) -> Record {
    Record::new(start, terms, &chrono::Local::now().format("%Y.%m.%d").to_string())
}

fn sign(record: &mut Record, name: Option<String>) {
    name.into_iter().for_each(|name| record.set_player_name(&name));
}

fn with_flags(terms: Terms, args: &Args) -> Terms {
    let seed = args.seed.unwrap_or(terms.seed);
    Terms {
        player: args.color.map_or(terms.player, |side| side.color(seed)),
        strength: args.level.or(args.elo.map(Strength::Elo)).unwrap_or(terms.strength),
        coach: args.coach || terms.coach,
        seed,
    }
}
