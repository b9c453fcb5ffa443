//! The contents of one column, and the store that gives each distinct column a small number.

use std::{
    collections::HashMap,
    hint::select_unpredictable,
    ops::{BitAnd, BitOr},
    sync::{
        Mutex,
        atomic::{
            AtomicU64,
            Ordering::{Acquire, Relaxed, Release},
        },
    },
};

use super::{cache, counts::Counts, halt::Halt};
use crate::{
    bubble::position::Rank,
    sync::{Padded, lock},
};

/// Comes after every rank, as the answer to "which is the first rank with a group?".
pub const NO_GROUP: Rank = 5;

/// Cells of one column, as a bit for each height from the floor up.
pub type Heights = u16;

/// [`Heights`] for each rank, with the first rank lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bubbles(u128);

impl Bubbles {
    pub fn from_ranks(ranks: [Heights; 5]) -> Self {
        Self(ranks.iter().rev().fold(0, |all, &cells| all << 16 | u128::from(cells)))
    }

    #[inline(always)]
    pub fn from_halves(first_four: u64, last: Heights) -> Self {
        Self(u128::from(last) << 64 | u128::from(first_four))
    }

    #[inline(always)]
    pub fn halves(self) -> (u64, Heights) {
        (self.0 as u64, (self.0 >> 64) as Heights)
    }

    #[inline(always)]
    pub fn of(self, rank: Rank) -> Heights {
        let (first_four, last) = self.halves();
        if rank < 4 { (first_four >> (16 * rank)) as Heights } else { last }
    }

    /// The first rank that has a bubble here, or else [`NO_GROUP`].
    #[inline(always)]
    pub fn first_rank(self) -> Rank {
        let (first_four, last) = self.halves();
        let later = NO_GROUP - Rank::from(last != 0);
        select_unpredictable(first_four != 0, first_four.trailing_zeros() as Rank / 16, later)
    }

    #[inline(always)]
    pub fn before(self, rank: Rank) -> Self {
        const MASKS: [u128; 8] = [0, !0 >> 112, !0 >> 96, !0 >> 80, !0 >> 64, !0, !0, !0];
        Self(self.0 & MASKS[rank % 8])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// What is left once `broken` has gone and the rest has fallen.
    fn without(mut self, mut broken: Heights) -> Self {
        let in_each_rank = |cells: Heights| Self::from_ranks([cells; 5]).0;
        while let Some(height) = broken.checked_ilog2() {
            let (below, above) = (in_each_rank((1 << height) - 1), in_each_rank(!1 << height));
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
pub struct ColumnId(pub u32);

impl ColumnId {
    pub const BITS: u32 = 20;
    const INDEX_BITS: u32 = 15;

    #[inline(always)]
    pub fn height(self) -> u32 {
        16 - (self.0 >> Self::INDEX_BITS)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.height() == 0
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize % (1 << Self::INDEX_BITS)
    }
}

#[derive(Clone, Copy)]
pub struct Column {
    pub bubbles: Bubbles,
    pub counts: Counts,
    /// The first rank with one bubble on top of another.
    pub first_pair: Rank,
}

/// Every column met so far. Threads share it, and it outlives collections.
pub struct Columns<'m> {
    by_index: &'m [[AtomicU64; 2]],
    /// Recent answers of [`Self::without`]: the question, above the answer.
    remainders: &'m [AtomicU64],
    ids: Padded<Mutex<HashMap<Bubbles, ColumnId>>>,
}

impl<'m> Columns<'m> {
    /// The most memory that is of any use.
    pub const MOST_WORDS: usize = (2 << ColumnId::INDEX_BITS) + Self::MOST_REMAINDERS;
    const MOST_REMAINDERS: usize = 1 << 13;

    pub fn new(words: &'m [AtomicU64]) -> Self {
        let words = &words[..words.len().min(Self::MOST_WORDS)];
        let (remainders, columns) = words.split_at(Self::MOST_REMAINDERS.min(words.len() / 4));
        cache::clear(remainders);
        Self { by_index: columns.as_chunks().0, remainders, ids: Padded::default() }
    }

    #[inline(always)]
    pub fn get(&self, id: ColumnId) -> Column {
        let [first, second] = &self.by_index[id.index()];
        let second = second.load(Relaxed);
        Column {
            bubbles: Bubbles::from_halves(first.load(Relaxed), (second >> Counts::BITS) as Heights),
            counts: Counts::from_word(second),
            first_pair: (second >> 56) as Rank,
        }
    }

    pub fn id(&self, bubbles: Bubbles) -> Result<ColumnId, Halt> {
        let mut ids = lock(&self.ids);
        if let Some(&id) = ids.get(&bubbles) {
            return Ok(id);
        }
        let [first, second] = self.by_index.get(ids.len()).ok_or(Halt::TooLarge)?;
        let ranks: [Heights; 5] = std::array::from_fn(|rank| bubbles.of(rank));
        let counts = ranks.map(|cells| cells.count_ones() as u8);
        let first_pair = Bubbles::from_ranks(ranks.map(|cells| cells & cells >> 1)).first_rank();
        let (first_four, last) = bubbles.halves();
        first.store(first_four, Relaxed);
        let rest = (first_pair as u64) << 56 | u64::from(last) << Counts::BITS;
        second.store(rest | Counts::new(counts).word(), Relaxed);
        let height = u32::from(counts.iter().sum::<u8>());
        let id = ColumnId((16 - height) << ColumnId::INDEX_BITS | ids.len() as u32);
        ids.insert(bubbles, id);
        Ok(id)
    }

    /// The column that is left when `broken`, which is not empty, goes from `id`.
    #[inline(always)]
    pub fn without(&self, id: ColumnId, broken: Heights) -> Result<ColumnId, Halt> {
        let question = u64::from(id.0) << 16 | u64::from(broken);
        let slot = cache::slot_for(self.remainders, cache::digest([question]));
        match slot.load(Acquire) {
            known if known >> ColumnId::BITS == question => {
                Ok(ColumnId(known as u32 % (1 << ColumnId::BITS)))
            }
            _ => {
                let answer = self.id(self.get(id).bubbles.without(broken))?;
                slot.store(question << ColumnId::BITS | u64::from(answer.0), Release);
                Ok(answer)
            }
        }
    }
}
