//! The bubbles of one colour, and how one of them is expected to look.

use std::array;

use super::{
    cells::{Cells, Spot},
    look::{BLOCKS, INSIDE, Look, MIDDLE},
    mask::Mask,
    rgb::Rgb,
};

/// Any block may be this far from what is usual there.
const NOISE: f32 = 16.0;
/// A bubble may be drawn this share of a block aside.
const SHIFT: f32 = 0.25;
/// A block that varies by more than this shows the background, or a neighbour.
const STEADY: f32 = 30.0;

/// Bubbles that are [redrawn](Look::redrawing) by less have one shape.
const SAME_SHAPE: f32 = 0.4;
/// Several blocks together keep this near to their usual colour.
const EXACT: f32 = 20.0;
/// More bubbles than this tell no more of their look.
const MOST_SAMPLES: usize = 24;

/// A figure for each block.
pub type PerBlock = [f32; BLOCKS * BLOCKS];

pub struct Paint {
    pub spots: Vec<Spot>,
    /// The median of their looks, which one that is covered does not change.
    pub look: Look,
    /// Where they are most vivid. That may be a rim round a white star, or the stripes between white ones.
    pub colour: Rgb,
    /// How far most of them keep to that.
    pub scatter: PerBlock,
    /// How much a shift of the bubble would change each block.
    slope: PerBlock,
    /// The blocks that the bubble covers, wherever it is.
    pub body: Mask,
}

impl Paint {
    pub fn new(cells: &Cells, spots: Vec<Spot>) -> Self {
        let sample = spots.iter().step_by(spots.len().div_ceil(MOST_SAMPLES));
        let of_block = |block: usize| sample.clone().map(move |&spot| cells.at(spot).look[block]);
        let median = |block| {
            Rgb(array::from_fn(|channel| quantile(of_block(block).map(|it| it.0[channel]), 0.5)))
        };
        let look = Look::of(median);
        let scatter: PerBlock = array::from_fn(|block| {
            quantile(of_block(block).map(|it| it.distance(look[block])), 0.7)
        });
        let slope = array::from_fn(|block| look.slope(block));
        let height = look.silhouette().height;
        let is_body = |block: usize| {
            let stands_out = look[block].distance(look.ground()) > 0.5 * height;
            let is_steady = scatter[block] < STEADY + SHIFT * slope[block];
            is_steady && (look.is_plain() || stands_out)
        };
        let body = Mask::of(is_body);
        let body = body | Mask::square(MIDDLE);
        let colour = look.vivid_colour(body & Mask::square(INSIDE));
        Self { spots, colour, look, scatter, slope, body }
    }

    /// How far a block may be from its usual colour, on a board whose bubbles have this `scatter` there.
    pub fn slack(&self, block: usize, scatter: f32) -> f32 {
        NOISE + 2.0 * scatter.max(self.scatter[block]) + SHIFT * self.slope[block]
    }

    /// Whether these blocks of `look`, taken together, have its very colour. One at a time, they may be far off.
    pub fn is_exactly(&self, look: &Look, mask: Mask) -> bool {
        look.mean_of(mask).distance(self.look.mean_of(mask)) < EXACT
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.look.redrawing(&other.look) < SAME_SHAPE
    }
}

/// The value that this `share` of some values is below.
pub fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let rank = (share * values.len() as f32) as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f32::total_cmp).1 }
}
