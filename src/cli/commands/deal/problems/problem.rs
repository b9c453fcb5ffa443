//! What making a package needs to know of each game.

use super::sources::Sources;
use crate::cli::contest::{Contest, Dealt};

pub trait Problem: Contest {
    fn sources(&self) -> Sources;

    /// The contest's own.
    fn sample(&self) -> Vec<Dealt<Self::Case>>;

    /// Cases that, as one file, fail every wrong solution of the sources.
    fn traps() -> Vec<Dealt<Self::Case>>;

    fn is_proven_in_time(&mut self, _case: &Self::Case) -> bool {
        true
    }

    /// Whether the accepted solution keeps within the limits on a file of this many such cases.
    fn is_light_enough(&mut self, _case: &Self::Case, _cases_in_file: usize) -> bool {
        true
    }
}
