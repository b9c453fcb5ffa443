//! The ways in which people save a file, and helpers for both readers' tests.

use std::{fmt::Debug, io};

use dropsolve::text::{InputError, ReadError};

/// `clean`, a file of spaced digits with closing zeros, in other forms that mean the same.
pub fn of(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let each_line = |edit: fn(&str) -> String| clean.lines().map(edit).collect::<String>();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        ("clean", clean.to_owned()),
        ("CRLF", clean.replace('\n', "\r\n")),
        ("CR", clean.replace('\n', "\r")),
        ("BOM", format!("\u{feff}{clean}")),
        ("Ctrl-Z", format!("{clean}\x1a")),
        ("no final newline", clean.trim_end().to_owned()),
        ("tabs", clean.replace(' ', "\t")),
        ("repeated spaces", each_line(|line| format!("  {}  \n", line.replace(' ', "   ")))),
        ("non-breaking spaces", clean.replace(' ', "\u{a0}")),
        ("full-width spaces", clean.replace(' ', "\u{3000}")),
        ("blank lines", clean.replace('\n', "\n\n")),
        ("commas", clean.replace(' ', ",")),
        ("semicolons and spaces", clean.replace(' ', "; ")),
        ("quotes", each_line(|line| format!("\"{}\"\n", line.replace(' ', "\",\"")))),
        ("trailing empty cells", each_line(|line| format!("{},,,\n", line.replace(' ', ",")))),
        ("an empty first column", each_line(|line| format!(",{}\n", line.replace(' ', ",")))),
        ("one line", clean.replace('\n', " ")),
        ("comments", each_line(|line| format!("# 1 2 3\n{line} # 4\n"))),
        ("a title", format!("Test data, set 2\n{clean}")),
        ("no closing zeros", clean.trim_end().rsplit_once('\n').unwrap().0.to_owned()),
    ];
    let wide = [("UTF-16 LE", utf16(u16::to_le_bytes)), ("UTF-16 BE", utf16(u16::to_be_bytes))];
    texts.into_iter().map(|(name, text)| (name, text.into_bytes())).chain(wide).collect()
}

/// Gives one byte a read, as a slow pipe might.
pub struct Trickle<'a>(pub &'a [u8]);

impl io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// The cases before any bad input, and the error for that.
pub fn read<T>(reader: impl Iterator<Item = Result<T, ReadError>>) -> (Vec<T>, Option<InputError>) {
    let mut cases = Vec::new();
    for case in reader {
        match case {
            Ok(case) => cases.push(case),
            Err(ReadError::Input(error)) => return (cases, Some(*error)),
            Err(ReadError::Io(error)) => panic!("{error}"),
        }
    }
    (cases, None)
}

/// Checks that reading stops at `place`, a line and column, with `words` in the message, help or remedy.
#[track_caller]
pub fn assert_refused<T: Debug>(
    reader: impl Iterator<Item = Result<T, ReadError>>,
    place: (u64, u64),
    words: &str,
) {
    let (cases, error) = read(reader);
    let error = error.unwrap_or_else(|| panic!("expected `{words}`, but read {cases:?}"));
    let told =
        format!("{} {} {:?}", error.message, error.help.as_deref().unwrap_or(""), error.remedy);
    assert!(!told.contains("--"), "the library names no flags: {told}");
    assert!(told.contains(words) && (error.line, error.column) == place, "`{words}`: {error:?}");
}

/// Whether all that the error echoes is short and can't control a terminal.
pub fn is_safe_to_print(error: &InputError) -> bool {
    let (line, marked) = error.excerpt.clone().unwrap_or_default();
    let is_tame = |text: &str| text.len() < 1500 && !text.contains(char::is_control);
    is_tame(&error.message) && is_tame(&line) && line.get(marked).is_some()
}
