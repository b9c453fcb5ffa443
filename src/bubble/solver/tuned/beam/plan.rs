//! What one run of the beam is to do.

use crate::bubble::solver::tuned::position::Rank;

/// The colours that a play tries to break as large groups.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Aim {
    /// The colour to keep for last.
    pub saved: Rank,
    /// The colour of the second group. With none, it is whichever is commonest at each move.
    pub second: Option<Rank>,
}

impl Aim {
    pub fn saving(saved: Rank) -> Self {
        Self { saved, second: None }
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub aim: Aim,
    /// The 64ths of what a second colour would score as one group that count as won already. The
    /// networks learn in narrow beams, where trying for that seldom pays.
    pub ambition: i32,
    /// Whether to play only to clear the board, whatever the points.
    pub is_for_clearing: bool,
    /// Positions kept for each number of bubbles, if memory allows.
    pub width: usize,
}

impl Plan {
    /// A game played as in training.
    pub fn plain(saved: Rank, width: usize) -> Self {
        Self { aim: Aim::saving(saved), ambition: 0, is_for_clearing: false, width }
    }
}
