//! Takes a bubble's colour from where it is most vivid. That may be a rim round a white star, or the
//! stripes between white ones.

use super::look::{Face, INSIDE, Look, MIDDLE};

/// A block is all bubble if it stands out from the ground by this share of what the middle does.
const COVERED: f32 = 0.8;
/// Noise has this much chroma.
const GREY: f32 = 16.0;
/// The middle of a bubble counts as much as a block with this much more, so a grey one keeps that colour.
const MIDDLE_CHROMA: f32 = 30.0;

/// The row and column of each block that all of a board's bubbles cover.
pub struct Lens(Vec<(usize, usize)>);

impl Lens {
    pub fn of<'a>(looks: impl Iterator<Item = &'a Look>) -> Self {
        let mean = Look::mean(looks);
        let least_height = COVERED * mean.silhouette().height;
        let is_covered = |&(y, x): &(usize, usize)| {
            MIDDLE.contains(&y) && MIDDLE.contains(&x)
                || mean.0[y][x].distance(mean.ground()) >= least_height
        };
        Self(INSIDE.flat_map(|y| INSIDE.map(move |x| (y, x))).filter(is_covered).collect())
    }

    pub fn face(&self, look: &Look) -> Face {
        let mut face = look.face();
        let mut total = MIDDLE_CHROMA.powi(2);
        let mut sum = face.colour * total;
        for &(y, x) in &self.0 {
            let weight = (look.0[y][x].chroma() - GREY).max(0.0).powi(2);
            total += weight;
            sum = sum + look.0[y][x] * weight;
        }
        face.colour = sum * (1.0 / total);
        face
    }
}
