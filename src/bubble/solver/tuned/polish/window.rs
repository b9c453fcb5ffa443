//! A *window* is a few neighbouring columns that may take forms near to those of a play.

use std::{ops::Range, time::Duration};

use oorandom::Rand32;

use super::{Forms, course::Course};
use crate::bubble::solver::tuned::saturation::{Bubbles, Heights, Orientation};

/// A *shift* has some bubbles of one colour go sooner or later than they did.
struct Kind {
    /// The most shifts in each of its columns.
    shifts: &'static [usize],
    /// How many of the largest groups keep all their bubbles. That seldom costs points, and saves
    /// much of the work.
    kept_groups: usize,
}

/// Each gains about as much for its time, and a mix gains more than any one.
const KINDS: [Kind; 12] = [
    Kind { shifts: &[1, 1, 1, 1], kept_groups: 1 },
    Kind { shifts: &[1, 2, 1], kept_groups: 1 },
    Kind { shifts: &[2, 2], kept_groups: 1 },
    Kind { shifts: &[1, 1, 1, 1], kept_groups: 2 },
    Kind { shifts: &[1, 2, 1], kept_groups: 2 },
    Kind { shifts: &[2, 2], kept_groups: 0 },
    Kind { shifts: &[1, 3, 1], kept_groups: 1 },
    Kind { shifts: &[1, 1, 1, 1, 1, 1], kept_groups: 2 },
    Kind { shifts: &[2, 2, 2], kept_groups: 2 },
    Kind { shifts: &[1, 1, 2, 1, 1], kept_groups: 2 },
    Kind { shifts: &[1, 2, 1], kept_groups: 0 },
    Kind { shifts: &[2, 3, 2], kept_groups: 2 },
];

/// Deals out windows, so that each kind has an equal share of the time.
pub struct Windows {
    pub(super) random: Rand32,
    times: [Duration; KINDS.len()],
}

pub struct Window {
    kind: usize,
    /// Of the starting board, from the wall.
    pub columns: Range<usize>,
}

impl Windows {
    pub fn new(seed: u64) -> Self {
        Self { random: Rand32::new(seed), times: Default::default() }
    }

    /// The next, somewhere on a board of this many `columns`.
    pub(super) fn next(&mut self, columns: usize) -> Window {
        let kind = (0..KINDS.len()).min_by_key(|&kind| self.times[kind]).expect("there are kinds");
        let width = KINDS[kind].shifts.len().min(columns);
        let last_place = columns - width;
        // The outermost places are drawn twice as often, as no other covers the edge.
        let first = below(&mut self.random, last_place + 3).saturating_sub(1).min(last_place);
        Window { kind, columns: first..first + width }
    }

    pub(super) fn charge(&mut self, window: &Window, time: Duration) {
        self.times[window.kind] += time;
    }
}

impl Window {
    /// The forms that each of the board's `columns` may take.
    pub fn forms(&self, course: &Course, columns: &[Bubbles]) -> Vec<Forms> {
        let kind = &KINDS[self.kind];
        let mut forms = course.forms.clone();
        for (x, &count) in self.columns.clone().zip(kind.shifts) {
            let mut shifts = course.pieces(x);
            shifts.extend(forms[x].iter().flat_map(|&gone| runs(columns[x], gone)));
            let kept = course.in_largest(kind.kept_groups, x);
            shifts.retain(|shift| shift & kept == 0);
            shifts.sort_unstable();
            shifts.dedup();
            (0..count).for_each(|_| add_shifted(&mut forms[x], &shifts));
        }
        forms
    }

    /// A diagram is smaller when the columns that take the most forms come first.
    pub fn orientation(&self, columns: usize) -> Orientation {
        let is_far = self.columns.start + self.columns.end > columns;
        if is_far { Orientation::Mirrored } else { Orientation::FromTheWall }
    }
}

pub fn below(random: &mut Rand32, count: usize) -> usize {
    random.rand_range(0..count as u32) as usize
}

/// The upright runs of one colour in what is left of `column`.
fn runs(column: Bubbles, gone: Heights) -> Vec<Heights> {
    let left = column.ranks().zip(0..).filter(|(_, height)| gone >> height & 1 == 0);
    let left: Vec<_> = left.collect();
    let runs = left.chunk_by(|under, over| under.0 == over.0);
    runs.map(|run| run.iter().map(|(_, height)| 1 << height).sum()).collect()
}

/// Adds each of `forms` with any one of the `shifts` gone, or still there.
fn add_shifted(forms: &mut Forms, shifts: &[Heights]) {
    for index in 0..forms.len() {
        let gone = forms[index];
        forms.extend(shifts.iter().flat_map(|shift| [gone | shift, gone & !shift]));
    }
    forms.sort_unstable();
    forms.dedup();
}
