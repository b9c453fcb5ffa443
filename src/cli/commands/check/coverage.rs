//! What a program has passed, in words.

use std::fmt;

/// How large a case is, and how that is said.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub cells_or_pieces: usize,
    pub words: String,
}

#[derive(Clone, Default)]
pub struct Coverage {
    /// In the order that they were first met.
    kinds: Vec<Tally>,
}

#[derive(Clone)]
struct Tally {
    kind: &'static str,
    cases: usize,
    largest: Size,
}

impl Coverage {
    pub fn add(&mut self, kind: &'static str, size: Size) {
        match self.kinds.iter_mut().find(|tally| tally.kind == kind) {
            Some(tally) => {
                tally.cases += 1;
                tally.largest = size.max(tally.largest.clone());
            }
            None => self.kinds.push(Tally { kind, cases: 1, largest: size }),
        }
    }

    pub fn cases(&self) -> usize {
        self.kinds.iter().map(|tally| tally.cases).sum()
    }
}

/// A line for each kind, with a line feed before each.
impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.cases().to_string().len();
        self.kinds.iter().try_for_each(|Tally { kind, cases, largest }| {
            write!(f, "\n  {cases:digits$} {kind}, up to {}", largest.words)
        })
    }
}
