//! A stream of records, as this or any other program writes them.

use std::{
    collections::BTreeSet,
    io::{self, BufRead, BufReader, Read},
};

use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    field::Version,
    schema::{Either, Record},
};
use crate::text::{decode, shorten};

/// Several times the record of the longest hand.
const MAX_RECORD_BYTES: u64 = 32 << 20;
const MAX_UNKNOWN_KEYS: usize = 20;

/// Why a [`Reader`] stopped.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum RecordError {
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text at this line and column is not a record.
    #[error("line {line}, column {column}: {message}")]
    Invalid { line: usize, column: usize, message: String },
}

/// An iterator over records, each on one line or several, and perhaps all in one array. It stops at the first error.
pub struct Reader<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The text of the latest record, and the line and column where it starts.
    text: Vec<u8>,
    start: (usize, usize),
    records_read: u64,
    unknown_keys: BTreeSet<String>,
    new_keys: Vec<String>,
    is_in_array: bool,
    is_finished: bool,
}

/// What must be known before the rest of a record can be read.
#[derive(Deserialize)]
#[serde(expecting = "a JSON record")]
struct Heading {
    #[serde(default, rename = "version")]
    _version: Version,
    game: Game,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Game {
    Rtetris,
    Bubble,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte order mark. It does its own buffering.
    pub fn new(source: R) -> Self {
        let source = BufReader::new(decode(source, true));
        Self {
            source,
            text: Vec::new(),
            start: (1, 1),
            records_read: 0,
            unknown_keys: BTreeSet::new(),
            new_keys: Vec::new(),
            is_in_array: false,
            is_finished: false,
        }
    }

    /// The line and column at which the latest record starts.
    pub fn place(&self) -> (usize, usize) {
        self.start
    }

    /// The latest record as it was written, but on one line, which ends with a line feed.
    pub fn line(&self) -> Vec<u8> {
        // JSON escapes the line ends in a string, so these are only white space.
        let unbroken = self.text.iter().filter(|byte| !matches!(byte, b'\n' | b'\r'));
        unbroken.copied().chain([b'\n']).collect()
    }

    /// The keys that were ignored since the last call, escaped. Each is given only once.
    pub fn take_unknown_keys(&mut self) -> Vec<String> {
        std::mem::take(&mut self.new_keys)
    }

    fn read_record(&mut self) -> Result<Option<Record>, RecordError> {
        self.start = self.text.drain(..).fold(self.start, after);
        self.skip_to_record()?;
        if self.source.buffer().is_empty() {
            let (line, column) = self.start;
            let message = match (self.is_in_array, self.records_read) {
                (true, _) => "expected a record or `]`, found the end of the input",
                (false, 0) => "expected a record, found an empty input",
                (false, _) => return Ok(None),
            };
            return Err(RecordError::Invalid { line, column, message: message.to_owned() });
        }
        self.records_read += 1;
        let copier =
            Copier { source: self.source.by_ref().take(MAX_RECORD_BYTES), copy: &mut self.text };
        let record = match Heading::deserialize(&mut serde_json::Deserializer::from_reader(copier))
        {
            Ok(Heading { game: Game::Rtetris, .. }) => Either::Hand(self.parse()?),
            Ok(Heading { game: Game::Bubble, .. }) => Either::Board(self.parse()?),
            Err(error) => return Err(self.explain(error)),
        };
        Ok(Some(Record(record)))
    }

    /// Passes over white space, and the marks of an array.
    fn skip_to_record(&mut self) -> io::Result<()> {
        while let Some(&byte) = self.source.fill_buf()?.first() {
            match (byte, self.is_in_array) {
                // DOS ends a file with Ctrl-Z.
                (b' ' | b'\t' | b'\n' | b'\x0c' | b'\r' | b'\x1a', _) | (b',', true) => {}
                (b'[', false) | (b']', true) => self.is_in_array = !self.is_in_array,
                _ => break,
            }
            self.start = after(self.start, byte);
            self.source.consume(1);
        }
        Ok(())
    }

    fn parse<T: DeserializeOwned>(&mut self) -> Result<T, RecordError> {
        let note = |path: serde_ignored::Path<'_>| {
            if let serde_ignored::Path::Map { key, .. } = path
                && self.unknown_keys.len() < MAX_UNKNOWN_KEYS
                && let key = shorten(key.as_bytes(), 40)
                && self.unknown_keys.insert(key.clone())
            {
                self.new_keys.push(key);
            }
        };
        let parsed =
            serde_ignored::deserialize(&mut serde_json::Deserializer::from_slice(&self.text), note);
        parsed.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: serde_json::Error) -> RecordError {
        if error.is_io() {
            return RecordError::Io(error.into());
        }
        // The parser counts from the start of the record.
        let text = error.to_string();
        let place = format!(" at line {} column {}", error.line(), error.column());
        let message = match self.text.len() as u64 {
            MAX_RECORD_BYTES => {
                format!("expected a record of at most {} MiB", MAX_RECORD_BYTES >> 20)
            }
            _ => shorten(text.strip_suffix(&place).unwrap_or(&text).as_bytes(), 120),
        };
        let (line, column) = match (error.line(), error.column().max(1)) {
            (..=1, column) => (self.start.0, self.start.1 + column - 1),
            (line, column) => (self.start.0 + line - 1, column),
        };
        RecordError::Invalid {
            line,
            column,
            message: format!("record {}: {message}", self.records_read),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = if self.is_finished { None } else { self.read_record().transpose() };
        self.is_finished = !matches!(record, Some(Ok(_)));
        record
    }
}

fn after((line, column): (usize, usize), byte: u8) -> (usize, usize) {
    if byte == b'\n' { (line + 1, 1) } else { (line, column + 1) }
}

/// Keeps what is read through it.
struct Copier<'a, R> {
    source: R,
    copy: &'a mut Vec<u8>,
}

impl<R: Read> Read for Copier<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&len| self.copy.extend_from_slice(&buffer[..len]))
    }
}
