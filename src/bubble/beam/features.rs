//! Counts that tell how promising a position is, when one colour is being saved for last.
//!
//! The saved bubbles join up as the others go, so most counts are about what keeps the others
//! from going: above all, lone bubbles with no prospect of a partner. Any change here calls for
//! training the networks again, and a test fails until that is done.

use super::survey::{FALLS, Survey};
use crate::bubble::{
    kernel::{Bits, Cells, Kernel},
    position::{Bitboard, Position, Rank, Scorer},
};

pub const FEATURES: usize = 96;
/// What a feature is at its usual size.
pub const UNIT: i32 = 64;
pub type Features = [i16; FEATURES];

/// The colours that are being kept for large groups.
#[derive(Clone, Copy)]
pub struct Kept {
    pub saved: Option<Rank>,
    pub second: Rank,
}

struct Counter {
    features: Features,
    filled: usize,
}

impl Counter {
    /// Adds a number, given a power of two that is usual for it.
    #[inline(always)]
    fn add(&mut self, number: u32, usual: u32) {
        self.features[self.filled] = if usual <= UNIT as u32 {
            number * (UNIT as u32 / usual)
        } else {
            number / (usual / UNIT as u32)
        } as i16;
        self.filled += 1;
    }

    #[inline(always)]
    fn count(&mut self, cells: impl Cells, usual: u32) {
        self.add(cells.count(), usual);
    }
}

#[inline(always)]
pub fn features<K: Kernel>(scorer: &Scorer, position: &Position<K>, kept: Kept) -> Features {
    let (survey, mut counter) =
        (Survey::new(&position.board, kept.saved), Counter { features: [0; FEATURES], filled: 0 });
    counter.totals(scorer, position, kept);
    counter.saved_colour(&position.board, &survey);
    counter.second_colour(&position.board, &survey, kept.second);
    counter.other_colours(&position.board, &survey);
    counter.lone_bubbles(&survey);
    debug_assert_eq!(counter.filled, FEATURES);
    counter.features
}

impl Counter {
    #[inline(always)]
    fn totals<K: Kernel>(&mut self, scorer: &Scorer, position: &Position<K>, kept: Kept) {
        let census = position.tally.census;
        let (saved, second) =
            (kept.saved.map_or(0, |rank| census.of(rank)), census.of(kept.second));
        let (others, mut squares, mut colours, mut scarce) = (census.total() - saved, 0, 0, 0);
        for count in census.all() {
            squares += count * count;
            colours += u32::from(count > 0);
            scarce += u32::from((1..=3).contains(&count));
        }
        self.add(1, 1);
        // These two tell the scorings apart.
        self.add(scorer.unit_points(2) as u32, 2);
        self.add(scorer.in_units(scorer.bonus(census)) as u32, 1024);
        self.add(census.stranded(), 1);
        self.add(u32::from(saved > 0), 1);
        self.add(saved, 64);
        self.add(saved * saved, 4096);
        self.add(squares - saved * saved, 4096);
        self.add(second, 32);
        self.add(second * second, 1024);
        self.add(others, 64);
        self.add(others.min(64), 64);
        self.add(others.min(24), 32);
        self.add(colours, 4);
        self.add(scarce, 2);
    }

    #[inline(always)]
    fn saved_colour<K: Kernel>(&mut self, board: &Bitboard<K>, survey: &Survey<K::Cells>) {
        let Survey { saved, others, alone, .. } = *survey;
        // While the others outnumber them, the saved bubbles' groups say little and cost much.
        let is_late = saved.count() > others.count();
        self.add(
            if is_late { sum_of_squares(board, saved, saved.without(alone)) } else { 0 },
            2048,
        );
        self.add(saved.lanes_in_use().count_ones(), 16);
        self.count(saved & alone, 8);
        self.count(saved & survey.vertical, 16);
        self.count(saved & survey.horizontal, 16);
        self.count(saved & others.under_lowest(), 16);
    }

    #[inline(always)]
    fn second_colour<K: Kernel>(
        &mut self,
        board: &Bitboard<K>,
        survey: &Survey<K::Cells>,
        rank: Rank,
    ) {
        let second = board.of_rank(rank) & survey.others;
        let (vertical, horizontal) = (second & survey.vertical, second & survey.horizontal);
        let (above, outside) = (vertical.up(), horizontal.outward());
        let junctions = (vertical & above & (horizontal | outside))
            | (horizontal & outside & (vertical | above));
        self.add(sum_of_squares(board, second, junctions), 256);
        self.count(vertical, 8);
        self.count(horizontal, 8);
        self.count(junctions, 4);
        self.count(second & survey.alone, 8);
        self.count(second & survey.prospects.within[0], 16);
        self.count(second & survey.prospects.near_twice, 16);
        self.count(second.without(survey.prospects.within[FALLS - 1]), 4);
        self.count(second & survey.others.without(second).under_lowest(), 8);
        let columns = second.lanes_in_use();
        self.add(columns.count_ones(), 16);
        self.add((columns & !(columns << 1)).count_ones(), 2);
    }

