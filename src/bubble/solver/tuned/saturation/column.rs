//! The contents of one column, and the store that gives each distinct column a small number.

use std::{
    hint::select_unpredictable,
    ops::{BitAnd, BitOr},
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use bitfield_struct::bitfield;
use bytemuck::{Pod, Zeroable};
use crossbeam_utils::CachePadded;
use rustc_hash::FxHashMap;

use super::{
    cache::{Cache, Question},
    counts::Counts,
    limit::Limit,
    store::clear,
};
use crate::{bubble::solver::tuned::position::Rank, sync::lock};

/// Comes after every rank, as the answer to "which is the first rank with a group?".
pub const NO_GROUP: Rank = 5;

/// Cells of one column, as a bit for each height from the floor up.
pub type Heights = u16;
const ROWS: u32 = Heights::BITS;

/// [`Heights`] for each rank, with the first rank lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bubbles(u128);

impl Bubbles {
    pub const NONE: Self = Self(0);

    pub fn from_ranks(ranks: [Heights; 5]) -> Self {
        Self(ranks.iter().rev().fold(0, |all, &cells| all << ROWS | u128::from(cells)))
    }

    #[inline(always)]
    pub fn from_halves(first_four: u64, last: Heights) -> Self {
        Self(u128::from(last) << u64::BITS | u128::from(first_four))
    }

    #[inline(always)]
    pub fn halves(self) -> (u64, Heights) {
        (self.0 as u64, (self.0 >> u64::BITS) as Heights)
    }

    #[inline(always)]
    pub fn of(self, rank: Rank) -> Heights {
        let (first_four, last) = self.halves();
        if rank < 4 { (first_four >> (ROWS as Rank * rank)) as Heights } else { last }
    }

    /// The first rank that has a bubble here, or else [`NO_GROUP`].
    #[inline(always)]
    pub fn first_rank(self) -> Rank {
        let (first_four, last) = self.halves();
        let later = NO_GROUP - Rank::from(last != 0);
        let earlier = first_four.trailing_zeros() as Rank / ROWS as Rank;
        select_unpredictable(first_four != 0, earlier, later)
    }

    /// Those of the ranks before `rank`.
    #[inline(always)]
    pub fn before(self, rank: Rank) -> Self {
        const fn first(ranks: u32) -> u128 {
            (1 << (ranks * ROWS)) - 1
        }
        const MASKS: [u128; 8] = [0, first(1), first(2), first(3), first(4), !0, !0, !0];
        debug_assert!(rank < MASKS.len());
        Self(self.0 & MASKS[rank % 8])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn height(self) -> u32 {
        self.0.count_ones()
    }

    /// The first rank with one bubble on top of another, or else [`NO_GROUP`].
    fn first_pair(self) -> Rank {
        let below_the_top = Self::from_ranks([Heights::MAX >> 1; 5]);
        (self & Self(self.0 >> 1) & below_the_top).first_rank()
    }

    /// Whether taking bubbles from this column could leave `other`.
    pub fn may_become(self, other: Self) -> bool {
        let mut own = self.ranks();
        other.ranks().all(|wanted| own.any(|rank| rank == wanted))
    }

    /// From the floor up.
    pub fn ranks(self) -> impl Iterator<Item = Rank> {
        (0..ROWS)
            .map_while(move |height| (0..NO_GROUP).find(|&rank| self.of(rank) >> height & 1 == 1))
    }

    /// What is left once `broken` has gone and the rest has fallen.
    pub fn without(mut self, mut broken: Heights) -> Self {
        let in_each_rank = |cells: Heights| Self::from_ranks([cells; 5]).0;
        while let Some(height) = broken.checked_ilog2() {
            let below = in_each_rank((1 << height) - 1);
            let above = in_each_rank(!1 << height);
            self.0 = self.0 & below | (self.0 & above) >> 1;
            broken ^= 1 << height;
        }
        self
    }
}

impl BitAnd for Bubbles {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bubbles {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Stands for a [`Column`]. Taller columns sort first, so a move always leads to a later id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColumnId(u32);

impl ColumnId {
    pub const BITS: u32 = 20;
    /// It sorts after the id of any column.
    pub const NEVER: Self = Self(u32::MAX);
    const INDEX_BITS: u32 = 15;

    /// The number of empty cells lies above the index, and so decides the order.
    fn new(height: u32, index: usize) -> Self {
        debug_assert!(index < 1 << Self::INDEX_BITS);
        Self((ROWS - height) << Self::INDEX_BITS | index as u32)
    }

    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub const fn into_bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub fn height(self) -> u32 {
        ROWS - (self.0 >> Self::INDEX_BITS)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.height() == 0
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize % (1 << Self::INDEX_BITS)
    }
}

#[derive(Clone, Copy)]
pub struct Column {
    pub id: ColumnId,
    pub bubbles: Bubbles,
    pub counts: Counts,
    /// The first rank with one bubble on top of another.
    pub first_pair: Rank,
}

/// The second word of a stored [`Column`]. The first has the bubbles of the first four ranks.
#[bitfield(u64)]
struct SecondWord {
    #[bits(40)]
    counts: Counts,
    last_rank: u16,
    #[bits(8)]
    first_pair: usize,
}

/// A column, and some bubbles to take from it.
#[bitfield(u64)]
#[derive(PartialEq, Eq, Pod, Zeroable)]
struct Removal {
    #[bits(32)]
    column: ColumnId,
    #[bits(32)]
    broken: u32,
}

impl Question for Removal {
    /// The id of what is left.
    type Answer = u64;
}

/// Every column met so far. Threads share it, and it outlives collections.
///
/// A column is written once, under the lock. Its id reaches another thread only through that lock,
/// a cache or a node, and each of those brings the column's words with it.
pub struct Columns<'m> {
    by_index: &'m [[AtomicU64; 2]],
    remainders: Cache<'m, Removal>,
    ids: CachePadded<Mutex<FxHashMap<Bubbles, ColumnId>>>,
}

impl<'m> Columns<'m> {
    /// The most memory that is of any use.
    pub const MOST_WORDS: usize = (2 << ColumnId::INDEX_BITS) + Self::MOST_REMAINDER_WORDS;
    const MOST_REMAINDER_WORDS: usize = 1 << 14;

    pub fn new(words: &'m [AtomicU64]) -> Self {
        assert!(words.len() <= Self::MOST_WORDS);
        let (remainders, columns) = words.split_at(Self::MOST_REMAINDER_WORDS.min(words.len() / 4));
        clear(remainders);
        let by_index = columns.as_chunks().0;
        Self { by_index, remainders: Cache::new(remainders), ids: CachePadded::default() }
    }

    #[inline(always)]
    pub fn get(&self, id: ColumnId) -> Column {
        let [first, second] = &self.by_index[id.index()];
        let second = SecondWord::from_bits(second.load(Relaxed));
        Column {
            id,
            bubbles: Bubbles::from_halves(first.load(Relaxed), second.last_rank()),
            counts: second.counts(),
            first_pair: second.first_pair(),
        }
    }

    pub fn id(&self, bubbles: Bubbles) -> Result<ColumnId, Limit> {
        let mut ids = lock(&self.ids);
        if let Some(&id) = ids.get(&bubbles) {
            return Ok(id);
        }
        let [first, second] = self.by_index.get(ids.len()).ok_or(Limit::Columns)?;
        ids.try_reserve(1).map_err(|_| Limit::Columns)?;
        let counts: [u8; 5] = std::array::from_fn(|rank| bubbles.of(rank).count_ones() as u8);
        let (first_four, last_rank) = bubbles.halves();
        let rest = SecondWord::new()
            .with_counts(Counts::new(counts))
            .with_last_rank(last_rank)
            .with_first_pair(bubbles.first_pair());
        first.store(first_four, Relaxed);
        second.store(rest.into_bits(), Relaxed);
        let id = ColumnId::new(bubbles.height(), ids.len());
        ids.insert(bubbles, id);
        Ok(id)
    }

    /// The column that is left when `broken`, which is not empty, goes from `id`.
    #[inline(always)]
    pub fn without(&self, id: ColumnId, broken: Heights) -> Result<ColumnId, Limit> {
        debug_assert_ne!(broken, 0);
        let removal = Removal::new().with_column(id).with_broken(broken.into());
        let bucket = self.remainders.bucket(removal);
        if let Some(known) = bucket.get() {
            return Ok(ColumnId(known as u32));
        }
        let left = self.id(self.get(id).bubbles.without(broken))?;
        debug_assert_eq!(left.height() + broken.count_ones(), id.height(), "only bubbles break");
        bucket.put(left.0.into());
        Ok(left)
    }
}
