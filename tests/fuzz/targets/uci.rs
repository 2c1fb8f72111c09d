//! Fuzzes the UCI parser.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rookling::fuzz::uci(bytes));
