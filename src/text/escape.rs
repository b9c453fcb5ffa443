//! Input as messages echo it: short, and safe to print.

use std::ops::Range;

/// Input made safe to print: nothing in the result can move a cursor or hide.
fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for symbol in chunk.valid().chars() {
            match symbol {
                ' '..='~' => text.push(symbol),
                _ if symbol.is_whitespace() => text.push(' '),
                _ => text.extend(symbol.escape_debug()),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// The start of `bytes`, escaped, with dots if there is more than `limit` bytes of it.
pub fn shorten(bytes: &[u8], limit: usize) -> String {
    match bytes.len() > limit {
        true => escape(&bytes[..char_start(bytes, limit)]) + "...",
        false => escape(bytes),
    }
}

/// The part of `line` around `marked`, escaped, and where the mark is in that.
pub fn excerpt(line: &[u8], marked: Range<usize>) -> (String, Range<usize>) {
    const CONTEXT: usize = 40;
    let from = char_start(line, marked.start.saturating_sub(CONTEXT));
    let mut text = if from > 0 { "...".to_owned() } else { String::new() };
    text += &escape(&line[from..marked.start]);
    let start = text.len();
    text += &shorten(&line[marked.clone()], CONTEXT);
    let end = text.len();
    if marked.len() <= CONTEXT {
        text += &shorten(&line[marked.end..], CONTEXT);
    }
    (text, start..end)
}

/// `index`, or the start of the UTF-8 character that it is in the middle of.
fn char_start(bytes: &[u8], index: usize) -> usize {
    let is_start = |&at: &usize| bytes.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    (index.saturating_sub(3)..=index).rev().find(is_start).unwrap_or(index)
}
