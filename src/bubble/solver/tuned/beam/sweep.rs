//! Which window of a play to polish next.
//!
//! A window slides across the board. After a whole pass with no gain comes the next, dearer kind, and
//! after a gain the cheapest again.

use crate::bubble::solver::tuned::polish::{Freedom, Window};

/// The widths and freedoms of the first passes, in the order of their gain for their time. Later
/// passes are free in ever more columns.
const PASSES: [(usize, Freedom); 6] = [
    (4, Freedom::Within(1)),
    (3, Freedom::Within(2)),
    (1, Freedom::Any),
    (8, Freedom::Within(1)),
    (2, Freedom::Any),
    (4, Freedom::Within(2)),
];
const FIRST_LATER_WIDTH: usize = 3;
/// A window moves on by one of this many parts of its width.
const STRIDE_PARTS: usize = 3;

/// How far one play has been polished.
#[derive(Clone, Default)]
pub struct Sweep {
    /// The passes that have gained nothing since the play last improved.
    pub passes: usize,
    /// The windows of this pass that have been handed out.
    tried: usize,
    /// Counts all windows, so that a new pass begins where the last gain was.
    turn: usize,
    /// Whether a window was too large to finish, or no larger one is left.
    pub is_stuck: bool,
}

impl Sweep {
    /// The next window on a board of this many `columns`.
    pub fn next(&mut self, columns: usize) -> Window {
        let later = || (self.passes - PASSES.len() + FIRST_LATER_WIDTH, Freedom::Any);
        let (width, freedom) = PASSES.get(self.passes).copied().unwrap_or_else(later);
        let width = width.min(columns);
        let stride = width.div_ceil(STRIDE_PARTS);
        let places = (columns - width).div_ceil(stride) + 1;
        let first = (self.turn % places * stride).min(columns - width);
        self.turn += 1;
        self.tried += 1;
        if self.tried == places {
            self.tried = 0;
            self.passes += 1;
        }
        self.is_stuck = width == columns && freedom == Freedom::Any;
        Window { columns: first..first + width, freedom }
    }

    /// For the better play that a window has given.
    pub fn restarted(&self) -> Self {
        Self { turn: self.turn, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pass_covers_the_board_and_the_last_frees_it_all() {
        for columns in 1..=32 {
            let mut sweep = Sweep { turn: 5, ..Sweep::default() };
            let mut windows = Vec::new();
            while !sweep.is_stuck {
                windows.push((sweep.passes, sweep.next(columns)));
            }
            for pass in windows.chunk_by(|one, next| one.0 == next.0) {
                assert!((0..columns).all(|x| pass.iter().any(|(_, it)| it.columns.contains(&x))));
            }
            assert_eq!(
                windows.pop().unwrap().1,
                Window { columns: 0..columns, freedom: Freedom::Any }
            );
        }
    }
}
