//! The transition table: every resting profile of a pit, and where each piece can take it.

pub(super) mod format;
mod generate;
pub(super) mod geometry;
mod hot;
pub(super) mod layers;
mod paths;
pub(super) mod read;
pub(super) mod ring;
mod rotation;
mod survival;
mod transition;
mod verify;

use std::{
    fmt,
    fs::File,
    io,
    path::{Path, PathBuf},
};

pub use self::{format::Damage, paths::Paths, survival::Survival, transition::Transition};
use self::{
    format::Header,
    read::{Rings, View},
    ring::Turn,
};
use super::{Piece, Pit, Profile};
use crate::mapping;

#[repr(C, align(64))]
struct CacheAligned<T: ?Sized>(T);

static CONTEST_TABLE: &CacheAligned<[u8]> =
    &CacheAligned(*include_bytes!(concat!(env!("OUT_DIR"), "/contest-table.bin")));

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
    rings: Rings,
    /// The pit's table in the current format, if the bytes are in an older one. No entry of theirs is read.
    regenerated: Option<Box<Table>>,
}

impl Table {
    /// The version of the file format that tables are generated in. All earlier ones open too.
    pub const FORMAT_VERSION: u32 = format::VERSION;

    /// The table for the contest's 6x7 pit, which is built into the library.
    pub fn contest() -> Self {
        Self::trusted(Box::new(&CONTEST_TABLE.0))
    }

    /// A table that this crate's generator wrote. Checking it would link the built-in one.
    fn trusted(bytes: Box<dyn AsRef<[u8]> + Send + Sync>) -> Self {
        let (header, pit) = Header::read((*bytes).as_ref()).expect("the generator wrote it");
        Self { bytes, path: None, header, pit, rings: Rings::new(pit), regenerated: None }
    }

    /// Works out the table for `pit` on rayon's threads.
    pub fn generate(pit: Pit) -> Self {
        Self::generate_with_progress(pit, |_| {})
    }

    /// As [`Table::generate`], calling `progress` now and then with the percentage done.
    pub fn generate_with_progress(pit: Pit, progress: impl Fn(u8) + Sync) -> Self {
        Self::trusted(Box::new(generate::generate(pit, &progress)))
    }

    /// How many bytes the table for `pit` takes, found without generating it.
    pub fn estimate_size(pit: Pit) -> u64 {
        Header::new(format::VERSION, pit, [0; 7]).file_size()
    }

    /// Maps a table file into memory, and checks that it is the generator's own.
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

