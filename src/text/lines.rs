//! Splits a stream into lines, in constant memory, reading no further than the line asked for.
//!
//! Everything above works on whole lines, and so can't tell how the bytes arrived.

use std::{
    io::{self, Read},
    sync::Arc,
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::memchr2;

/// A longer line comes in pieces of this many bytes.
pub const PIECE: usize = 1 << 20;
/// The most bytes asked for in one read.
const CHUNK: usize = 128 << 10;
/// The start of the input is kept for as long as it is no longer than this.
const HEAD: usize = 16 << 10;

/// What follows some text.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    LineEnd(u8),
    MoreOfLine,
    EndOfInput,
    /// Nothing yet, after as long a wait as the reader's patience allows.
    Pause,
}

/// UTF-8 from UTF-8, or from UTF-16 with a byte order mark. The mark is dropped.
pub fn decode<R: Read>(source: R, is_wanted: bool) -> DecodeReaderBytes<R, Vec<u8>> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(is_wanted).bom_sniffing(is_wanted).build(source)
}

/// Waits a while for a source that has run dry, and says whether a read of it would now return.
pub type Patience = Box<dyn FnMut() -> bool + Send>;

pub struct Lines<R> {
    /// It is asked only before lines that the reader could do without.
    pub patience: Patience,
    source: DecodeReaderBytes<R, Vec<u8>>,
    /// `buffer[start..filled]` has been read, and not yet handed out.
    buffer: Vec<u8>,
    start: usize,
    filled: usize,
    has_head: bool,
    is_exhausted: bool,
    is_after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, decodes: bool) -> Self {
        Self {
            patience: Box::new(|| true),
            source: decode(source, decodes),
            buffer: Vec::new(),
            start: 0,
            filled: 0,
            has_head: true,
            is_exhausted: false,
            is_after_return: false,
        }
    }

    /// The next line or piece of one, without its end.
    pub fn next(&mut self) -> io::Result<(Arc<[u8]>, Then)> {
        self.has_head &= self.start <= HEAD;
        if self.start > CHUNK {
            self.buffer.copy_within(self.start..self.filled, 0);
            self.filled -= self.start;
            self.start = 0;
        }
        let (end, then) = self.find_end(self.start, false)?;
        let is_second_half =
            self.is_after_return && end == self.start && then == Then::LineEnd(b'\n');
        let line = &self.buffer[self.start..end];
        self.start = end + usize::from(matches!(then, Then::LineEnd(_)));
        self.is_after_return = then == Then::LineEnd(b'\r');
        if is_second_half { self.next() } else { Ok((line.into(), then)) }
    }

    /// The next `count` bytes, or as many as there are, without handing them out.
    pub fn peek(&mut self, count: usize) -> io::Result<&[u8]> {
        while self.filled < self.start + count && !self.is_exhausted {
            self.read_more()?;
        }
        Ok(&self.buffer[self.start..self.filled.min(self.start + count)])
    }

    /// What has been read and not yet handed out. It may end anywhere.
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.filled]
    }

    /// Passes over some [`Self::buffered`] bytes, which must end in a line feed.
    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
        self.is_after_return = false;
    }

    /// Takes back the end of the latest piece.
    pub fn unread(&mut self, bytes: usize) {
        self.start -= bytes;
    }

    /// The input from its start through `ahead` more line ends than were handed out, if that is
    /// short, and as far as the reader has the patience for.
    pub fn head(&mut self, ahead: usize) -> io::Result<Option<(&[u8], Then)>> {
        let mut end = self.start;
        let mut then = Then::LineEnd(b'\n');
        for _ in 0..ahead {
            if let (Then::LineEnd(_), true) = (then, self.has_head) {
                (end, then) = self.find_end(end, true)?;
                end += usize::from(matches!(then, Then::LineEnd(_)));
            }
        }
        Ok((self.has_head && end <= HEAD).then(|| (&self.buffer[..end], then)))
    }

    fn find_end(&mut self, start: usize, may_pause: bool) -> io::Result<(usize, Then)> {
        let mut searched = start;
        loop {
            let end = self.filled.min(start + PIECE);
            match memchr2(b'\n', b'\r', &self.buffer[searched..end]) {
                Some(at) => return Ok((searched + at, Then::LineEnd(self.buffer[searched + at]))),
                None if end == start + PIECE => return Ok((end, Then::MoreOfLine)),
                None if self.is_exhausted => return Ok((end, Then::EndOfInput)),
                None => searched = end,
            }
            if may_pause && !(self.patience)() {
                return Ok((start, Then::Pause));
            }
            self.read_more()?;
        }
    }

    fn read_more(&mut self) -> io::Result<()> {
        // Starting small spares a short input the cost of fresh memory.
        let room = self.buffer.len().clamp(HEAD / 4, CHUNK);
        self.buffer.resize(self.buffer.len().max(self.filled + room), 0);
        match self.source.read(&mut self.buffer[self.filled..][..room]) {
            Ok(0) => self.is_exhausted = true,
            Ok(len) => self.filled += len,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
