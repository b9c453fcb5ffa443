//! The contest's exact layout: numbers with single spaces between, and a line feed after each line.

use std::{io::Read, ops::RangeInclusive};

use super::{
    error::ReadError,
    lines::Then,
    scanner::Scanner,
    span::{Span, first_char},
};

impl<R: Read> Scanner<R> {
    /// Reads the next line, which must be a number for each of `names`.
    pub fn exact_line<'n>(
        &mut self,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<Vec<Span>, ReadError> {
        self.next_line()?;
        self.exact_numbers(names)
    }

    /// Reads the next line, which must be `count` of `digits`, and returns those.
    pub fn exact_digits(
        &mut self,
        count: usize,
        digits: RangeInclusive<u8>,
        name: &str,
    ) -> Result<Vec<u8>, ReadError> {
        self.next_line()?;
        if self.then == Then::LineEnd(b'\n')
            && let Some(line) = self.take_clean_line(count, digits.clone())
        {
            return Ok(line.iter().step_by(2).copied().collect());
        }
        let digit = |span: Span| match *span.text() {
            [digit] if digits.contains(&digit) => Ok(digit),
            _ => Err(span.unexpected(name)),
        };
        self.exact_numbers(vec![name; count])?.into_iter().map(digit).collect()
    }

    pub fn exact_end(&mut self) -> Result<(), ReadError> {
        self.next_line()?;
        match (self.rest.text(), self.then) {
            ([], Then::EndOfInput) => Ok(()),
            _ => Err(self.not_exactly("nothing after the closing zeros")),
        }
    }

    fn exact_numbers<'n>(
        &mut self,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<Vec<Span>, ReadError> {
        let mut numbers = Vec::new();
        for name in names {
            if !numbers.is_empty() {
                if !self.rest.text().starts_with(b" ") {
                    return Err(self.not_exactly("a space"));
                }
                self.rest.range.start += 1;
            }
            let len = self.rest.text().iter().take_while(|byte| byte.is_ascii_digit()).count();
            if len == 0 {
                return Err(self.not_exactly(name));
            }
            numbers.push(self.rest.part(0..len));
            self.rest.range.start += len;
        }
        match (self.rest.text(), self.then) {
            ([], Then::LineEnd(b'\n')) => Ok(numbers),
            _ => Err(self.not_exactly("a line feed")),
        }
    }

    fn not_exactly(&self, expected: &str) -> ReadError {
        let found = match (first_char(self.rest.text()), self.then) {
            (Some((' ', _)), _) => "a space".to_owned(),
            (Some((symbol @ ..'\u{80}', _)), _) => format!("`{}`", symbol.escape_default()),
            (Some(_), _) => "a byte order mark, or other text that is not ASCII".to_owned(),
            (None, Then::LineEnd(b'\n')) => "a line feed".to_owned(),
            (None, Then::LineEnd(_)) => "a carriage return".to_owned(),
            (None, _) => "the end of the input".to_owned(),
        };
        let error =
            self.rest.character(0).error(format_args!("expected {expected}, found {found}"));
        error.help("strict reading accepts only the contest's exact layout")
    }
}
