//! `dropsolve dump`

mod listing;
mod profiles;
mod summary;

use std::{collections::HashSet, path::PathBuf};

use dropsolve::{
    draw::{self, Filmstrip},
    rtetris::{Paths, Piece, Profile, Survival, Table, TableError, Transition},
};

use self::listing::Format;
use crate::cli::{
    console::{self, Answers},
    failure::{Exit, Failure, Result},
    options::profile_in,
    painter,
    tables::TableOptions,
};

const AFTER_HELP: &str = "\
With no options it prints a summary. A rotation counts clockwise quarter turns,
and a column is that of the piece's leftmost cell, from 1.

Examples:
  dropsolve dump
  dropsolve dump --profile 0,0,1,1,2,2 --piece T
  dropsolve dump --profile 0,0,1,1,2,2 --incoming --reachable
  dropsolve dump --profile 0,0,1,1,2,2 --piece O --format dot --depth 2 | dot -Tsvg > near.svg
  dropsolve dump --all --format csv > transitions.csv
  dropsolve dump --profiles --horizon 20 --format csv > profiles.csv";

/// Show what is in an Rtetris table
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(group = clap::ArgGroup::new("which").args(["pit", "table", "file"]))]
pub struct Args {
    /// A table file, as with --table
    file: Option<PathBuf>,

    #[command(flatten)]
    tables: TableOptions,

    /// List and draw the transitions from these column heights, such as 0,0,1,1,2,2
    #[arg(long, value_name = "HEIGHTS", group = "rated")]
    profile: Option<String>,

    /// List only the transitions of this piece
    #[arg(long, value_name = "LETTER")]
    piece: Option<Piece>,

    /// List every transition, one a line
    #[arg(long, conflicts_with_all = ["profile", "piece"])]
    all: bool,

    /// List every profile, one a line, with how soon it is reached, its legal moves and its survival
    #[arg(long, conflicts_with_all = ["profile", "piece", "all"], group = "rated")]
    profiles: bool,

    /// How many unseen pieces a profile's survival counts, up to 1000 [default: 10]
    #[arg(long, value_name = "N", requires = "rated", value_parser = clap::value_parser!(u16).range(..=1000))]
    horizon: Option<u16>,

    /// Take the transitions that lead into the profile, instead of those from it
    #[arg(long, requires = "profile")]
    incoming: bool,

    /// Keep only the profiles that can be reached from the empty pit, or the transitions from them
    #[arg(long)]
    reachable: bool,

    /// How many moves from the profile `--format dot` goes [default: 1]
    #[arg(long, value_name = "N", requires = "profile")]
    depth: Option<u8>,

    /// How to list transitions; csv and jsonl list them all unless told which, and dot is for Graphviz
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        self.tables.table = self.tables.table.or(self.file.take());
        match (self.format == Format::Dot, &self.profile, self.depth) {
            (true, None, _) => {
                return Err(Failure::usage("--format dot needs a --profile to start from"));
            }
            (false, _, Some(_)) => return Err(Failure::usage("--depth needs --format dot")),
            _ => {}
        }
        let table = self.tables.open()?;
        if self.profiles {
            profiles::list(&table, self.format, self.horizon(), self.reachable)?;
            return Ok(Exit::Success);
        }
        let profile = self
            .profile
            .as_ref()
            .map(|heights| profile_in(table.pit(), "--profile", heights))
            .transpose()?;
        let dump =
            Dump { args: &self, table: &table, paths: self.reachable.then(|| table.paths()) };
        if self.format == Format::Csv {
            console::print(listing::csv_header(table.pit().width()))?;
        }
        match (profile, self.format) {
            (Some(profile), Format::Dot) => dump.neighbourhood(profile)?,
            (Some(profile), Format::Text) => dump.explain(profile)?,
            (Some(profile), _) => dump.list(dump.at(profile)?.into_iter().map(Ok))?,
            (None, Format::Text) if !self.all && !self.reachable && self.piece.is_none() => {
                console::print(summary::of_table(&table))?
            }
            (None, _) => dump.list(table.all_transitions())?,
        }
        Ok(Exit::Success)
    }

    fn horizon(&self) -> usize {
        self.horizon.map_or(Survival::PIECES, usize::from)
    }
}

struct Dump<'a> {
    args: &'a Args,
    table: &'a Table,
    /// There are paths only if they are to filter by.
    paths: Option<Paths<'a>>,
}

impl Dump<'_> {
    fn wants(&self, transition: &Transition) -> bool {
        self.args.piece.is_none_or(|piece| piece == transition.drop.piece)
            && self.paths.as_ref().is_none_or(|paths| paths.distance(transition.from).is_some())
    }

    /// The wanted transitions from `profile`, or into it.
    fn at(&self, profile: Profile) -> Result<Vec<Transition>> {
        let found = match self.args.incoming {
            true => vec![self.table.predecessors(profile)],
            false => Piece::ALL.map(|piece| self.table.transitions(profile, piece)).into(),
        };
        let found: Vec<_> =
            found.into_iter().collect::<Result<_, _>>().map_err(|error| self.failure(error))?;
        Ok(found.into_iter().flatten().filter(|transition| self.wants(transition)).collect())
    }

    fn list(&self, transitions: impl Iterator<Item = Result<Transition, TableError>>) -> Result {
        let mut line = Vec::new();
        for transition in transitions {
            let transition = transition.map_err(|error| self.failure(error))?;
            if self.wants(&transition) {
                line.clear();
                listing::write_transition(self.args.format, &transition, &mut line)
                    .map_err(Failure::printing)?;
                console::print(&line)?;
            }
        }
        Ok(())
    }

    fn explain(&self, profile: Profile) -> Result {
        let transitions = self.at(profile)?;
        if self.args.incoming {
            if transitions.is_empty() {
                console::note(format_args!("no such move leads into {profile}"));
            }
            return self.list(transitions.into_iter().map(Ok));
        }
        let is_kept = self.paths.as_ref().is_none_or(|paths| paths.distance(profile).is_some());
        for piece in Piece::ALL
            .into_iter()
            .filter(|&piece| is_kept && self.args.piece.is_none_or(|wanted| wanted == piece))
        {
            let own: Vec<_> = transitions
                .iter()
                .copied()
                .filter(|transition| transition.drop.piece == piece)
                .collect();
            self.list(own.iter().copied().map(Ok))?;
            console::print(match own[..] {
                [] => format!("{piece} has no legal move on {profile}\n\n"),
                _ => Filmstrip::of_transitions(&own).to_text(painter::screen()) + "\n",
            })?;
        }
        if let Some(piece) = self.args.piece {
            console::print(summary::illegal_placements(profile, piece))?;
        }
        console::print(summary::of_profile(self.table, profile, self.args.horizon()))
    }

    fn neighbourhood(&self, centre: Profile) -> Result {
        let mut seen = HashSet::from([centre]);
        let mut frontier = vec![centre];
        let mut all = Vec::new();
        for _ in 0..self.args.depth.unwrap_or(1) {
            for profile in std::mem::take(&mut frontier) {
                let found = self.at(profile)?;
                let others =
                    found.iter().map(|step| if self.args.incoming { step.from } else { step.to });
                frontier.extend(others.filter(|&other| seen.insert(other)));
                all.extend(found);
            }
        }
        draw::write_dot(centre, &all, Answers).map_err(Failure::printing)
    }

    fn failure(&self, error: TableError) -> Failure {
        self.args.tables.explain_for(self.table.pit(), error, Exit::File)
    }
}
