//! The transition table: every resting profile of a pit, and where each piece can take it.

pub(super) mod format;
mod generate;
mod geometry;
pub(super) mod read;
mod store;
mod transition;
mod verify;

use std::{
    fmt,
    fs::File,
    io,
    path::{Path, PathBuf},
};

pub use self::{format::Damage, transition::Transition};
use self::{
    format::{Header, State},
    read::{Bands, Graph},
};
use super::{Piece, Pit, Profile};
use crate::mapping;

static CONTEST_TABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/contest-table.bin"));

/// Every legal move in one size of pit, in memory or mapped from a file.
///
/// ```
/// use dropsolve::rtetris::{Piece, Pit, Profile, Table};
///
/// let table = Table::contest();
/// let drops = table.transitions(Profile::empty(Pit::CONTEST), Piece::O)?;
/// assert_eq!(drops.len(), 5);
/// assert_eq!(drops[0].to.heights(), [2, 2, 0, 0, 0, 0]);
/// # Ok::<(), dropsolve::rtetris::TableError>(())
/// ```
pub struct Table {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    path: Option<PathBuf>,
    header: Header,
    pit: Pit,
    bands: Bands,
}

impl Table {
    /// The version of the file format that [`Table::save`] writes.
    pub const FORMAT_VERSION: u32 = format::VERSION;

    /// The table for the contest's 6x7 pit, which is built into the library.
    pub fn contest() -> Self {
        let (header, pit) = Header::read_trusted(CONTEST_TABLE).expect("the build script wrote it");
        Self { bytes: Box::new(CONTEST_TABLE), path: None, header, pit, bands: Bands::new(pit) }
    }

    /// Works out the table for `pit` on rayon's threads.
    pub fn generate(pit: Pit) -> Self {
        Self::generate_with_progress(pit, |_| {})
    }

    /// As [`Table::generate`], calling `progress` now and then with the percentage done.
    pub fn generate_with_progress(pit: Pit, progress: impl Fn(u8) + Sync) -> Self {
        Self::from_bytes(generate::generate(pit, &progress)).expect("generated tables are valid")
    }

    /// About how many bytes the table for `pit` takes, found without generating it.
    pub fn estimate_size(pit: Pit) -> u64 {
        generate::estimate_size(pit)
    }

    /// Maps a table file into memory, and checks its header and checksum.
    ///
    /// While the table is open, its file may be replaced (as [`Table::save`] does), but not
    /// truncated or edited in place: the system may kill a process whose mapping shrinks.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let path = path.as_ref();
        // Checked before opening, which would block on a named pipe.
        let map = path.metadata().and_then(|metadata| match metadata.is_file() {
            true => mapping::map_file(&File::open(path)?),
            false => Err(io::Error::other("it is not a regular file")),
        });
        let map = map.map_err(|source| TableError::Read { path: path.to_owned(), source })?;
        Self::new(Box::new(map), Some(path.to_owned()))
    }

    /// Reads a table in place from the bytes of a file, and checks its header and checksum.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, TableError> {
        Self::new(Box::new(bytes), None)
    }

    fn new(
        bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
        path: Option<PathBuf>,
    ) -> Result<Self, TableError> {
        match Header::read((*bytes).as_ref()) {
            Ok((header, pit)) => Ok(Self { bytes, path, header, pit, bands: Bands::new(pit) }),
            Err(damage) => Err(TableError::Damaged { path, damage }),
        }
    }

    /// Writes the table to `path`. Whatever happens, the file there is the old one or the new one.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), TableError> {
        let path = path.as_ref();
        store::replace_file(path, self.as_bytes())
            .map_err(|source| TableError::Write { path: path.to_owned(), source })
    }

    /// Checks every entry against the rules as [`Game`](super::Game) plays them.
    pub fn verify(&self) -> Result<(), TableError> {
        verify::verify(self.graph(), &self.header).map_err(|damage| self.error(damage))
    }

    /// The pit that the table is for.
    pub fn pit(&self) -> Pit {
        self.pit
    }

    /// The file that the table is mapped from, if it is.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The bytes of the table's file.
    pub fn as_bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    /// The CRC-32 in the header.
    pub fn checksum(&self) -> u32 {
        self.header.checksum
    }

    /// How many legal moves `piece` has, over all profiles.
    pub fn transition_count(&self, piece: Piece) -> u64 {
        self.header.transitions[piece as usize]
    }

    /// The legal moves of `piece` on `from`, by rotation and then by column.
    pub fn transitions(&self, from: Profile, piece: Piece) -> Result<Vec<Transition>, TableError> {
        self.graph().transitions(self.state(from)?, piece).map_err(|bad| self.error(bad))
    }

    /// Every legal move, sorted by heights, piece, rotation and column.
    pub fn all_transitions(&self) -> impl Iterator<Item = Result<Transition, TableError>> {
        let graph = self.graph();
        let mut states: Vec<State> = (0..graph.state_count() as State).collect();
        states.sort_by_cached_key(|&state| graph.code(state).ok());
        let pairs = states.into_iter().flat_map(|state| Piece::ALL.map(|piece| (state, piece)));
        pairs.flat_map(move |(state, piece)| {
            let (found, failure) = match graph.transitions(state, piece) {
                Ok(found) => (found, None),
                Err(bad) => (Vec::new(), Some(Err(self.error(bad)))),
            };
            found.into_iter().map(Ok).chain(failure)
        })
    }

    pub(super) fn graph(&self) -> Graph<'_> {
        Graph::new(self.as_bytes(), &self.header, self.pit, &self.bands)
    }

    pub(super) fn state(&self, profile: Profile) -> Result<State, TableError> {
        if profile.pit() != self.pit {
            return Err(TableError::OtherPit { table: self.pit, profile: profile.pit() });
        }
        self.graph().state(profile).map_err(|bad| self.error(bad))
    }

    pub(super) fn error(&self, damage: impl Into<Damage>) -> TableError {
        TableError::Damaged { path: self.path.clone(), damage: damage.into() }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("pit", &self.pit).field("path", &self.path).finish_non_exhaustive()
    }
}

/// A table that can't be read, written or trusted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TableError {
    #[error("cannot read the table {}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write the table {}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("the table {} is unusable: {damage}", path.as_deref().unwrap_or(Path::new("in memory")).display())]
    Damaged { path: Option<PathBuf>, damage: Damage },
    #[error("the table is for a {table} pit, but the profile is in a {profile} pit")]
    OtherPit { table: Pit, profile: Pit },
}
