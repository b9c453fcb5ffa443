//! Gradient ascent by Adam, on the log of the chance that a softmax gives each contest's winner.
//!
//! It uses only arithmetic that rounds alike everywhere, in a fixed order, so the weights depend on
//! neither the processor nor the threads.

use std::array;

use bytemuck::{Pod, Zeroable};
use oorandom::Rand32;
use rayon::prelude::*;

use crate::bubble::{
    beam::{
        features::{FEATURES, Features, UNIT},
        network::{HIDDEN, Network},
    },
    kernel::Kernel,
};

pub const RIVALS: usize = 11;
/// The features and hope of a position on a best play, and then those of its rivals.
pub type Contest = [(Features, i32); 1 + RIVALS];

const LEAK: f32 = 1.0 / (1 << Network::LEAK_BITS) as f32;
const CONTESTS_IN_PART: usize = 64;

type Hidden = [f32; HIDDEN];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Weights {
    inputs: [Hidden; FEATURES],
    outputs: Hidden,
}

impl Weights {
    fn all(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

pub struct Learner {
    weights: Weights,
    momentum: Weights,
    variance: Weights,
    /// The weights over the latest steps, which play more steadily.
    average: Weights,
    /// The lead in points that makes a position e times as likely to win. A higher one gives the
    /// network more say against the points in hand.
    temperature: f32,
}

impl Learner {
    pub fn new(temperature: f32, random: &mut Rand32) -> Self {
        let (mut weights, zero) = (Weights::zeroed(), Weights::zeroed());
        weights.inputs.as_flattened_mut().fill_with(|| 0.3 * (random.rand_float() - 0.5));
        Self { weights, momentum: zero, variance: zero, average: weights, temperature }
    }

    pub fn network(&self) -> Network {
        let mut network = Network::zeroed();
        for (feature, weights) in self.average.inputs.iter().enumerate() {
            for (pair, weight) in network.inputs[feature / 2].iter_mut().zip(weights) {
                pair[feature % 2] = (weight * Network::INPUT_SCALE as f32).round() as i16;
            }
        }
        network.outputs = self
            .average
            .outputs
            .map(|weight| (weight * Network::OUTPUT_SCALE as f32).round() as i32);
        network
    }

    /// Returns the mean chance that it gave the winners.
    pub fn step<K: Kernel>(&mut self, kernel: K, contests: &[&Contest], rate: f32) -> f32 {
        let of_part = |part: &[&Contest]| {
            kernel.run(
                #[inline(always)]
                || self.gradient(part),
            )
        };
        let mut parts: Vec<_> = contests.par_chunks(CONTESTS_IN_PART).map(of_part).collect();
        let Self { weights, momentum, variance, average, .. } = self;
        let [weights, momentum, variance, average] =
            [weights, momentum, variance, average].map(Weights::all);
        let mut slopes = Weights::zeroed();
        for (part, _) in &mut parts {
            slopes.all().iter_mut().zip(part.all()).for_each(|(slope, more)| *slope += *more);
        }
        for (index, &slope) in slopes.all().iter().enumerate() {
            momentum[index] += 0.1 * (slope - momentum[index]);
            variance[index] += 0.01 * (slope * slope + 1e-10 - variance[index]);
            weights[index] += rate * momentum[index] / variance[index].sqrt();
            average[index] += 0.01 * (weights[index] - average[index]);
        }
        parts.iter().map(|part| part.1).sum::<f32>() / contests.len() as f32
    }

    #[inline(always)]
    fn gradient(&self, contests: &[&Contest]) -> (Weights, f32) {
        let (weights, mut gradient, mut chances) = (&self.weights, Weights::zeroed(), 0.0);
        for contest in contests {
            let (mut hidden, mut values) = ([[0.0; HIDDEN]; 1 + RIVALS], [0.0; 1 + RIVALS]);
            for (place, (features, hope)) in contest.iter().enumerate() {
                hidden[place] = self.hidden(features);
                let products: Hidden =
                    array::from_fn(|unit| hidden[place][unit] * weights.outputs[unit]);
                values[place] =
                    *hope as f32 + Network::POINTS as f32 * products.iter().sum::<f32>();
            }
            let highest = values.into_iter().fold(f32::MIN, f32::max);
            let odds = values.map(|value| decay((highest - value) / self.temperature));
            let (total, mut slopes) = (odds.iter().sum::<f32>(), hidden);
            chances += odds[0] / total;
            for (place, (slopes, hidden)) in slopes.iter_mut().zip(&hidden).enumerate() {
                let error = f32::from(place == 0) - odds[place] / total;
                for unit in 0..HIDDEN {
                    gradient.outputs[unit] += error * hidden[unit];
                    slopes[unit] =
                        error * weights.outputs[unit] * if hidden[unit] > 0.0 { 1.0 } else { LEAK };
                }
            }
            for (feature, row) in gradient.inputs.iter_mut().enumerate() {
                let mut sums = *row;
                for ((features, _), slopes) in contest.iter().zip(&slopes) {
                    let input = f32::from(features[feature]);
                    for unit in 0..HIDDEN {
                        sums[unit] += input * slopes[unit];
                    }
                }
                *row = sums;
            }
        }
        (gradient, chances)
    }

    #[inline(always)]
    fn hidden(&self, features: &Features) -> Hidden {
        let mut sums = [0.0; HIDDEN];
        for (&feature, weights) in features.iter().zip(&self.weights.inputs) {
            for unit in 0..HIDDEN {
                sums[unit] += f32::from(feature) * weights[unit];
            }
        }
        for sum in &mut sums {
            *sum *= if *sum > 0.0 { 1.0 } else { LEAK } / UNIT as f32;
        }
        sums
    }
}

/// About e to the minus `x`. The floor keeps clear of subnormal numbers, which are very slow.
#[inline(always)]
fn decay(x: f32) -> f32 {
    (0..8).fold(1.0 - x.min(20.0) / 256.0, |power, _| power * power)
}
