//! What one cell looks like, as a thumbnail.

use std::{
    array,
    ops::{Index, Range},
};

use super::{mask::Mask, rgb::Rgb};

/// A thumbnail has this many blocks each way.
pub const BLOCKS: usize = 8;
/// The blocks that any bubble covers.
pub const MIDDLE: Range<usize> = 2..6;
/// Those that the line round a tile leaves alone.
pub const INSIDE: Range<usize> = 1..7;
/// A plain tile's inside varies by no more than this.
const PLAIN: f32 = 20.0;

/// Rows of blocks.
#[derive(Clone)]
pub struct Look(pub [[Rgb; BLOCKS]; BLOCKS]);

/// What tells a bubble from those of other colours. It leaves out the rim, where the background shows.
#[derive(Clone, Copy)]
pub struct Face {
    pub colour: Rgb,
    /// How each of nine overlapping parts departs from that.
    pattern: [Rgb; 9],
}

impl Index<usize> for Look {
    type Output = Rgb;

    fn index(&self, block: usize) -> &Rgb {
        &self.0.as_flattened()[block]
    }
}

impl Look {
    pub const CORNERS: [usize; 4] = [0, BLOCKS - 1, BLOCKS * (BLOCKS - 1), BLOCKS * BLOCKS - 1];

    pub fn of(block: impl Fn(usize) -> Rgb) -> Self {
        Self(array::from_fn(|y| array::from_fn(|x| block(y * BLOCKS + x))))
    }