    /// Reads a table in place from the bytes of a file, and checks that it is the generator's own.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, TableError> {
        Self::new(Box::new(bytes), None)
    }

    fn new(
        bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
        path: Option<PathBuf>,
    ) -> Result<Self, TableError> {
        let file = (*bytes).as_ref();
        let read = Header::read(file)
            .and_then(|(header, pit)| check_bytes(file, &header, pit).map(|()| (header, pit)));
        let (header, pit) =
            read.map_err(|damage| TableError::Damaged { path: path.clone(), damage })?;
        let regenerated = (header.version != format::VERSION).then(|| {
            if pit == Pit::CONTEST { Self::contest() } else { Self::generate(pit) }.into()
        });
        Ok(Self { bytes, path, header, pit, rings: Rings::new(pit), regenerated })
    }

    /// Writes the table to `path`. Whatever happens, the file there is the old one or the new one.
    #[cfg(not(target_family = "wasm"))]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), TableError> {
        let path = path.as_ref();
        replace_file(path, self.as_bytes())
            .map_err(|source| TableError::Write { path: path.to_owned(), source })
    }

    /// Checks every entry against the rules as [`Game`](super::Game) plays them.
    pub fn verify(&self) -> Result<(), TableError> {
        let transitions = self.current().header.transitions;
        verify::verify(self.view(), transitions).map_err(|damage| self.error(damage))
    }

    /// The format version of the table's bytes.
    pub fn version(&self) -> u32 {
        self.header.version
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
        self.current().header.transitions[piece as usize]
    }

    /// The legal moves of `piece` on `from`, by rotation and then by column.
    pub fn transitions(&self, from: Profile, piece: Piece) -> Result<Vec<Transition>, TableError> {
        self.check_pit(from)?;
        self.view()
            .full
            .transitions(from, piece)
            .collect::<Result<_, _>>()
            .map_err(|bad| self.error(bad))
    }

    /// Every legal move, sorted by heights, piece, rotation and column.
    pub fn all_transitions(&self) -> impl Iterator<Item = Result<Transition, TableError>> {
        let graph = self.view().full;
        let of_profile = move |from| {
            Piece::ALL
                .into_iter()
                .flat_map(|piece| graph.transitions(from, piece))
                .collect::<Vec<_>>()
        };
        self.profiles().flat_map(of_profile).map(|found| found.map_err(|bad| self.error(bad)))
    }

    /// Every resting profile, sorted by heights.
    pub fn profiles(&self) -> impl Iterator<Item = Profile> + use<> {
        self.pit.profiles()
    }

    /// The legal moves that lead to `to`, in the order of [`Table::all_transitions`].
    pub fn predecessors(&self, to: Profile) -> Result<Vec<Transition>, TableError> {
        self.check_pit(to)?;
        let graph = self.view().full;
        let found = Piece::ALL.into_iter().flat_map(|piece| graph.transitions_to(to, piece));
        let mut found: Vec<_> = found.collect::<Result<_, _>>().map_err(|bad| self.error(bad))?;
        found.sort_by_key(|transition| transition.from.code());
        Ok(found)
    }

    /// The resting profiles on which none of `pieces` has a legal move, sorted by heights.
    pub fn dead_ends(&self, pieces: &[Piece]) -> impl Iterator<Item = Profile> {
        let graph = self.view().full;
        self.profiles().filter(move |profile| {
            let class = profile.class();
            let slot = graph.ring.slot(profile);
            pieces
                .iter()
                .all(|&piece| graph.moves_from(Turn { class, piece }, slot).next().is_none())
        })
    }

    /// Searches the whole table from the empty pit. Keep the result for many questions.
    pub fn paths(&self) -> Paths<'_> {
        Paths::new(self.view().full)
    }

    /// Rates every profile, on rayon's threads. Keep the result for many questions.
    pub fn survival(&self) -> Survival<'_> {
        self.survival_of(Survival::PIECES)
    }

    /// As [`Table::survival`], for this many `pieces`.
    pub fn survival_of(&self, pieces: usize) -> Survival<'_> {
        Survival::new(self.view().full, pieces)
    }

    pub(super) fn view(&self) -> View<'_> {
        let current = self.current();
        View::new(current.as_bytes(), &current.header, &current.rings)
    }

    fn current(&self) -> &Self {
        self.regenerated.as_deref().unwrap_or(self)
    }

    pub(super) fn check_pit(&self, profile: Profile) -> Result<(), TableError> {
        match profile.pit() == self.pit {
            true => Ok(()),
            false => Err(TableError::OtherPit { table: self.pit, profile: profile.pit() }),
        }
    }

    pub(super) fn error(&self, damage: impl Into<Damage>) -> TableError {
        TableError::Damaged { path: self.path.clone(), damage: damage.into() }
    }
}

/// A table is a pure function of its pit, so no bytes but the generator's own can be trusted.
fn check_bytes(file: &[u8], header: &Header, pit: Pit) -> Result<(), Damage> {
    const MANIFEST: &str = include_str!("../../../tables/manifest.toml");
    if header.version != format::VERSION {
        return header.check_sum(file);
    }
    // Comparing is quicker than hashing.
    let is_genuine = if pit == Pit::CONTEST {
        *file == CONTEST_TABLE.0
    } else {
        let digest = blake3::Hasher::new().update_rayon(file).finalize();
        MANIFEST.contains(&format!("\n{pit} = \"{digest}\""))
    };
    if is_genuine { Ok(()) } else { header.check_sum(file).and(Err(Damage::Altered)) }
}

#[cfg(not(target_family = "wasm"))]
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, it is the file behind it that is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut draft = atomic_write_file::AtomicWriteFile::open(path)?;
    io::Write::write_all(&mut draft, bytes)?;
    draft.commit()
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
