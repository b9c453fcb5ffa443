//! A board as three bit planes: finding groups, and taking them away.

use crate::bubble::solver::tuned::kernel::{Bits, Cell, Cells, Kernel};

/// A colour's place in the order of play, 0 to 4. The search knows colours only by rank.
pub type Rank = usize;
/// No bubble has this one.
pub const NO_RANK: Rank = 5;

/// For each rank, the planes in which its bubbles are set. An empty cell is set in none.
pub const CODES: [[bool; 3]; 5] = [
    [true, true, false],
    [false, true, true],
    [true, false, true],
    [true, false, false],
    [false, true, false],
];

/// For each rank, what to XOR each plane with to leave that rank's bubbles set in all three.
const FLIPS: [[u16; 3]; 8] = {
    let mut flips = [[0; 3]; 8];
    let mut index = 0;
    while index < 15 {
        flips[index / 3][index % 3] = if CODES[index / 3][index % 3] { 0 } else { !0 };
        index += 1;
    }
    flips
};

/// [`CODES`], with each plane's bit 16 above the one before.
const SPREAD: [u64; 5] = {
    let mut spread = [0; 5];
    let mut rank = 0;
    while rank < 5 {
        let [a, b, c] = CODES[rank];
        spread[rank] = a as u64 | (b as u64) << 16 | (c as u64) << 32;
        rank += 1;
    }
    spread
};

#[derive(Clone, Copy)]
pub struct Bitboard<K: Kernel> {
    pub kernel: K,
    pub planes: [K::Cells; 3],
}

impl<K: Kernel> Bitboard<K> {
    /// A board of these `columns` from the wall, each with its ranks from the floor.
    pub fn new(kernel: K, columns: impl Iterator<Item = impl Iterator<Item = Rank>>) -> Self {
        let mut planes = [[0; 32]; 3];
        for (x, ranks) in columns.enumerate() {
            // The column's three words, side by side in one.
            let words =
                ranks.enumerate().fold(0, |words, (height, rank)| words | SPREAD[rank] << height);
            for (index, plane) in planes.iter_mut().enumerate() {
                plane[x] = (words >> (16 * index)) as u16;
            }
        }
        Self { kernel, planes: planes.map(|plane| kernel.cells(&plane)) }
    }

    #[inline(always)]
    pub fn occupied(&self) -> K::Cells {
        // No rank is in the third plane alone.
        self.planes[0] | self.planes[1]
    }

