//! What some random games show of a board: which side to start from, and how long a proof may take.
//!
//! The game is the same in a mirror, but the diagram is not. It is smaller when the columns that take
//! the most forms come first.

use std::time::Duration;

use super::hash;
use crate::bubble::solver::tuned::{
    kernel::{Bits, Cells, Kernel},
    position::Position,
};

/// More choose no better.
const GAMES: u64 = 64;
/// A power law in the forms of a column, the width, the height and the colours. It is fitted to the
/// proofs of 190 dealt boards of many shapes.
const SECONDS: f64 = 2.8e-22;
const POWERS: [f64; 4] = [4.53, 8.94, 3.2, 4.37];

/// Where the diagram's first level is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    FromTheWall,
    Mirrored,
}

pub struct Outlook {
    /// The one in which the board is likely to be saturated sooner.
    pub orientation: Orientation,
    /// On one thread. Two boards in three are within a factor of three of it.
    pub time_in_free_order: Duration,
}

impl Outlook {
    pub fn of<K: Kernel>(root: &Position<K>, is_free: bool) -> Self {
        let mut forms = vec![Forms::default(); root.board.width()];
        root.board.kernel.run(
            #[inline(always)]
            || {
                for seed in 0..GAMES {
                    play_at_random(root, is_free, seed, &mut forms);
                }
            },
        );
        let variety = |forms: &[Forms]| forms.iter().map(Forms::count).product::<f64>();
        let half = forms.len() / 2;
        let near = variety(&forms[..half]);
        let far = variety(&forms[forms.len() - half..]);
        let orientation = if near < far { Orientation::Mirrored } else { Orientation::FromTheWall };
        let width = forms.len().max(1) as f64;
        let typical_forms = variety(&forms).powf(width.recip());
        let counts = root.tally.census.all().map(f64::from);
        let bubbles: f64 = counts.iter().sum();
        // Rare colours count for less.
        let colours =
            bubbles.powi(2) / counts.iter().map(|count| count.powi(2)).sum::<f64>().max(1.0);
        let features = [typical_forms, width, bubbles / width, colours];
        let factors = features.into_iter().zip(POWERS).map(|(feature, power)| feature.powf(power));
        let seconds = SECONDS * factors.product::<f64>();
        Self { orientation, time_in_free_order: Duration::from_secs_f64(seconds) }
    }
}

impl Orientation {
    pub fn other(self) -> Self {
        match self {
            Self::FromTheWall => Self::Mirrored,
            Self::Mirrored => Self::FromTheWall,
        }
    }
}

/// The forms that one column has taken, as a bit for each hash.
#[derive(Clone, Default)]
struct Forms([u64; 32]);

impl Forms {
    #[inline(always)]
    fn insert(&mut self, planes: [u16; 3]) {
        let bit = hash::place(hash::of_words(&planes.map(u64::from)), 64 * self.0.len());
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    /// It is never zero.
    fn count(&self) -> f64 {
        f64::from(1 + self.0.iter().map(|bits| bits.count_ones()).sum::<u32>())
    }
}

/// Plays a game, and notes each column that a move changes.
#[inline(always)]
fn play_at_random<K: Kernel>(root: &Position<K>, is_free: bool, seed: u64, forms: &mut [Forms]) {
    let mut board = root.board;
    let mut levels: Vec<usize> = (0..forms.len()).collect();
    let mut random = seed;
    while let in_turn = if is_free { board.in_groups() } else { board.in_turn().1 }
        && !in_turn.is_empty()
    {
        random = hash::mix(random, seed + 1);
        let mut to_skip = hash::place(random, in_turn.count() as usize);
        let mut chosen = 0;
        in_turn.each(
            #[inline(always)]
            |cell| {
                chosen = if to_skip == 0 { cell } else { chosen };
                to_skip = to_skip.wrapping_sub(1);
            },
        );
        let group = board.group_at(chosen, board.of_rank(board.rank_at(chosen)));
        let occupied = board.occupied();
        let mut changed = group.lanes_in_use();
        while let Some(x) = changed.checked_ilog2() {
            changed ^= 1 << x;
            let x = x as usize;
            forms[levels[x]].insert(board.planes.map(|plane| plane.lanes()[x]));
            if group.lanes()[x] == occupied.lanes()[x] {
                levels.remove(x);
            }
        }
        board.remove(group);
    }
}
