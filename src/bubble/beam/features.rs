//! Counts that tell how promising a position is, when one colour is being saved for last.
//!
//! The saved bubbles join up as the others go, so most counts are about what keeps the others
//! from going: above all, lone bubbles with no prospect of a partner. Any change here calls for
//! training the networks again.

use crate::bubble::{
    kernel::{Bits, Cells, Kernel},
    position::{Bitboard, Rank},
    position::{Position, Scorer},
};

pub const FEATURES: usize = 48;
pub type Features = [f32; FEATURES];

/// A count, and a size that is usual for it.
type Feature = (u32, u32);

#[inline(always)]
pub fn features<K: Kernel>(
    scorer: &Scorer,
    position: &Position<K>,
    saved: Option<Rank>,
) -> Features {
    let survey = Survey::new(&position.board, saved);
    let mut all = [(0, 1); FEATURES];
    all[..9].copy_from_slice(&survey.totals(scorer, position));
    all[9..17].copy_from_slice(&survey.saved_colour(scorer));
    all[17..25].copy_from_slice(&survey.other_colours());
    all[25..35].copy_from_slice(&survey.lone_places());
    all[35..42].copy_from_slice(&survey.near_partners());
    all[42..].copy_from_slice(&survey.far_partners(position));
    let mut scaled = [0.0; FEATURES];
    for (scaled, (count, usual)) in scaled.iter_mut().zip(all) {
        *scaled = count as i32 as f32 * (1.0 / usual as f32);
    }
    scaled
}

/// The sets of bubbles that the counts are made from.
struct Survey<'a, K: Kernel> {
    board: &'a Bitboard<K>,
    saved: K::Cells,
    others: K::Cells,
    /// Bubbles that match the one above them, and those that match the one outside them.
    vertical: K::Cells,
    horizontal: K::Cells,
    lone_saved: K::Cells,
    /// The others, split by whether they are in a group.
    lone: K::Cells,
    movable: K::Cells,
    /// Cells that no move of the others would disturb, nor their neighbours at the sides.
    still: K::Cells,
}

impl<'a, K: Kernel> Survey<'a, K> {
    #[inline(always)]
    fn new(board: &'a Bitboard<K>, saved: Option<Rank>) -> Self {
        let saved = match saved {
            Some(rank) => board.of_rank(rank),
            None => board.lowest_rows(0),
        };
        let ([vertical, horizontal], all_lone) = (board.joints(), board.lone());
        let others = board.occupied().without(saved);
        let (lone_saved, lone, movable) =
            (all_lone & saved, all_lone & others, others.without(all_lone));
        let still = (movable | movable.beside()).under_lowest();
        Self { board, saved, others, vertical, horizontal, lone_saved, lone, movable, still }
    }

    #[inline(always)]
    fn totals(&self, scorer: &Scorer, position: &Position<K>) -> [Feature; 9] {
        let (occupied, others) = (self.board.occupied(), self.others.count());
        let saved_potential = scorer.points(self.saved.count());
        [
            (1, 1),
            // Tells the scorings apart.
            (scorer.points(2) as u32, 2),
            (scorer.bonus(position.tally.census) as u32, 1000),
            (saved_potential as u32, 3000),
            ((position.tally.potential - saved_potential) as u32, 4000),
            (others, 64),
            (others.min(24), 24),
            (lanes(occupied), 12),
            // How jagged the surface is.
            ((occupied ^ occupied.inward()).count(), 24),
        ]
    }

    #[inline(always)]
    fn saved_colour(&self, scorer: &Scorer) -> [Feature; 8] {
        let (saved, mut largest, mut groups) = (self.saved, 0, 0);
        // While the others far outnumber them, the saved bubbles' groups say little and cost much.
        if 2 * saved.count() > self.others.count() {
            let mut grouped = saved.without(self.lone_saved);
            while !grouped.is_empty() {
                let group = self.board.group_at(grouped.first(), grouped);
                (grouped, largest, groups) =
                    (grouped ^ group, group.count().max(largest), groups + 1);
            }
        }
        [
            (saved.count(), 48),
            (scorer.points(largest) as u32, 3000),
            (groups, 4),
            (lanes(saved), 12),
            (self.lone_saved.count(), 8),
            ((saved & self.vertical).count(), 16),
            ((saved & self.horizontal).count(), 16),
            ((saved & (saved.inward().up() | saved.inward().down())).count(), 16),
        ]
    }

    #[inline(always)]
    fn other_colours(&self) -> [Feature; 8] {
        let Self { others, saved, vertical, horizontal, .. } = *self;
        let (above, outside) = (vertical.up(), horizontal.outward());
        let in_line = (vertical & above) | (horizontal & outside);
        let in_corner = (vertical | above) & (horizontal | outside);
        let frozen_lanes = others.lanes_in_use() & !self.movable.lanes_in_use();
        [
            ((others & vertical).count(), 16),
            ((others & horizontal).count(), 16),
            ((others & (in_line | in_corner)).count(), 8),
            ((others & saved.and_below()).count(), 48),
            ((others & saved.under_lowest()).count(), 16),
            ((others & self.still).count(), 8),
            (frozen_lanes.count_ones(), 3),
            (self.lone.count(), 24),
        ]
    }

