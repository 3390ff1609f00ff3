#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| arbitree_fuzz::load("brain.json", text));
