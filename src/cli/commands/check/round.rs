//! Cases in the order that a program meets them.

use crate::cli::contest::Dealt;

const MOST_CASES_IN_FILE: usize = 64;

/// Cases that run together, the smallest first. They are dealt only when their turn comes.
pub struct Round<'a, C> {
    pub cases: Box<dyn Iterator<Item = Dealt<C>> + 'a>,
    pub most_in_file: usize,
}

impl<'a, C: 'a> Round<'a, C> {
    pub fn new(cases: impl IntoIterator<Item = Dealt<C>> + 'a) -> Self {
        Self { cases: Box::new(cases.into_iter()), most_in_file: MOST_CASES_IN_FILE }
    }

    /// For cases of which many together would take a slow program past its time limit.
    pub fn in_files_of(self, most_in_file: usize) -> Self {
        Self { most_in_file, ..self }
    }
}
