//! A stretch of one line, and errors that point at it.

use std::{borrow::Cow, fmt::Display, ops::Range, sync::Arc};

use unicode_segmentation::UnicodeSegmentation;

use super::{
    error::{Cause, InputError, ReadError},
    escape::{excerpt, shorten},
};

#[derive(Clone, Debug, Default)]
pub struct Span {
    pub line: u64,
    /// The line, or one piece of a long one, and the characters in the pieces before that.
    pub(super) piece: Arc<[u8]>,
    pub(super) skipped: u64,
    pub(super) range: Range<usize>,
}

impl Span {
    /// The byte at `offset` in a binary file, which counts as one line, shown as `text`.
    pub fn of_byte(offset: usize, text: &str) -> Self {
        Self {
            line: 1,
            piece: text.as_bytes().into(),
            skipped: offset as u64,
            range: 0..text.len(),
        }
    }

    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.piece[self.range.clone()]
    }

    pub fn part(&self, bytes: Range<usize>) -> Self {
        Self { range: self.range.start + bytes.start..self.range.start + bytes.end, ..self.clone() }
    }

    /// The character at byte `index`, if there is one.
    pub fn character(&self, index: usize) -> Self {
        self.part(index..index + first_char(&self.text()[index..]).map_or(0, |(_, len)| len))
    }

    /// The whole line, or the piece of a long one, that this is in.
    pub fn line_text(&self) -> &[u8] {
        &self.piece
    }

    /// What follows it on its line.
    pub fn bytes_after(&self) -> &[u8] {
        &self.piece[self.range.end..]
    }

    /// What comes just before it on its line, as far back as a separator would be.
    pub fn text_before(&self) -> Cow<'_, str> {
        const REACH: usize = 64;
        String::from_utf8_lossy(
            &self.piece[self.range.start.saturating_sub(REACH)..self.range.start],
        )
    }

    /// Whether some of its line comes before it, beside spaces.
    pub fn has_lead_in(&self) -> bool {
        !self.piece[..self.range.start].trim_ascii().is_empty()
    }

    /// Whether it does not start its line.
    pub fn has_indent(&self) -> bool {
        self.range.start > 0
    }

    pub fn is_quoted(&self) -> bool {
        matches!(self.piece[..self.range.start], [.., b'"' | b'\''])
    }

    /// Each character as people count them, so that an emoji is one.
    pub fn graphemes(&self) -> impl Iterator<Item = Self> {
        let text = self.text();
        let mut end = 0;
        let valid = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let lengths =
            valid.graphemes(true).map(str::len).chain((valid.len() < text.len()).then_some(1));
        lengths.map(move |length| {
            end += length;
            self.part(end - length..end)
        })
    }

    pub(super) fn column(&self) -> u64 {
        let before = self.piece[..self.range.start].iter().filter(|&byte| byte & 0xc0 != 0x80);
        self.skipped + before.count() as u64 + 1
    }

    /// The number, if it has up to nine digits. Leading zeros suggest a row of unspaced cells.
    pub fn number(&self) -> Option<usize> {
        let is_plain = matches!(self.text(), [b'0'] | [b'1'..=b'9', ..]) && self.range.len() <= 9;
        let add = |value: usize, &byte| Some(10 * value + char::from(byte).to_digit(10)? as usize);
        is_plain.then(|| self.text().iter().try_fold(0, add))?
    }

    pub fn unexpected(&self, expected: impl Display) -> ReadError {
        self.error(format_args!("expected {expected}, found `{}`", shorten(self.text(), 20)))
    }

    #[cold]
    pub fn error(&self, message: impl Display) -> ReadError {
        ReadError::Input(Box::new(InputError {
            line: self.line,
            column: self.column(),
            case: 1,
            message: message.to_string(),
            cause: Cause::Layout,
            help: None,
            remedy: None,
            is_cut_short: false,
            excerpt: (self.skipped == 0 || !self.piece.is_empty())
                .then(|| excerpt(&self.piece, self.range.clone())),
        }))
    }
}

/// The first character and its length. A byte that is not UTF-8 is one by itself.
#[inline]
pub fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let valid = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    Some(valid.map_or((char::REPLACEMENT_CHARACTER, 1), |symbol| (symbol, symbol.len_utf8())))
}
