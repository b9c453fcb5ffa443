//! Rates positions one after another. A move changes the marks of few bubbles, so the channels of
//! the rest are carried over from a baseline, such as its parent. The result is the same as if they were not.

use fearless_simd::prelude::*;

use super::{
    features::Marks,
    guide::Guide,
    network::{Channels, Network},
};
use crate::bubble::solver::tuned::{
    kernel::{Bits, Cells, Kernel},
    position::Position,
};

#[derive(Clone, Copy)]
pub struct Rating<C> {
    /// Higher is better, in units of [`POINT`](super::network::POINT), but only against positions with as many bubbles.
    pub value: i32,
    /// The saved colour's largest group.
    pub largest: C,
}

pub struct Rater<'a, K: Kernel> {
    guide: &'a Guide<'a>,
    network: &'a Network,
    /// The rest is about the latest baseline.
    phase: usize,
    marks: Marks<K::Cells>,
    by_cell: Vec<Channels<K::Simd>>,
    sums: Channels<K::Simd>,
}

impl<'a, K: Kernel> Rater<'a, K> {
    #[inline(always)]
    pub fn new(kernel: K, guide: &'a Guide<'a>, network: &'a Network) -> Self {
        let marks = Marks::none(kernel.cells(&[0; 32]));
        let zeros = Channels::splat(kernel.simd(), 0);
        Self { guide, network, phase: 0, marks, by_cell: vec![zeros; 16 * K::COLUMNS], sums: zeros }
    }

    /// Rates `position`. Later ratings start from a baseline's.
    #[inline(never)]
    pub fn rate(&mut self, position: &Position<K>, is_baseline: bool) -> Rating<K::Cells> {
        position.board.kernel.run(
            #[inline(always)]
            || self.rate_inline(position, is_baseline),
        )
    }

    #[inline(always)]
    fn rate_inline(&mut self, position: &Position<K>, is_baseline: bool) -> Rating<K::Cells> {
        let simd = position.board.kernel.simd();
        let features = self.guide.features(position);
        let weights = &self.network.0[features.phase];
        let marks = &features.marks;
        let changed =
            marks.differences(&self.marks) | marks.bubbles.all_if(features.phase != self.phase);
        let bytes = marks.by_cell();
        let mut sums = self.sums;
        (self.marks.bubbles & changed).each(
            #[inline(always)]
            |cell| sums -= self.by_cell[usize::from(cell)],
        );
        (marks.bubbles & changed).each(
            #[inline(always)]
            |cell| {
                let channels = weights.channels(simd, bytes.of(cell));
                sums += channels;
                if is_baseline {
                    self.by_cell[usize::from(cell)] = channels;
                }
            },
        );
        if is_baseline {
            self.phase = features.phase;
            self.marks = *marks;
            self.sums = sums;
        }
        let value = self.guide.base_value(position) + weights.output(simd, sums, &features.counts);
        Rating { value, largest: features.largest }
    }
}
