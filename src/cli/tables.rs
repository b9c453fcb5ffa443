//! Finds the table for a run: the one that the user names, or one kept in the table folder.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use dropsolve::rtetris::{Pit, Table, TableError};
use indicatif::HumanBytes;

use super::{
    console,
    failure::{Exit, Failure, Result},
    interrupt,
    limits::Room,
    progress,
};

/// Tables larger than this are generated only on request.
const MAX_UNASKED_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct TableOptions {
    /// The pit, width first: 4 to 10 wide, up to 15 high [default: 6x7, or that of --table]
    #[arg(long, value_name = "WxH")]
    pub pit: Option<Pit>,

    /// Use this table file, and never rewrite it
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
}

impl TableOptions {
    pub fn pit_or_default(&self) -> Pit {
        self.pit.unwrap_or(Pit::CONTEST)
    }

    pub fn open(&self) -> Result<Table> {
        let Some(path) = &self.table else { return from_folder(self.pit_or_default()) };
        let table = Table::open(path)
            .map_err(|error| self.explain_for(self.pit_or_default(), error, Exit::File))?;
        match self.pit {
            Some(pit) if pit != table.pit() => Err(other_pit(path, &table, pit, Exit::File)),
            _ => Ok(table),
        }
    }

    /// Turns an error from this run's table into a failure. Damage gives the status `if_damaged`.
    pub fn explain_for(&self, pit: Pit, error: TableError, if_damaged: Exit) -> Failure {
        let remedy = generate_command(pit, self.table.as_deref());
        match error {
            TableError::Damaged { .. } => {
                Failure::caused_by(if_damaged, error).help(format_args!("`{remedy}` remakes it"))
            }
            _ if is_missing(&error) => {
                Failure::caused_by(Exit::File, error).help(format_args!("`{remedy}` makes it"))
            }
            _ => Failure::caused_by(Exit::File, error),
        }
    }
}

pub fn other_pit(path: &Path, table: &Table, wanted: Pit, exit: Exit) -> Failure {
    let name = path.display();
    let found = table.pit();
    let remedy = generate_command(wanted, Some(path));
    Failure::new(exit, format_args!("the table {name} is for a {found} pit, not {wanted}"))
        .help(format_args!("use another table, or overwrite this one with `{remedy}`"))
}

pub fn name_of(table: &Table) -> String {
    table.path().map_or("the table in memory".to_owned(), console::shown)
}

/// Where the table folder keeps the table for `pit`, if there is such a folder.
pub fn path_in_folder(pit: Pit) -> Option<PathBuf> {
    path_of_version(pit, Table::FORMAT_VERSION)
}

fn path_of_version(pit: Pit, version: u32) -> Option<PathBuf> {
    let named = env::var_os("DROPSOLVE_TABLES").filter(|folder| !folder.is_empty());
    let folder = named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("dropsolve")))?;
    Some(folder.join(format!("rtetris-{pit}-v{version}.bin")))
}

/// As [`path_in_folder`], making the folder if it is not there.
pub fn prepare_folder(pit: Pit) -> anyhow::Result<PathBuf> {
    use anyhow::Context;
    let path = path_in_folder(pit).context("there is no cache folder: set DROPSOLVE_TABLES")?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(path)
}

pub fn generate(pit: Pit) -> Result<Table> {
    // The profiles' ratings beside the table, and the threads' stacks.
    let needed = Table::estimate_size(pit) * 3 / 2 + (8 << 20);
    let job = format!("generating the {pit} table");
    Room::now().map_or(Ok(()), |room| room.check(&job, needed))?;
    let percent = AtomicU8::new(0);
    let status = || format!("{job}: {}%", percent.load(Relaxed));
    let note_progress = |done| _ = percent.fetch_max(done, Relaxed);
    Ok(progress::watch(status, || Table::generate_with_progress(pit, note_progress)))
}

pub fn save(table: &Table, path: &Path) -> Result<(), TableError> {
    interrupt::uninterrupted(|| table.save(path))
}

/// Opens the folder's table, having first put a good one there if need be.
pub fn from_folder(pit: Pit) -> Result<Table> {
    let fault = match path_in_folder(pit).map(|path| (Table::open(&path), path)) {
        Some((Ok(table), _)) if table.pit() == pit && table.version() == Table::FORMAT_VERSION => {
            return Ok(table);
        }
        Some((Ok(_), path)) => Some(format!("{} is not the {pit} table", path.display())),
        Some((Err(error), _)) if !is_missing(&error) => {
            Some(format!("{:#}", anyhow::Error::from(error)))
        }
        _ => None,
    };
    let table = if pit == Pit::CONTEST { Table::contest() } else { generate_unasked(pit, &fault)? };
    let stored = prepare_folder(pit).and_then(|path| {
        save(&table, &path)?;
        Ok(Table::open(path)?)
    });
    if let Some(fault) = fault {
        console::note(if stored.is_ok() { fault + "; replaced it" } else { fault });
    }
    Ok(stored.unwrap_or_else(|error| {
        console::note(format_args!("{error:#}; using a table in memory"));
        table
    }))
}

/// `fault` is what is wrong with the table that the folder has, if it has one.
fn generate_unasked(pit: Pit, fault: &Option<String>) -> Result<Table> {
    let bytes = Table::estimate_size(pit);
    let size = HumanBytes(bytes);
    let was_asked_for = (1..Table::FORMAT_VERSION)
        .flat_map(|older| path_of_version(pit, older))
        .any(|path| path.exists());
    if bytes > MAX_UNASKED_BYTES && !was_asked_for {
        let fault =
            fault.clone().unwrap_or_else(|| format!("there is no table for a {pit} pit yet"));
        let remedy = format!("`{}` makes one of about {size}", generate_command(pit, None));
        return Err(Failure::new(Exit::File, fault).help(remedy));
    }
    console::note(format_args!("generating the table for a {pit} pit, about {size}"));
    generate(pit)
}

fn is_missing(error: &TableError) -> bool {
    use io::ErrorKind::{NotADirectory, NotFound};
    matches!(error, TableError::Read { source, .. } if matches!(source.kind(), NotFound | NotADirectory))
}

fn generate_command(pit: Pit, output: Option<&Path>) -> String {
    let quoted = |path: &Path| {
        let path = path.to_string_lossy();
        shlex::try_quote(&path).map_or(String::new(), |path| format!(" --output {path}"))
    };
    format!("dropsolve generate --pit {pit}{}", output.map(quoted).unwrap_or_default())
}
