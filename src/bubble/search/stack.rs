//! One thread's positions that are still to be searched, and the plays that lead to them.

use std::mem;

use super::sheet::{PLACES, Places, Sheet, each};
use crate::bubble::{kernel::Kernel, trail::Step};

/// The steps that a trail may gain before it is tidied.
const TRAIL_SLACK: usize = 16 << 10;

// Sheets are boxed because they are large, and change hands often.
#[allow(clippy::vec_box)]
pub struct Stack<K: Kernel> {
    full: Vec<Box<Sheet<K>>>,
    /// The sheet being filled, of which the first `filled` places are.
    top: Box<Sheet<K>>,
    filled: usize,
    spare: Vec<Box<Sheet<K>>>,
    pub trail: Vec<Step>,
    tidy_length: usize,
}

impl<K: Kernel> Stack<K> {
    pub fn new(kernel: K) -> Self {
        let (full, spare, trail) = (Vec::new(), Vec::new(), Vec::new());
        Self { full, top: Sheet::blank(kernel), filled: 0, spare, trail, tidy_length: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.full.is_empty() && self.filled == 0
    }

    pub fn clear(&mut self) {
        self.spare.append(&mut self.full);
        self.trail.clear();
        (self.filled, self.tidy_length) = (0, 0);
    }

    /// Adds these `places` of `source`.
    #[inline(always)]
    pub fn push(&mut self, source: &Sheet<K>, places: Places) {
        let (kernel, start, mut picks) = (source.boards.kernel, self.filled, [0; PLACES]);
        for place in each(places) {
            picks[self.filled % PLACES] = place as u16;
            self.filled += 1;
        }
        // Places that don't fit have wrapped round, to where they belong on the next sheet.
        let (mut next, is_kept) = (self.fresh_sheet(), kernel.mask((1 << start) - 1));
        self.top.take_from(source, kernel.load(&picks), is_kept, &mut next);
        if self.filled < PLACES {
            self.recycle(next);
        } else {
            self.full.push(mem::replace(&mut self.top, next));
            self.filled -= PLACES;
        }
    }

    /// Takes the newest full sheet, or else what there is, with the places that are in use.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Box<Sheet<K>>, Places)> {
        if let Some(sheet) = self.full.pop() {
            return Some((sheet, Places::MAX));
        }
        let places = Some((1 << mem::take(&mut self.filled)) - 1).filter(|&places| places != 0)?;
        let next = self.fresh_sheet();
        Some((mem::replace(&mut self.top, next), places))
    }

    pub fn fresh_sheet(&mut self) -> Box<Sheet<K>> {
        self.spare.pop().unwrap_or_else(|| Sheet::blank(self.top.boards.kernel))
    }

    pub fn recycle(&mut self, sheet: Box<Sheet<K>>) {
        self.spare.push(sheet);
    }

    pub fn can_split(&self) -> bool {
        self.full.len() > 1
    }

    /// Gives every second sheet to `other`, which makes two halves of about equal work.
    pub fn split_into(&mut self, other: &mut Self) {
        self.tidy_trail();
        other.trail.clone_from(&self.trail);
        other.tidy_length = self.tidy_length;
        let mut is_given = false;
        other.full.extend(self.full.extract_if(.., |_| {
            is_given = !is_given;
            is_given
        }));
        // Otherwise one stack could keep making sheets for the other to hoard.
        self.spare.extend(other.spare.drain(other.spare.len().saturating_sub(other.full.len())..));
    }

    pub fn tidy_trail_if_long(&mut self) {
        if self.trail.len() > 2 * self.tidy_length + TRAIL_SLACK {
            self.tidy_trail();
        }
    }

    /// Drops the steps that no position here descends from.
    fn tidy_trail(&mut self) {
        const DROPPED: u32 = Step::ROOT.previous;
        let mut new_places = vec![DROPPED; self.trail.len()];
        let full = self.full.iter().flat_map(|sheet| sheet.steps());
        for step in full.chain(self.top.steps().into_iter().take(self.filled)) {
            let mut at = step as usize;
            while new_places.get(at) == Some(&DROPPED) {
                new_places[at] = 0;
                at = self.trail[at].previous as usize;
            }
        }
        let renumber =
            |step: u32, places: &[u32]| places.get(step as usize).copied().unwrap_or(DROPPED);
        self.tidy_length = 0;
        for at in 0..new_places.len() {
            if new_places[at] != DROPPED {
                let previous = renumber(self.trail[at].previous, &new_places);
                self.trail[self.tidy_length] = Step { previous, ..self.trail[at] };
                new_places[at] = self.tidy_length as u32;
                self.tidy_length += 1;
            }
        }
        self.trail.truncate(self.tidy_length);
        for sheet in self.full.iter_mut().chain([&mut self.top]) {
            sheet.set_steps(sheet.steps().map(|step| renumber(step, &new_places)));
        }
    }
}
