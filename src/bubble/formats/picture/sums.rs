//! A summed-area table, for the mean colour of any rectangle.

use super::{bitmap::Bitmap, rgb::Rgb};

pub struct Sums {
    width: usize,
    height: usize,
    /// At each corner of a pixel, the sum of all that are above and to the left.
    corners: Vec<[u32; 3]>,
}

impl Sums {
    /// The bitmap must have fewer than 2²⁴ pixels.
    pub fn new(bitmap: &Bitmap) -> Self {
        let width = bitmap.width();
        let height = bitmap.height();
        let mut corners = vec![[0; 3]; (width + 1) * (height + 1)];
        for y in 0..height {
            let (above, below) = corners[y * (width + 1)..].split_at_mut(width + 1);
            let mut in_row = [0; 3];
            for ((pixel, above), corner) in
                bitmap.row(y).iter().zip(&above[1..]).zip(&mut below[1..])
            {
                for channel in 0..3 {
                    in_row[channel] += u32::from(pixel[channel]);
                    corner[channel] = above[channel] + in_row[channel];
                }
            }
        }
        Self { width, height, corners }
    }

    /// The mean of each rectangle between these rising lines, row by row. The lines may cross pixels,
    /// but must be inside the picture.
    pub fn means(&self, xs: &[f32], ys: &[f32]) -> Vec<Rgb> {
        let along = |&y: &f32| xs.iter().map(|&x| self.up_to(x, y)).collect::<Vec<_>>();
        let mut means = Vec::with_capacity(xs.len() * ys.len());
        let mut above = ys.first().map(along).unwrap_or_default();
        for rows in ys.windows(2) {
            let below = along(&rows[1]);
            for x in 1..xs.len() {
                let share = 1.0 / ((xs[x] - xs[x - 1]) * (rows[1] - rows[0]));
                let sum =
                    |at: usize| below[x][at] - below[x - 1][at] - above[x][at] + above[x - 1][at];
                means.push(Rgb([sum(0) as f32, sum(1) as f32, sum(2) as f32]) * share);
            }
            above = below;
        }
        means
    }

    fn up_to(&self, x: f32, y: f32) -> [f64; 3] {
        let column = (x as usize).min(self.width - 1);
        let row = (y as usize).min(self.height - 1);
        let across = f64::from(x) - column as f64;
        let down = f64::from(y) - row as f64;
        let upper = &self.corners[row * (self.width + 1) + column..][..2];
        let lower = &self.corners[(row + 1) * (self.width + 1) + column..][..2];
        let at = |channel: usize| {
            let between = |pair: &[[u32; 3]]| {
                f64::from(pair[0][channel])
                    + f64::from(pair[1][channel] - pair[0][channel]) * across
            };
            between(upper) + (between(lower) - between(upper)) * down
        };
        [at(0), at(1), at(2)]
    }
}
