//! `dropsolve generate`

use std::{
    io,
    path::{Path, PathBuf},
};

use dropsolve::rtetris::Pit;
use indicatif::{HumanBytes, HumanCount};

use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
    options::Threads,
    tables,
};

const AFTER_HELP: &str = "\
The table folder is DROPSOLVE_TABLES, or else `dropsolve` in the user's cache folder.

Examples:
  dropsolve generate --pit 6x15
  dropsolve generate --output contest.bin";

/// Work out the Rtetris table for a pit, and save it
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The pit, width first: 4 to 10 wide, up to 15 high
    #[arg(long, value_name = "WxH", default_value = "6x7")]
    pit: Pit,

    /// The file to write [default: one in the table folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    /// Hide progress
    #[arg(long, short)]
    quiet: bool,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        console::set_quiet(self.quiet);
        self.threads.start()?;
        let path = match self.output {
            Some(path) => check_folder_of(&path)
                .map_err(|error| Failure::writing(&path, &error))
                .map(|()| path)?,
            None => tables::prepare_folder(self.pit)
                .map_err(|error| Failure::caused_by(Exit::File, error))?,
        };
        let table = tables::generate(self.pit)?;
        tables::save(&table, &path).map_err(|error| Failure::caused_by(Exit::File, error))?;
        console::print(format!(
            "Wrote {}: {} pit, {} profiles, {}, checksum {:08x}\n",
            console::shown(&path),
            self.pit,
            HumanCount(self.pit.resting_profiles()),
            HumanBytes(table.as_bytes().len() as u64),
            table.checksum()
        ))?;
        Ok(Exit::Success)
    }
}

/// Finds a mistyped folder before the work is done, not after.
fn check_folder_of(path: &Path) -> io::Result<()> {
    std::path::absolute(path)?.parent().map_or(Ok(()), |folder| folder.metadata().map(drop))
}
