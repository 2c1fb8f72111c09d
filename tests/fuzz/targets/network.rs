//! Fuzzes the network reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rookling::fuzz::network(bytes));
