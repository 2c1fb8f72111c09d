//! Opens a file that may be compressed. Its first bytes tell the format, whatever it is called.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;
use lzma_rust2::XzReader;

use super::zstd::ZstdReader;

/// A compressed tar of compressed files has three.
const MAX_LAYERS: usize = 4;
/// The most memory that a file may ask of its decoder. `xz -9` and `zstd --ultra -22` fit.
const MAX_WINDOW_MB: u32 = 128;

const TAR_MAGIC: &[u8] = b"ustar";
const TAR_MAGIC_OFFSET: usize = 257;
/// The formats that are only named, by their first bytes.
const UNREAD_FORMATS: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a zip archive"),
    (b"PK\x05\x06", "a zip archive"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive"),
    (b"Rar!\x1a\x07", "a RAR archive"),
    (b"\x04\x22\x4d\x18", "an LZ4 archive"),
    (b"\x5d\0\0", "an LZMA archive"),
    (b"LZIP\x01", "an lzip archive"),
    (b"\x1f\x9d", "a .Z archive"),
];

/// A file's contents, unpacked as they are read.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Unpacked::new(File::open(path)?)?.single_file()
}

/// What is under a stream's layers of compression.
pub struct Unpacked<'a> {
    pub contents: Box<dyn Read + 'a>,
    pub is_tar: bool,
}

impl<'a> Unpacked<'a> {
    pub fn new(source: impl Read + 'a) -> io::Result<Self> {
        let mut source: Box<dyn Read + 'a> = Box::new(source);
        for _ in 0..MAX_LAYERS {
            let (head, whole) = peek(source)?;
            if let Some((_, name)) = UNREAD_FORMATS.iter().find(|(it, _)| head.starts_with(it)) {
                return Err(unpack_it_first(name));
            }
            source = match head[..] {
                [0x1f, 0x8b, ..] => decoder("gzip", MultiGzDecoder::new(whole)),
                [b'B', b'Z', b'h', ..] => decoder("bzip2", MultiBzDecoder::new(whole)),
                [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => {
                    decoder("xz", XzReader::new_mem_limit(whole, true, MAX_WINDOW_MB << 10))
                }
                // Lichess's files start with a frame of the second kind, which holds no data.
                [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                    decoder("zstd", ZstdReader::new(whole, u64::from(MAX_WINDOW_MB) << 20))
                }
                _ => {
                    let is_tar = head.get(TAR_MAGIC_OFFSET..) == Some(TAR_MAGIC);
                    return Ok(Self { contents: Box::new(whole), is_tar });
                }
            };
        }
        Err(io::Error::other("it is packed too many times"))
    }

    /// The contents, unless they are an archive of files.
    pub fn single_file(self) -> io::Result<Box<dyn Read + 'a>> {
        if self.is_tar { Err(unpack_it_first("a tar archive")) } else { Ok(self.contents) }
    }
}

fn unpack_it_first(format: &str) -> io::Error {
    io::Error::other(format!("it is {format}: unpack it first"))
}

/// A stream's first bytes, and the whole stream. It never waits for a pipe's second line.
fn peek<'a>(source: impl Read + 'a) -> io::Result<(Vec<u8>, impl BufRead + 'a)> {
    let (mut source, mut head) = (BufReader::new(source), Vec::new());
    let wanted = TAR_MAGIC_OFFSET + TAR_MAGIC.len();
    source.by_ref().take(wanted as u64).read_until(b'\n', &mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(source)))
}

fn decoder<'a>(format: &'static str, inner: impl Read + 'a) -> Box<dyn Read + 'a> {
    Box::new(Decoder { format, inner })
}

/// Says in a decoder's errors what was being done.
struct Decoder<R> {
    format: &'static str,
    inner: R,
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).map_err(|cause| {
            let message = format!("its {} data cannot be unpacked: {cause}", self.format);
            io::Error::new(cause.kind(), message)
        })
    }
}

#[cfg(test)]
mod tests {
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};

    use super::*;

    const TEXT: &[u8] = b"1. e4 e5 *\n";
    /// `TEXT`, from the `xz` program.
    const XZ: &[u8] = b"\
        \xfd\x37\x7a\x58\x5a\x00\x00\x01\x69\x22\xde\x36\x02\x00\x21\x01\x0c\x00\x00\x00\x8f\x98\
        \x41\x9c\x01\x00\x0a\x31\x2e\x20\x65\x34\x20\x65\x35\x20\x2a\x0a\x00\x00\x20\x2d\x59\xb3\
        \x00\x01\x1f\x0b\x3d\x62\x0e\x7a\x90\x42\x99\x0d\x01\x00\x00\x00\x00\x01\x59\x5a";
    /// What `pzstd` puts before each frame.
    const SKIPPABLE_FRAME: &[u8] = b"\x50\x2a\x4d\x18\x04\0\0\0size";

    fn all(mut source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes).map(|_| bytes)
    }

    fn read(file: &[u8]) -> Result<Vec<u8>, String> {
        Unpacked::new(file).and_then(Unpacked::single_file).and_then(all).map_err(|e| e.to_string())
    }

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        all(flate2::read::GzEncoder::new(bytes, flate2::Compression::fast())).unwrap()
    }

    fn packed() -> [(&'static str, Vec<u8>); 5] {
        let zstd = compress_to_vec(TEXT, CompressionLevel::Fastest);
        [
            ("gzip", gzip(TEXT)),
            ("bzip2", all(bzip2::read::BzEncoder::new(TEXT, bzip2::Compression::fast())).unwrap()),
            ("xz", XZ.to_vec()),
            ("zstd", [SKIPPABLE_FRAME, &zstd].concat()),
            ("zstd", zstd),
        ]
    }

    #[test]
    fn every_format_is_read_to_the_end_of_its_last_part() {
        assert_eq!(read(TEXT).unwrap(), TEXT);
        assert_eq!(read(b"").unwrap(), b"");
        for (format, file) in packed() {
            assert_eq!(read(&file.repeat(3)), Ok(TEXT.repeat(3)), "{format}");
            assert_eq!(read(&gzip(&file)).unwrap(), TEXT, "{format}");
        }
    }

    #[test]
    fn a_file_that_is_cut_short_or_damaged_is_never_taken_for_whole() {
        for (format, file) in packed() {
            let twice = file.repeat(2);
            for lost in 1..file.len() - SKIPPABLE_FRAME.len() {
                let error = read(&twice[..twice.len() - lost]).unwrap_err();
                assert!(error.starts_with(&format!("its {format} data")), "{error}");
            }
            let mut damaged = file.clone();
            damaged[file.len() - 7] ^= 1;
            assert!(read(&damaged).is_err(), "{format}");
        }
    }

    #[test]
    fn an_archive_that_is_not_read_is_named() {
        let mut tar = tar::Builder::new(Vec::new());
        tar.append_data(&mut tar::Header::new_gnu(), "a.pgn", io::empty()).unwrap();
        for (file, name) in [
            (b"PK\x03\x04\x14\0".to_vec(), "zip"),
            (b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), "7z"),
            (gzip(&tar.into_inner().unwrap()), "tar"),
        ] {
            assert_eq!(read(&file), Err(format!("it is a {name} archive: unpack it first")));
        }
    }
}
