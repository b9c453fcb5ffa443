//! The sets of bubbles that a position's features are counted from.
//!
//! The saved bubbles stay until last, so any other bubble can fall only as many rows as there are
//! others under it. That limits which bubbles can ever meet.

use crate::bubble::{
    kernel::{Cells, Kernel},
    position::{Bitboard, Rank},
};

/// The longest fall that is looked at.
pub const FALLS: usize = 7;

pub struct Survey<C> {
    pub occupied: C,
    pub saved: C,
    pub others: C,
    /// Bubbles that match the one above them, and those that match the one outside them.
    pub vertical: C,
    pub horizontal: C,
    /// Bubbles of any colour that are in no group.
    pub alone: C,
    /// The others that are in groups.
    pub movable: C,
    /// The others with at least this many others under them.
    pub can_fall: [C; FALLS + 1],
    pub prospects: Prospects<C>,
}

/// The others that a fall would bring next to their own colour.
pub struct Prospects<C> {
    /// Those for which a fall of at most 1, 2, ... rows would do.
    pub within: [C; FALLS],
    /// Those that a bubble could fall beside, and those that could fall beside one.
    pub waiting: C,
    pub falling: C,
    /// Those with two or more such prospects within three rows, and at any distance.
    pub near_twice: C,
    pub twice: C,
    /// Those with their own colour further up or down the column, and no saved bubble between.
    pub stacked: C,
    /// Those for which a group that can be broken now is in the right place.
    pub ready: C,
    /// Lone bubbles within two rows of another.
    pub mutual: C,
    /// The lower bubble of each pair that is one row apart.
    pub diagonal: [C; 2],
}

impl<C: Cells> Survey<C> {
    #[inline(always)]
    pub fn new<K: Kernel<Cells = C>>(board: &Bitboard<K>, saved: Option<Rank>) -> Self {
        let (occupied, [vertical, horizontal], alone) =
            (board.occupied(), board.joints(), board.lone());
        let saved = match saved {
            Some(rank) => board.of_rank(rank),
            None => occupied.filled(0),
        };
        let others = occupied.without(saved);
        let mut can_fall = [others; FALLS + 1];
        for rows in 1..=FALLS {
            can_fall[rows] = can_fall[rows - 1] & can_fall[rows - 1].less_one();
        }
        let prospects = Prospects::new(board.planes, &can_fall, alone);
        Self {
            occupied,
            saved,
            others,
            vertical,
            horizontal,
            alone,
            movable: others.without(alone),
            can_fall,
            prospects,
        }
    }
}

impl<C: Cells> Prospects<C> {
    #[inline(always)]
    fn new(own @ [a, b, c]: [C; 3], can_fall: &[C; FALLS + 1], alone: C) -> Self {
        let (others, none) = (can_fall[0], a.filled(0));
        let (outer, inner) =
            ([a.inward(), b.inward(), c.inward()], [a.outward(), b.outward(), c.outward()]);
        let (movable, mut open_above) = (others.without(alone), others & others.down());
        let mut found = Self {
            within: [none; FALLS],
            waiting: none,
            falling: none,
            near_twice: none,
            twice: none,
            stacked: none,
            ready: none,
            mutual: none,
            diagonal: [none; 2],
        };
        let mut any = none;
        // Written out, so that every shift is by a constant.
        macro_rules! falls {
            ($($rows:literal)*) => {$(
                let high = can_fall[$rows].down_by($rows);
                let from_outer = others & alike(own, outer, $rows) & high.inward();
                let from_inner = others & alike(own, inner, $rows) & high.outward();
                let (outer_falls, inner_falls) = (from_outer.up_by($rows).outward(), from_inner.up_by($rows).inward());
                let (waiting, falling) = (from_outer | from_inner, outer_falls | inner_falls);
                (found.waiting, found.falling) = (found.waiting | waiting, found.falling | falling);
                found.twice = found.twice | (from_outer & from_inner) | (outer_falls & inner_falls) | (waiting & falling);
                let mut new = waiting | falling;
                if $rows <= 4 {
                    let under = open_above & alike(own, own, $rows + 1);
                    let both = under | under.up_by($rows + 1);
                    (found.stacked, found.twice, new) = (found.stacked | both, found.twice | (new & both), new | both);
                    open_above = open_above & others.down_by($rows + 1);
                    if $rows == 1 {
                        let ready = under & movable.down();
                        found.ready = ready | ready.up_by(2);
                    }
                }
                if $rows <= 2 {
                    let lone_high = alone.down_by($rows);
                    found.mutual = found.mutual | (alone & ((from_outer & lone_high.inward()) | (from_inner & lone_high.outward())));
                }
                if $rows == 1 {
                    let shaky = others.without(movable.under_lowest());
                    found.ready = found.ready | (falling & shaky) | (from_outer & shaky.down().inward()) | (from_inner & shaky.down().outward());
                    found.diagonal = [from_outer, from_inner];
                }
                (found.twice, any) = (found.twice | (any & new), any | new);
                found.within[$rows - 1] = any;
                if $rows == 3 {
                    found.near_twice = found.twice;
                }
            )*};
        }
        falls!(1 2 3 4 5 6 7);
        let _ = open_above;
        found
    }
}

/// The cells of `own` that have the colour which `other` has `rows` higher.
#[inline(always)]
fn alike<C: Cells>(own: [C; 3], other: [C; 3], rows: u32) -> C {
    let differing = (own[0] ^ other[0].down_by(rows))
        | (own[1] ^ other[1].down_by(rows))
        | (own[2] ^ other[2].down_by(rows));
    own[0].filled(!0) ^ differing
}