    /// Where the lone bubbles are. The lower one is, the fewer chances it gets to move.
    #[inline(always)]
    fn lone_places(&self) -> [Feature; 10] {
        let (lone, saved, occupied) = (self.lone, self.saved, self.board.occupied());
        [
            ((lone & self.board.lowest_rows(1)).count(), 4),
            ((lone & self.board.lowest_rows(4)).count(), 8),
            (lone.without(occupied.down()).count(), 4),
            (lone.without(occupied.inward() & occupied.outward()).count(), 8),
            ((lone & self.movable.under_lowest()).count(), 8),
            ((lone & saved.and_below()).count(), 24),
            ((lone & saved.under_lowest()).count(), 8),
            ((lone & saved.beside()).count(), 8),
            ((lone & saved.up() & saved.down()).count(), 2),
            ((lone & saved.inward() & saved.outward()).count(), 2),
        ]
    }

    /// Bubbles of one colour that a fall of one or two rows would bring together.
    #[inline(always)]
    fn near_partners(&self) -> [Feature; 7] {
        let [a, b, c] = self.board.planes;
        let (own, outside) = ([a, b, c], [a.inward(), b.inward(), c.inward()]);
        // Each of these sets has the inner or lower bubble of a pair.
        let rising = self.matching(lowered(outside));
        let falling = self.matching(raised(outside));
        let rising_two = self.matching(lowered(lowered(outside)));
        let falling_two = self.matching(raised(raised(outside)));
        let stacked =
            self.matching(lowered(lowered(own))).without(self.vertical | self.saved.down());

        let can_fall = self.board.occupied().without(self.movable.under_lowest());
        let (one_move_off, stacked_off) = (
            diagonal_pairs(rising & can_fall.inward(), falling & can_fall.down()),
            stacked & self.movable.down(),
        );
        let ready = one_move_off | stacked_off | stacked_off.up().up();
        let two_off =
            rising_two | falling_two | (rising_two.up().up() | falling_two.down().down()).outward();
        let far = self.lone.without(diagonal_pairs(rising, falling) | stacked | stacked.up().up());
        [
            (rising.count() + falling.count(), 24),
            (stacked.count(), 8),
            ((self.lone & ready).count(), 8),
            (far.count(), 8),
            (far.without(two_off).count(), 4),
            ((far & self.board.lowest_rows(1)).count(), 2),
            ((far & self.still).count(), 4),
        ]
    }

    /// How each of the other colours is spread over the columns.
    #[inline(always)]
    fn far_partners(&self, position: &Position<K>) -> [Feature; 6] {
        let (none, floor) = (self.board.lowest_rows(0), self.board.lowest_rows(1));
        let (mut has_higher, mut has_lower) = (none, none);
        let (mut colours, mut scarce, mut spread, mut stretches) = (0, 0, 0, 0);
        for rank in 0..5 {
            let bubbles = self.board.of_rank(rank) & self.others;
            has_higher = has_higher | (bubbles & (bubbles.beside() | bubbles.down()).and_below());
            has_lower = has_lower
                | bubbles.without(bubbles.beside().under_lowest())
                | bubbles.without(bubbles.under_lowest().up() | floor);
            let in_use = bubbles.lanes_in_use();
            colours += u32::from(in_use != 0);
            scarce += u32::from((1..=3).contains(&position.tally.census.of(rank)));
            spread += in_use.count_ones();
            stretches += (in_use & !(in_use << 1)).count_ones();
        }
        [
            (self.lone.without(has_higher).count(), 8),
            (self.lone.without(has_higher | has_lower).count(), 2),
            (colours, 4),
            (scarce, 2),
            (spread, 24),
            (stretches, 8),
        ]
    }

    /// The others that have the same colour in `planes`.
    #[inline(always)]
    fn matching(&self, planes: [K::Cells; 3]) -> K::Cells {
        let [a, b, c] = self.board.planes;
        self.others.without((a ^ planes[0]) | (b ^ planes[1]) | (c ^ planes[2]))
    }
}

/// Both bubbles of each diagonal pair, given the inner ones.
#[inline(always)]
fn diagonal_pairs<C: Cells>(rising: C, falling: C) -> C {
    rising | falling | (rising.up() | falling.down()).outward()
}

#[inline(always)]
fn lowered<C: Cells>([a, b, c]: [C; 3]) -> [C; 3] {
    [a.down(), b.down(), c.down()]
}

#[inline(always)]
fn raised<C: Cells>([a, b, c]: [C; 3]) -> [C; 3] {
    [a.up(), b.up(), c.up()]
}

#[inline(always)]
fn lanes(cells: impl Cells) -> u32 {
    cells.lanes_in_use().count_ones()
}
