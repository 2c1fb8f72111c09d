//! Fuzzes the book reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rookling::fuzz::book(bytes));
