//! A picture's pixels.

use super::framing::Area;

pub type Pixel = [u8; 3];

/// It has at least one pixel.
pub struct Bitmap {
    width: usize,
    /// Red, green and blue for each pixel, row by row.
    samples: Vec<u8>,
}

impl Bitmap {
    /// From one to four `channels`: grey or RGB, with alpha or without. What shows through is white.
    pub fn of_samples(width: usize, channels: usize, samples: Vec<u8>) -> Self {
        let samples = match channels {
            1 => converted(&samples, |[grey]| [grey; 3]),
            2 => converted(&samples, |[grey, alpha]| over_white([grey; 3], alpha)),
            3 => samples,
            _ => without_alpha(samples),
        };
        Self { width, samples }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.pixels().len() / self.width
    }

    pub fn pixels(&self) -> &[Pixel] {
        self.samples.as_chunks().0
    }

    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels()[y * self.width..][..self.width]
    }

    /// The picture as it is shown, if it is stored in this Exif `orientation`.
    pub fn turned(self, orientation: u32) -> Self {
        if !(2..=8).contains(&orientation) {
            return self;
        }
        let is_transposed = orientation >= 5;
        let is_right_first = matches!(orientation, 2 | 3 | 7 | 8);
        let is_bottom_first = matches!(orientation, 3 | 4 | 6 | 7);
        let stored_height = self.height();
        let width = if is_transposed { stored_height } else { self.width };
        let shown = |index: usize| {
            let mut at = [index % width, index / width];
            at.rotate_left(is_transposed.into());
            let x = if is_right_first { self.width - 1 - at[0] } else { at[0] };
            let y = if is_bottom_first { stored_height - 1 - at[1] } else { at[1] };
            self.row(y)[x]
        };
        Self { width, samples: (0..self.pixels().len()).flat_map(shown).collect() }
    }

    /// The pixels of `area`, with each square of `factor` a side made one. The area must hold one.
    pub fn shrunk(&self, area: Area, factor: usize) -> Self {
        let width = area.width / factor;
        let mut samples = Vec::with_capacity(3 * width * area.height / factor);
        let mut column_sums = vec![0u16; 3 * width * factor];
        let share = 1.0 / (factor * factor) as f32;
        for top in (area.top..).step_by(factor).take(area.height / factor) {
            column_sums.fill(0);
            for y in top..top + factor {
                let row = self.row(y)[area.left..].as_flattened();
                column_sums
                    .iter_mut()
                    .zip(row)
                    .for_each(|(sum, &sample)| *sum += u16::from(sample));
            }
            for square in column_sums.as_chunks::<3>().0.chunks_exact(factor) {
                let total = |channel: usize| square.iter().map(|sums| sums[channel]).sum::<u16>();
                samples.extend([0, 1, 2].map(|channel| (f32::from(total(channel)) * share) as u8));
            }
        }
        Self { width, samples }
    }
}

fn converted<const N: usize>(samples: &[u8], convert: impl Fn([u8; N]) -> Pixel) -> Vec<u8> {
    let pixels: Vec<Pixel> = samples.as_chunks().0.iter().map(|&pixel| convert(pixel)).collect();
    pixels.into_flattened()
}

/// In place, as the picture may be large.
fn without_alpha(mut samples: Vec<u8>) -> Vec<u8> {
    let pixels = samples.len() / 4;
    for index in 0..pixels {
        let [red, green, blue, alpha] = samples.as_chunks().0[index];
        samples.as_chunks_mut().0[index] = over_white([red, green, blue], alpha);
    }
    samples.truncate(3 * pixels);
    samples
}

fn over_white(pixel: Pixel, alpha: u8) -> Pixel {
    if alpha == u8::MAX {
        return pixel;
    }
    pixel.map(|sample| u8::MAX - (u16::from(u8::MAX - sample) * u16::from(alpha) / 255) as u8)
}
