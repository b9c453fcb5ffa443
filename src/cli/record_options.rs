//! The options of the commands that read records.

use std::path::PathBuf;

use dropsolve::{
    record::{Asked, Record},
    rtetris::Pit,
};

use super::{
    failure::{Failure, Result},
    input::{Records, Source},
    options::{PictureOptions, profile_in},
    rule_options::RuleOptions,
};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RecordFormat {
    Text,
    Jsonl,
}

#[derive(clap::Args)]
pub struct RecordOptions {
    /// Records as `--format jsonl` prints them; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Print sentences, or each record back with what was found
    #[arg(long, value_enum, default_value = "text")]
    pub format: RecordFormat,

    #[command(flatten)]
    pub pictures: PictureOptions,

    /// The pit of a hand whose record names none [default: 6x7]
    #[arg(long, value_name = "WxH")]
    pit: Option<Pit>,

    /// The column heights that such a hand begins from [default: an empty pit]
    #[arg(long, value_name = "HEIGHTS")]
    start: Option<String>,

    #[command(flatten)]
    rules: RuleOptions,
}

impl RecordOptions {
    /// The records, and whether reading them may have to wait, as on a pipe.
    pub fn open(&self) -> Result<(Records, bool)> {
        if self.format == RecordFormat::Jsonl && self.pictures.show {
            return Err(Failure::usage("--show draws in text, so it can't go with --format jsonl"));
        }
        let pit = self.pit.unwrap_or(Pit::CONTEST);
        let start = self.start.as_ref().map(|heights| profile_in(pit, "--start", heights));
        let asked =
            Asked { variant: self.rules.variant()?, pit: self.pit, start: start.transpose()? };
        let source = Source::open(&self.file)?;
        let may_block = source.may_block();
        Ok((Records::new(source, asked), may_block))
    }
}

pub fn line_of(record: &Record) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    record.write_line(&mut line).map_err(Failure::printing)?;
    Ok(line)
}
