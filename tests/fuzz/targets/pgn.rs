//! Fuzzes the PGN reader and writer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rookling::fuzz::pgn(bytes));