    pub fn mean<'a>(looks: impl Iterator<Item = &'a Self>) -> Self {
        let mut sum = [[Rgb::default(); BLOCKS]; BLOCKS];
        let mut count = 0.0;
        for look in looks {
            for (sum, &block) in sum.as_flattened_mut().iter_mut().zip(look.0.as_flattened()) {
                *sum = *sum + block;
            }
            count += 1.0;
        }
        Self(sum.map(|row| row.map(|block| block * (1.0 / count))))
    }

    pub fn mean_of(&self, mask: Mask) -> Rgb {
        Rgb::mean(mask.blocks().map(|block| self[block]))
    }

    /// The blocks of a square about the centre.
    pub fn square(&self, side: Range<usize>) -> impl Iterator<Item = Rgb> {
        self.0[side.clone()].iter().flat_map(move |row| row[side.clone()].iter().copied())
    }

    pub fn face(&self) -> Face {
        let part = |index: usize| {
            let rows = &self.0[MIDDLE.start + index / 3..][..2];
            let x = MIDDLE.start + index % 3;
            (rows[0][x] + rows[0][x + 1] + rows[1][x] + rows[1][x + 1]) * 0.25
        };
        let parts: [Rgb; 9] = array::from_fn(part);
        let colour = Rgb::mean(parts);
        Face { colour, pattern: parts.map(|part| part - colour) }
    }

    /// The blocks that are all bubble: those that stand out from the ground nearly as its middle does.
    pub fn covered(&self) -> Mask {
        let least_height = 0.8 * self.silhouette().height;
        let middle = Mask::square(MIDDLE);
        let is_covered =
            |block| middle.has(block) || self[block].distance(self.ground()) >= least_height;
        Mask::of(is_covered) & Mask::square(INSIDE)
    }

    /// The mean of some blocks, in which the vivid ones count most.
    pub fn vivid_colour(&self, mask: Mask) -> Rgb {
        /// Noise has this much chroma.
        const GREY: f32 = 16.0;
        /// The middle counts as much as a block with this much more, so a grey bubble keeps its colour.
        const MIDDLE_CHROMA: f32 = 30.0;
        let mut total = MIDDLE_CHROMA.powi(2);
        let mut sum = Rgb::mean(self.square(MIDDLE)) * total;
        for block in mask.blocks() {
            let weight = (self[block].chroma() - GREY).max(0.0).powi(2);
            total += weight;
            sum = sum + self[block] * weight;
        }
        sum * (1.0 / total)
    }

    /// How far a block is from the most different one beside it.
    pub fn slope(&self, block: usize) -> f32 {
        let y = block / BLOCKS;
        let x = block % BLOCKS;
        let beside = [(y.wrapping_sub(1), x), (y + 1, x), (y, x.wrapping_sub(1)), (y, x + 1)];
        let beside = beside.into_iter().filter_map(|(y, x)| self.0.get(y)?.get(x));
        beside.map(|other| other.distance(self[block])).fold(0.0, f32::max)
    }

    /// Whether it is a tile of one flat colour.
    pub fn is_plain(&self) -> bool {
        self.unevenness(INSIDE) <= PLAIN
    }

    /// Whether it has something bold in its middle, which looks much the same after a quarter turn.
    pub fn is_centred(&self) -> bool {
        let turned = INSIDE.flat_map(|y| INSIDE.map(move |x| self.0[BLOCKS - 1 - x][y]));
        let change = Rgb::spread(self.square(INSIDE).zip(turned).map(|(own, turned)| own - turned));
        let unevenness = self.unevenness(INSIDE);
        unevenness > 2.0 * PLAIN && change < 0.7 * unevenness
    }

    pub fn unevenness(&self, side: Range<usize>) -> f32 {
        let mean = Rgb::mean(self.square(side.clone()));
        Rgb::spread(self.square(side).map(|block| block - mean))
    }

    /// How far a square of it is from that of `other`, block by block.
    pub fn mismatch(&self, other: &Self, side: Range<usize>) -> f32 {
        let pairs = self.square(side.clone()).zip(other.square(side));
        Rgb::spread(pairs.map(|(own, other)| own - other))
    }

    /// How much of the detail inside the two is not shared, whatever their colours: from 0 if one is a
    /// lighter or darker copy of the other, to about 1 if they show other shapes.
    pub fn redrawing(&self, other: &Self) -> f32 {
        let [own, others] = [self, other].map(|look| {
            let mean = Rgb::mean(look.square(INSIDE));
            // Faint detail is noise, and is not scaled up.
            let scale = 1.0 / look.unevenness(INSIDE).max(2.0 * PLAIN);
            look.square(INSIDE).map(move |block| (block - mean) * scale)
        });
        Rgb::spread(own.zip(others).map(|(own, other)| own - other)).powi(2) / 2.0
    }

    /// The colour that shows at its corners.
    pub fn ground(&self) -> Rgb {
        Rgb::mean(Self::CORNERS.map(|block| self[block]))
    }

    /// Its shape, whatever its colour.
    pub fn silhouette(&self) -> Silhouette {
        let ground = self.ground();
        let height = self.square(MIDDLE).map(|block| block.distance(ground)).sum::<f32>() / 16.0;
        let blocks = self.0.as_flattened();
        // Stripes and highlights are cut off, to leave the outline.
        let mut relief: [f32; BLOCKS * BLOCKS] =
            array::from_fn(|at| blocks[at].distance(ground).min(0.8 * height));
        let mean = relief.iter().sum::<f32>() / relief.len() as f32;
        relief = relief.map(|block| block - mean);
        let length = relief.iter().map(|block| block * block).sum::<f32>().sqrt().max(1.0);
        Silhouette { relief: relief.map(|block| block / length), height }
    }
}

impl Face {
    /// A shift by part of a pixel changes a striped ball's pattern far more than its colour.
    pub fn distance(&self, other: &Self) -> f32 {
        let differences = self.pattern.iter().zip(other.pattern).map(|(&own, other)| own - other);
        self.colour.distance(other.colour).max(0.5 * Rgb::spread(differences))
    }

    /// Whether the distance is below `limit`. This is quick if the colours differ.
    pub fn is_within(&self, limit: f32, other: &Self) -> bool {
        self.colour.distance(other.colour) < limit && self.distance(other) < limit
    }
}

/// How a cell stands out from the colour at its corners.
pub struct Silhouette {
    /// For each block, with a mean of 0 and a length of at most 1.
    relief: [f32; BLOCKS * BLOCKS],
    /// How far its middle is from that colour.
    pub height: f32,
}

impl Silhouette {
    /// Their correlation: 1 for the same shape.
    pub fn likeness(&self, other: &Self) -> f32 {
        self.relief.iter().zip(other.relief).map(|(own, other)| own * other).sum()
    }
}
