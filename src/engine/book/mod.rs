//! Polyglot opening books.
//!
//! A book is a list of 16-byte entries sorted by position key. It is searched on disk, so one of
//! any size opens at once and takes no memory.

#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rand::RngCore;
use rand::seq::IndexedRandom;
use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position, Role, Square};

use super::OpeningBook;
use crate::chess::KeyedPosition;

const ENTRY_BYTES: u64 = 16;
/// How many entries, spread over the file, are checked for order when it is opened.
const ORDER_SAMPLES: u64 = 256;
/// More entries than any position has moves. It bounds the work in a damaged book.
const MAX_ENTRIES_PER_POSITION: usize = 512;

/// Why a book could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the book {}: {cause}", path.display())]
pub struct BookError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a file")]
    NotAFile,
    #[error("it is empty")]
    Empty,
    #[error("it is cut short or not a Polyglot book ({0} bytes is no multiple of {ENTRY_BYTES})")]
    Size(u64),
    #[error("it is damaged or not a Polyglot book (its entries are out of order)")]
    Unsorted,
}

/// One move in one position.
struct Entry {
    key: u64,
    packed_move: u16,
    weight: u16,
}

impl Entry {
    /// The entry's move, if it is legal.
    fn to_move(&self, position: &Chess) -> Option<Move> {
        let square = |shift: u32| Square::new(u32::from(self.packed_move >> shift) & 63);
        let promotion = match self.packed_move >> 12 {
            0 => None,
            1 => Some(Role::Knight),
            2 => Some(Role::Bishop),
            3 => Some(Role::Rook),
            4 => Some(Role::Queen),
            _ => return None,
        };
        // Books write castling as king takes rook, and a few as the king's two steps. Either means
        // castling only when a king stands there, which is also how shakmaty reads UCI moves.
        UciMove::Normal { from: square(6), to: square(0), promotion }.to_move(position).ok()
    }
}

/// An open Polyglot book.
#[derive(Debug)]
pub struct Book {
    file: Mutex<File>,
    entries: u64,
}

impl Book {
    /// Opens a book, and checks its size and a sample of its order.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        Self::open_checked(path).map_err(|cause| BookError { path: path.to_owned(), cause })
    }

    fn open_checked(path: &Path) -> Result<Self, Cause> {
        // Asked before opening, because opening a named pipe waits for a writer.
        let metadata = path.metadata()?;
        let entries = match metadata.len() {
            _ if !metadata.is_file() => return Err(Cause::NotAFile),
            0 => return Err(Cause::Empty),
            bytes if bytes % ENTRY_BYTES != 0 => return Err(Cause::Size(bytes)),
            bytes => bytes / ENTRY_BYTES,
        };
        let book = Self { file: Mutex::new(File::open(path)?), entries };
        let keys = (0..entries)
            .step_by(entries.div_ceil(ORDER_SAMPLES) as usize)
            .chain([entries - 1])
            .map(|index| Ok(book.entry(index)?.key))
            .collect::<io::Result<Vec<u64>>>()?;
        if keys.is_sorted() { Ok(book) } else { Err(Cause::Unsorted) }
    }

    fn weighted_moves(&self, position: &Chess) -> io::Result<Vec<(Move, u16)>> {
        let key = polyglot_key(position);
        let mut moves = Vec::new();
        for index in (self.first_at_least(key)?..self.entries).take(MAX_ENTRIES_PER_POSITION) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            moves.extend(entry.to_move(position).map(|mv| (mv, entry.weight)));
        }
        Ok(moves)
    }

    /// The index of the first entry whose key is not below `key`.
    fn first_at_least(&self, key: u64) -> io::Result<u64> {
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            if self.entry(middle)?.key < key {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Ok(low)
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry {
            key: (bits >> 64) as u64,
            packed_move: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }
}

impl OpeningBook for Book {
    /// Picks one of the position's book moves, in proportion to their weights.
    ///
    /// A move of weight zero is one that the book's author has struck out, and is never picked. A
    /// book that can no longer be read has no moves.
    fn choose(
        &self,
        position: &KeyedPosition,
        allowed: Option<&[Move]>,
        rng: &mut dyn RngCore,
    ) -> Option<Move> {
        let mut moves = self.weighted_moves(position).ok()?;
        moves.retain(|(mv, _)| allowed.is_none_or(|allowed| allowed.contains(mv)));
        moves.choose_weighted(rng, |&(_, weight)| u32::from(weight)).ok().map(|&(mv, _)| mv)
    }
}

/// Unlike the repetition rule, Polyglot counts an en passant square even if the capturer is pinned.
fn polyglot_key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}