    #[inline(always)]
    fn other_colours<K: Kernel>(&mut self, board: &Bitboard<K>, survey: &Survey<K::Cells>) {
        let Survey {
            occupied, others, saved, vertical, horizontal, movable, ref prospects, ..
        } = *survey;
        let (above, outside) = (vertical.up(), horizontal.outward());
        let (mut spread, mut stretches) = (0, 0);
        for rank in 0..5 {
            let columns = (board.of_rank(rank) & others).lanes_in_use();
            spread += columns.count_ones();
            stretches += (columns & !(columns << 1)).count_ones();
        }
        let (other_columns, movable_columns) = (others.lanes_in_use(), movable.lanes_in_use());
        self.add(spread, 32);
        self.add(stretches, 8);
        self.add(occupied.lanes_in_use().count_ones(), 16);
        self.add(other_columns.count_ones(), 16);
        self.add((other_columns & !(other_columns << 1)).count_ones(), 2);
        self.add((other_columns & !movable_columns).count_ones(), 4);
        self.add(
            (other_columns & !(movable_columns | movable_columns << 1 | movable_columns >> 1))
                .count_ones(),
            2,
        );
        // How jagged the surface is, and how many bubbles stand clear of both sides.
        self.count(occupied ^ occupied.inward(), 32);
        self.count(others.without(occupied.beside()), 4);
        self.count(others & vertical, 16);
        self.count(others & horizontal, 16);
        self.count(
            others
                & ((vertical & above)
                    | (horizontal & outside)
                    | ((vertical | above) & (horizontal | outside))),
            8,
        );
        self.count(others & others.down(), 64);
        self.count(others & others.inward(), 64);
        self.count(others & saved.and_below(), 64);
        self.count(others & saved.under_lowest(), 16);
        self.count(others & still(survey), 8);
        self.count(prospects.diagonal[0] | prospects.diagonal[1], 32);
        self.count(others & prospects.stacked, 32);
        self.count(others & prospects.twice, 64);
        // Groups with nothing else to hope for, and pairs that one move could part.
        self.count(movable.without(prospects.within[FALLS - 1]), 8);
        self.count(
            movable.without(vertical | above).without(movable.lowest() | movable.under_lowest()),
            8,
        );
    }

    /// Each kind of lone bubble, in each kind of place.
    #[inline(always)]
    fn lone_bubbles<C: Cells>(&mut self, survey: &Survey<C>) {
        let Survey { occupied, others, saved, movable, can_fall, ref prospects, .. } = *survey;
        let lone = others & survey.alone;
        let kinds = [
            (lone, 16),
            (lone.without(prospects.within[0]), 8),
            (lone.without(prospects.within[2]), 4),
            (lone.without(prospects.twice), 4),
            (lone.without(prospects.within[FALLS - 1]), 2),
        ];
        let (still, has_saved) = (still(survey), saved.equals(saved.filled(0)) ^ saved.filled(!0));
        let sealed = has_saved.without(
            (occupied.filled(!0) ^ has_saved ^ occupied.equals(occupied.filled(0))).beside(),
        );
        for (kind, usual) in kinds {
            self.count(kind, 2 * usual);
            self.count(kind.without(can_fall[1]), usual / 2);
            self.count(kind.without(can_fall[3]), usual);
            self.count(kind & still, usual / 2);
            // No column here can close, so no new neighbour will come.
            self.count(kind & sealed, usual);
        }
        self.count(lone.without(prospects.within[1]), 8);
        self.count(lone.without(prospects.within[4]), 4);
        self.count(lone.without(prospects.near_twice), 16);
        self.count(lone.without(prospects.waiting), 8);
        self.count(lone.without(prospects.falling), 8);
        self.count(lone.without(prospects.waiting | prospects.stacked), 8);
        self.count(lone & prospects.stacked, 8);
        self.count(lone & prospects.ready, 8);
        self.count(lone & prospects.ready & movable.under_lowest(), 4);
        self.count(prospects.mutual, 8);
        self.count(lone & movable.under_lowest(), 8);
        self.count(lone.without(movable.and_below()), 8);
        self.count(lone.without(others.down().and_below()), 4);
        self.count(lone.without(occupied.inward() & occupied.outward()), 8);
        self.count(lone & saved.under_lowest(), 8);
        self.count(lone & saved.beside(), 8);
        self.count(lone & lone.down(), 8);
    }
}

/// The cells that no move of the others would disturb, nor their neighbours at the sides.
#[inline(always)]
fn still<C: Cells>(survey: &Survey<C>) -> C {
    (survey.movable | survey.movable.beside()).under_lowest()
}

/// Over the groups of `colour` that have a cell of `seeds`.
#[inline(always)]
fn sum_of_squares<K: Kernel>(board: &Bitboard<K>, colour: K::Cells, mut seeds: K::Cells) -> u32 {
    let mut sum = 0;
    while !seeds.is_empty() {
        let group = board.group_at(seeds.first(), colour);
        (seeds, sum) = (seeds.without(group), sum + group.count().pow(2));
    }
    sum.min(1 << 16)
}
