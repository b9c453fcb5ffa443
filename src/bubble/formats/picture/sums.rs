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
        let places: Vec<Place> = xs.iter().map(|&x| Place::new(x, self.width)).collect();
        let along = |&y: &f32| self.along(&places, y);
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

    /// The sums up to each of `xs`, on a line that may run through pixels.
    fn along(&self, xs: &[Place], y: f32) -> Vec<[f64; 3]> {
        let Place { pixel: row, part: down } = Place::new(y, self.height);
        let (upper, lower) = self.corners[row * (self.width + 1)..].split_at(self.width + 1);
        let up_to = |&Place { pixel, part }: &Place| {
            let [upper_left, upper_right] = [upper[pixel], upper[pixel + 1]];
            let [lower_left, lower_right] = [lower[pixel], lower[pixel + 1]];
            let mut sums = [0.0; 3];
            for (at, sum) in sums.iter_mut().enumerate() {
                let upper = between(upper_left[at].into(), upper_right[at].into(), part);
                let lower = between(lower_left[at].into(), lower_right[at].into(), part);
                *sum = between(upper, lower, down);
            }
            sums
        };
        xs.iter().map(up_to).collect()
    }
}

fn between(first: f64, second: f64, share: f64) -> f64 {
    first + (second - first) * share
}

/// A coordinate, as a pixel and a part of that.
struct Place {
    pixel: usize,
    part: f64,
}

impl Place {
    fn new(at: f32, length: usize) -> Self {
        let pixel = (at as usize).min(length - 1);
        Self { pixel, part: f64::from(at) - pixel as f64 }
    }
}
