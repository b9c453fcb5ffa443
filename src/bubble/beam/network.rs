//! A small neural network that rates a position's [`Features`]. `train.rs` makes its weights.

use bytemuck::{Pod, Zeroable};

use super::features::{FEATURES, Features};

const HIDDEN: usize = 32;
pub type Hidden = [f32; HIDDEN];

/// One hidden layer of leaky rectifiers, and one output. Its file is these numbers in
/// little-endian order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Network {
    pub inputs: [Hidden; FEATURES],
    pub outputs: Hidden,
}

impl Network {
    /// The share of a negative sum that a hidden unit passes on.
    pub const LEAK: f32 = 0.125;
    /// What an output of 1 is worth.
    const POINTS: f32 = 1000.0;

    pub fn trained(for_free_play: bool) -> Self {
        let file: &[u8; size_of::<Self>()] = match for_free_play {
            true => include_bytes!("free-order.bin"),
            false => include_bytes!("fixed-order.bin"),
        };
        let mut network = Self::zeroed();
        for (weight, &bytes) in network.weights_mut().iter_mut().zip(file.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        network
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline(always)]
    pub fn hidden(&self, features: &Features) -> Hidden {
        let mut sums = [0.0; HIDDEN];
        for (feature, weights) in features.iter().zip(&self.inputs) {
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum += feature * weight;
            }
        }
        for sum in &mut sums {
            let leaked = *sum * Self::LEAK;
            *sum = if *sum > leaked { *sum } else { leaked };
        }
        sums
    }

    /// The output, in points.
    #[inline(always)]
    pub fn output(&self, hidden: &Hidden) -> f32 {
        // Eight separate sums can be one vector.
        let mut sums = [0.0; 8];
        for unit in 0..HIDDEN {
            sums[unit % 8] += hidden[unit] * self.outputs[unit];
        }
        Self::POINTS * sums.iter().sum::<f32>()
    }
}
