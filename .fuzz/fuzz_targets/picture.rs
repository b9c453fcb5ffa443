//! Reading a picture never panics, and what it says of a bad one is safe to print.
#![no_main]

use dropsolve::bubble::formats::picture::{self, Framing};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = picture::read(bytes, Framing::default()) {
        assert!(!error.to_string().contains(char::is_control));
    }
});