    /// How many columns have bubbles.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.occupied().lanes_in_use().count_ones() as usize
    }

    #[inline(always)]
    pub fn of_rank(&self, rank: Rank) -> K::Cells {
        let [a, b, c] = self.planes;
        let [flip_a, flip_b, flip_c] = FLIPS[rank % 8];
        (a ^ a.filled(flip_a)) & (b ^ b.filled(flip_b)) & (c ^ c.filled(flip_c))
    }

    /// The bubbles of `rank` that are in groups.
    #[inline(always)]
    pub fn grouped(&self, rank: Rank) -> K::Cells {
        let bubbles = self.of_rank(rank);
        bubbles & bubbles.neighbours()
    }

    /// The bubbles that match the one above them, and those that match the one outside them.
    #[inline(always)]
    pub fn joints(&self) -> [K::Cells; 2] {
        let [a, b, c] = self.planes;
        let unlike_above = (a ^ a.down()) | (b ^ b.down()) | (c ^ c.down());
        let unlike_outside = (a ^ a.inward()) | (b ^ b.inward()) | (c ^ c.inward());
        [self.occupied().without(unlike_above), self.occupied().without(unlike_outside)]
    }

    /// The bubbles of any colour that are in groups.
    #[inline(always)]
    pub fn in_groups(&self) -> K::Cells {
        let [vertical, horizontal] = self.joints();
        (vertical | vertical.up()) | (horizontal | horizontal.outward())
    }

    #[inline(always)]
    pub fn lone(&self) -> K::Cells {
        self.occupied().without(self.in_groups())
    }

    /// The first rank that has a group, and all its groups. There are none if the game is over.
    #[inline(always)]
    pub fn in_turn(&self) -> (Rank, K::Cells) {
        let in_groups = self.in_groups();
        let mut rank = 0;
        let mut is_later = true;
        for bubbles in first_four_ranks(self.planes, in_groups) {
            is_later &= bubbles.is_empty();
            rank += Rank::from(is_later);
        }
        (rank, in_groups & self.of_rank(rank))
    }

    #[inline(always)]
    pub fn only(&self, cell: Cell) -> K::Cells {
        self.planes[0].only(cell)
    }

    /// The rank of the bubble at `cell`.
    #[inline(always)]
    pub fn rank_at(&self, cell: Cell) -> Rank {
        let cell = self.only(cell);
        let mut rank = 0;
        for other in 1..5 {
            rank += other * usize::from(self.of_rank(other).meets(cell));
        }
        rank
    }

    /// The group at `cell`, given the [`Self::grouped`] bubbles of its colour.
    #[inline(always)]
    pub fn group_at(&self, cell: Cell, grouped: K::Cells) -> K::Cells {
        let mut group = self.only(cell);
        // Most groups are whole after two steps, so the loop below is well predicted.
        for _ in 0..2 {
            group = group | (group.neighbours() & grouped);
        }
        loop {
            let rim = (group.neighbours() & grouped).without(group);
            if rim.is_empty() {
                return group;
            }
            group = group | rim;
        }
    }

    /// Takes `group` away, lets bubbles fall, and closes empty columns.
    #[inline(always)]
    pub fn remove(&mut self, group: K::Cells) {
        debug_assert!(group.without(self.occupied()).is_empty(), "only bubbles are removed");
        fall(&mut self.planes, group);
        loop {
            let in_use = self.occupied().lanes_in_use();
            if in_use & in_use.wrapping_add(1) == 0 {
                return;
            }
            let staying = self.planes[0].columns_before(in_use.trailing_ones());
            for plane in &mut self.planes {
                *plane = (*plane & staying) | plane.inward().without(staying);
            }
        }
    }

    /// Every cell of the lowest `rows` rows, which are fewer than 16.
    #[inline(always)]
    pub fn lowest_rows(&self, rows: usize) -> K::Cells {
        self.planes[0].filled((1 << rows) - 1)
    }
}

/// For each of the first four ranks, its bubbles among `cells`, with perhaps some of earlier ranks.
#[inline(always)]
pub fn first_four_ranks<C: Bits>([a, b, c]: [C; 3], cells: C) -> [C; 4] {
    [cells & a & b, cells & b & c, cells & a & c, cells & a]
}

/// Takes `cells` out of every column at once, and lets the bubbles above them fall.
#[inline(always)]
pub fn fall<C: Bits>(planes: &mut [C; 3], mut cells: C) {
    for plane in &mut *planes {
        *plane = plane.without(cells);
    }
    // Few columns lose more than two, so the loop is well predicted.
    cells = close_lowest(planes, cells);
    loop {
        cells = close_lowest(planes, cells);
        if cells.is_empty() {
            return;
        }
    }
}

/// Closes the lowest of the `holes` in each column, and returns where the rest fell to.
///
/// One plane of one column, with the floor at the right:
///
/// ```text
/// holes              0 1 0 0 1 0 0
/// plane              1 0 1 1 0 0 1
/// staying            0 1 0 0 0 1 1    holes - 1
/// plane & staying    0 0 0 0 0 0 1
/// their mean         0 1 0 1 1 0 1    all above the lowest hole is one lower
/// holes left         0 0 1 0 0 0 0
/// ```
#[inline(always)]
fn close_lowest<C: Bits>(planes: &mut [C; 3], holes: C) -> C {
    // The cells under the lowest hole, and the other holes.
    let staying = holes.less_one();
    for plane in planes {
        // The bits that stay are in both words. The others are in one, and so are halved.
        *plane = plane.mean(*plane & staying);
    }
    (holes & staying).down()
}
