//! The cases that `--cases` asks for.

use std::{ops::RangeInclusive, str::FromStr};

#[derive(Clone)]
pub struct Selection(Vec<RangeInclusive<u64>>);

impl Selection {
    pub fn only(case: u64) -> Self {
        Self(vec![case..=case])
    }

    pub fn contains(&self, case: u64) -> bool {
        self.0.iter().any(|range| range.contains(&case))
    }

    pub fn has_any_after(&self, case: u64) -> bool {
        self.0.iter().any(|range| *range.end() > case)
    }

    /// The start of the first range that lies wholly after `case`.
    pub fn first_range_after(&self, case: u64) -> Option<u64> {
        self.0.iter().map(|range| *range.start()).filter(|&start| start > case).min()
    }
}

impl Default for Selection {
    fn default() -> Self {
        Self(vec![1..=u64::MAX])
    }
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let ranges: Option<_> = text.split(',').map(parse_range).collect();
        ranges.map(Self).ok_or("expected case numbers from 1 and rising ranges, such as 3,10-20")
    }
}

/// Reads `3`, `10-20` or `100-`. Numbers start at 1, and a range must not fall.
pub fn parse_range(text: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let first = first.trim().parse().ok()?;
    let last = if last.is_empty() { u64::MAX } else { last.trim().parse().ok()? };
    (1..=last).contains(&first).then_some(first..=last)
}
