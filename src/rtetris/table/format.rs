//! The bytes of a table file, as `docs/table-format.md` describes them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::ring::Ring;
use crate::rtetris::pit::{Pit, PitError};

const MAGIC: &[u8; 8] = b"DROPSOLV";
pub const VERSION: u32 = 2;
const HEADER_START: usize = MAGIC.len();
const HEADER_END: usize = 174;
/// The checksum is the header's last field, and covers every byte but its own.
const CHECKSUM_START: usize = HEADER_END - size_of::<u32>();
const SECTION_ALIGNMENT: u64 = 64;

/// A hot profile: its class times the size of the hot ring, plus its slot.
pub type HotId = u32;
pub type HotSlot = u16;
pub const NO_SLOT: HotSlot = HotSlot::MAX;
/// The code of a hot slot on which no profile falls.
pub const NO_CODE: u32 = u32::MAX;
/// For each piece, the best and the second best [`HotSlot`] to go to. The eighth pair is padding.
pub type Routes = [[[u8; 2]; 2]; 8];

/// A look-up that left the table, or entries that contradict each other or the rules.
#[derive(Clone, Copy, Debug)]
pub struct BadEntry;

impl From<BadEntry> for Damage {
    fn from(_: BadEntry) -> Self {
        Self::Entry
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    offset: u64,
    length: u64,
}

impl Section {
    pub fn range(self) -> Range<usize> {
        self.offset as usize..(self.offset + self.length) as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    width: u8,
    height: u8,
    pub profiles: u32,
    pub transitions: [u64; 7],
    /// Departures, arrivals, the same for the hot ring, hot codes, and routes.
    pub sections: [Section; 6],
    pub checksum: u32,
}

impl Header {
    /// The header of a table with this many transitions for each piece, before its checksum.
    pub fn new(version: u32, pit: Pit, transitions: [u64; 7]) -> Self {
        let profiles = pit.resting_profiles();
        let lengths = if version == 1 {
            let total = transitions.iter().sum();
            let rows = 12 * profiles;
            let links = 3 * (total + 6);
            [4 * profiles, rows, links, total, rows, links]
        } else {
            let full = Ring::full(pit).section_bytes();
            let hot = Ring::hot(pit).section_bytes();
            let ids = pit.width() * Ring::hot(pit).slots;
            [full, full, hot, hot, ids * size_of::<u32>(), ids * size_of::<Routes>()]
                .map(|length| length as u64)
        };
        let mut end = HEADER_END as u64;
        let sections = lengths.map(|length| {
            let offset = end.next_multiple_of(SECTION_ALIGNMENT);
            end = offset + length;
            Section { offset, length }
        });
        let width = pit.width() as u8;
        let height = pit.height() as u8;
        Self {
            version,
            width,
            height,
            profiles: profiles as u32,
            transitions,
            sections,
            checksum: 0,
        }
    }

    pub fn file_size(&self) -> u64 {
        self.sections[5].offset + self.sections[5].length
    }

    /// Writes the start of a file whose sections are filled in, checksum included.
    pub fn seal(&self, file: &mut [u8]) {
        file[..MAGIC.len()].copy_from_slice(MAGIC);
        let room = &mut file[HEADER_START..];
        let written = bincode::serde::encode_into_slice(self, room, bincode_config());
        assert_eq!(written.ok(), Some(HEADER_END - HEADER_START), "the header has a fixed size");
        let checksum = checksum(file);
        file[CHECKSUM_START..HEADER_END].copy_from_slice(&checksum.to_le_bytes());
    }

    /// Checks `file`, whose header this is, for accidents.
    pub fn check_sum(&self, file: &[u8]) -> Result<(), Damage> {
        match checksum(file) {
            found if found == self.checksum => Ok(()),
            found => Err(Damage::Checksum { expected: self.checksum, found }),
        }
    }

    /// The header of `file`, if it agrees with itself and with the file's size.
    pub fn read(file: &[u8]) -> Result<(Self, Pit), Damage> {
        let cut_short = || Damage::NoHeader { size: file.len() };
        if !file.iter().zip(MAGIC).all(|(found, expected)| found == expected) {
            return Err(Damage::NotATable);
        }
        let version =
            file.get(MAGIC.len()..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        match u32::from_le_bytes(*version) {
            1..=VERSION => {}
            found => return Err(Damage::Version { expected: VERSION, found }),
        }
        let (header, _): (Self, _) =
            bincode::serde::decode_from_slice(&file[HEADER_START..], bincode_config())
                .map_err(|_| cut_short())?;
        let pit = Pit::new(header.width.into(), header.height.into()).map_err(Damage::Pit)?;
        if header.transitions.iter().any(|&count| count > u64::from(u32::MAX))
            || header
                != (Self {
                    checksum: header.checksum,
                    ..Self::new(header.version, pit, header.transitions)
                })
        {
            return Err(Damage::Layout);
        }
        if header.file_size() != file.len() as u64 {
            return Err(Damage::Size { expected: header.file_size(), found: file.len() as u64 });
        }
        Ok((header, pit))
    }
}

fn bincode_config() -> impl bincode::config::Config {
    bincode::config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<1024>()
}

fn checksum(file: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&file[..CHECKSUM_START]);
    hasher.update(&file[HEADER_END..]);
    hasher.finalize()
}

/// What is wrong with the bytes of a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Damage {
    #[error("it does not start as a dropsolve table does")]
    NotATable,
    #[error("it ends after {size} bytes, before its header does")]
    NoHeader { size: usize },
    #[error("expected format version {expected}, found {found}")]
    Version { expected: u32, found: u32 },
    #[error("its pit is impossible: {0}")]
    Pit(PitError),
    #[error("the counts and offsets in its header disagree")]
    Layout,
    #[error("expected {expected} bytes, found {found}")]
    Size { expected: u64, found: u64 },
    #[error("expected checksum {expected:08x}, found {found:08x}")]
    Checksum { expected: u32, found: u32 },
    #[error("it has been altered: these are not the bytes that the generator writes for its pit")]
    Altered,
    #[error("an entry is out of range or contradicts another")]
    Entry,
    /// Found only by a full check.
    #[error("{0}")]
    AgainstRules(String),
}
