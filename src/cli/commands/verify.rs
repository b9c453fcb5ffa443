//! `dropsolve verify`

use std::path::PathBuf;

use dropsolve::rtetris::{Piece, Table};
use indicatif::HumanCount;

use crate::cli::{
    console,
    failure::{Exit, Result},
    options::Threads,
    progress,
    tables::{self, TableOptions},
};

/// Check an Rtetris table's checksum, and every entry against the rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dropsolve verify\n  dropsolve verify contest.bin")]
#[command(group = clap::ArgGroup::new("which").args(["pit", "table", "file"]))]
pub struct Args {
    /// A table file, as with --table
    file: Option<PathBuf>,

    #[command(flatten)]
    tables: TableOptions,

    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        self.tables.table = self.tables.table.or(self.file.take());
        self.threads.start()?;
        let table = self.open()?;
        let name = tables::name_of(&table);
        let pit = table.pit();
        let verified = progress::watch(|| format!("checking {name}"), || table.verify());
        verified.map_err(|error| self.tables.explain_for(pit, error, Exit::FoundWrong))?;
        let transitions = Piece::ALL.map(|piece| table.transition_count(piece)).iter().sum();
        let origin = if table.version() == Table::FORMAT_VERSION {
            ""
        } else {
            ", as regenerated from this older format,"
        };
        console::print(format!(
            "{name} is sound: checksum {:08x}, and all {} transitions of the {pit} pit{origin} follow the rules\n",
            table.checksum(),
            HumanCount(transitions)
        ))?;
        Ok(Exit::Success)
    }

    /// Opens the table as it is. Other commands would replace a damaged one in the table folder.
    fn open(&self) -> Result<Table> {
        let pit = self.tables.pit_or_default();
        let in_folder = || tables::path_in_folder(pit).filter(|path| path.exists());
        let Some(path) = self.tables.table.clone().or_else(in_folder) else {
            return self.tables.open();
        };
        let table = Table::open(&path)
            .map_err(|error| self.tables.explain_for(pit, error, Exit::FoundWrong))?;
        match self.tables.table.is_none() && table.pit() != pit {
            true => Err(tables::other_pit(&path, &table, pit, Exit::FoundWrong)),
            false => Ok(table),
        }
    }
}
