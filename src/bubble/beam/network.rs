//! A small neural network, in integers, that rates a position's [`Features`]. `train/` makes its weights.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use super::features::{FEATURES, Features, UNIT};
use crate::bubble::position::Scorer;

pub const HIDDEN: usize = 32;
/// Units of a value in a point.
pub const POINT: i32 = 16;

/// The aim that a network is trained for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    FixedOrder,
    /// Large groups, and then an empty board.
    FreeOrder,
    /// Only an empty board.
    Clearing,
}

impl Style {
    pub fn of(scorer: &Scorer) -> Self {
        match (scorer.is_free, scorer.formula.is_linear) {
            (false, _) => Self::FixedOrder,
            (true, false) => Self::FreeOrder,
            (true, true) => Self::Clearing,
        }
    }
}

/// One hidden layer of leaky rectifiers, and one output. Its file is these bytes, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Network {
    pub version: u64,
    /// A hash of the features of some positions, as they were when it was trained.
    pub features_fingerprint: u64,
    padding: [u64; 6],
    /// For each pair of features, the pair of weights of each hidden unit.
    pub inputs: [[[i16; 2]; HIDDEN]; FEATURES / 2],
    pub outputs: [i32; HIDDEN],
}

impl Network {
    pub const VERSION: u64 = 1;
    /// What stands for a weight of 1, in each layer.
    pub const INPUT_SCALE: i32 = 1 << 10;
    pub const OUTPUT_SCALE: i32 = 1 << 11;
    /// A hidden unit passes on a negative sum shifted by this.
    pub const LEAK_BITS: u32 = 3;
    /// What an output of 1 is worth.
    pub const POINTS: i32 = 1024;
    const HIDDEN_SCALE: i32 = 1 << 9;

    pub fn trained(style: Style) -> Self {
        let file: &[u8; size_of::<Self>()] = match style {
            Style::FixedOrder => include_bytes!("fixed-order.bin"),
            Style::FreeOrder => include_bytes!("free-order.bin"),
            Style::Clearing => include_bytes!("clearing.bin"),
        };
        let network: Self = bytemuck::pod_read_unaligned(file);
        debug_assert_eq!(network.version, Self::VERSION);
        network
    }

    /// In units of [`POINT`]. Sums wrap, which on a board far from any trained on only misleads the beam.
    #[inline(always)]
    pub fn output<S: Simd>(&self, simd: S, features: &Features) -> i32 {
        let (lanes, zero) = (S::i32s::LEN, S::i32s::splat(simd, 0));
        // Two sets of sums keep each chain of additions short.
        let mut sums = [[zero; HIDDEN / 4]; 2];
        for (fours, weights) in features
            .as_chunks::<2>()
            .0
            .as_chunks::<2>()
            .0
            .iter()
            .zip(self.inputs.as_chunks::<2>().0)
        {
            for half in 0..2 {
                let pair: S::i16s = S::i32s::splat(simd, bytemuck::cast(fours[half])).bitcast();
                for (sum, weights) in
                    sums[half].iter_mut().zip(weights[half].as_flattened().chunks_exact(2 * lanes))
                {
                    *sum += pair.pairwise_dot_product(S::i16s::from_slice(simd, weights));
                }
            }
        }
        let mut total = zero;
        for (index, weights) in self.outputs.chunks_exact(lanes).enumerate() {
            let sum = (sums[0][index] + sums[1][index])
                >> (UNIT * Self::INPUT_SCALE / Self::HIDDEN_SCALE).ilog2();
            total += sum.max(sum >> Self::LEAK_BITS) * S::i32s::from_slice(simd, weights);
        }
        total.reduce_sum() / (Self::HIDDEN_SCALE * Self::OUTPUT_SCALE / (Self::POINTS * POINT))
    }
}
