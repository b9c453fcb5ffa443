//! Tries each likely lattice on a picture, and keeps the reading that explains most of it.

use super::{
    bitmap::Bitmap,
    edges::Edges,
    framing::{Area, Size},
    lattice::{self, Axis, Lattice},
    pitch::{self, LEAST_PITCH},
    reading::Reading,
    sums::Sums,
};

/// A picture is shrunk to at most this many pixels, and then to the second figure if that shows no board.
const MOST_PIXELS: [usize; 2] = [1_100_000, 4_400_000];
/// Cells smaller than this are looked at again, if the picture was shrunk.
const CLEAR_PITCH: f32 = 12.0;
/// A reading of the size that was asked for is passed over only for one that explains this many times as much.
const TRUST: f32 = 1.6;
/// The shares of a cell by which the best lattice is stretched and squeezed.
const STRETCHES: [f32; 2] = [0.12, 0.04];
/// How often it is stretched by one of those, or moved.
const MOST_STEPS: usize = 4;

/// A reading, in the pixels of a part of the picture that was shrunk.
pub struct Found {
    pub reading: Reading,
    pub sums: Sums,
    crop: Area,
    factor: usize,
}

impl Found {
    /// Where the board is in the whole picture.
    pub fn area(&self) -> Area {
        let Area { width, height, left, top } = self.reading.area();
        Area {
            width: width * self.factor,
            height: height * self.factor,
            left: self.crop.left + left * self.factor,
            top: self.crop.top + top * self.factor,
        }
    }

    fn is_clear(&self) -> bool {
        self.reading.doubts.is_empty() && self.reading.lattice[0].pitch >= CLEAR_PITCH
    }
}

pub fn search(bitmap: &Bitmap, crop: Area, size: Option<Size>) -> Option<Found> {
    let [coarse, fine] = MOST_PIXELS
        .map(|most| ((crop.width * crop.height) as f64 / most as f64).sqrt().ceil() as usize);
    let first = search_shrunk(bitmap, crop, size, coarse);
    if fine == coarse || first.as_ref().is_some_and(Found::is_clear) {
        return first;
    }
    let second = search_shrunk(bitmap, crop, size, fine);
    let better = |first: Found, second: Found| {
        let zoom = coarse as f32 / fine as f32;
        if is_better(&second.reading, &first.reading, zoom, size) { second } else { first }
    };
    first.into_iter().chain(second).reduce(better)
}

/// The pixels of `other` are `zoom` times as wide.
fn is_better(one: &Reading, other: &Reading, zoom: f32, size: Option<Size>) -> bool {
    let trust =
        |reading: &Reading| if size.is_some_and(|size| reading.fits(size)) { TRUST } else { 1.0 };
    if one.is_convincing != other.is_convincing {
        return one.is_convincing;
    }
    one.advantage_over(other, zoom) * trust(one) > trust(other)
}

fn search_shrunk(bitmap: &Bitmap, crop: Area, size: Option<Size>, factor: usize) -> Option<Found> {
    if (crop.width.min(crop.height) / factor) as f32 <= LEAST_PITCH {
        return None;
    }
    let bitmap = bitmap.shrunk(crop, factor);
    let sums = Sums::new(&bitmap);
    let edges = Edges::both_ways(&bitmap);
    let fitted =
        pitch::candidates(&edges).into_iter().flat_map(|rough| lattice::fit(&sums, &edges, rough));
    let read = |lattice: Lattice| {
        Reading::new(&sums, lattice).filter(|it| it.is_convincing || Some(it.size) == size)
    };
    let framed = size.and_then(|size| Reading::new(&sums, filling(&bitmap, size)?));
    let better = |best, next| if is_better(&next, &best, 1.0, size) { next } else { best };
    let mut reading = fitted.filter_map(read).chain(framed).reduce(better)?;
    // Other windows can pull a lattice aside, so that it has only part of the board.
    for _ in 0..MOST_STEPS {
        let Some(centred) = reading.centred([bitmap.width(), bitmap.height()]) else { break };
        reading = read(centred)?;
    }
    // Edges give the pitch only roughly, where they slant or the board is small.
    let both_ways = |step: f32| [(0, step), (0, -step), (1, step), (1, -step)];
    for (way, change) in STRETCHES.into_iter().flat_map(both_ways) {
        for _ in 0..MOST_STEPS {
            let next = if reading.is_crisp { None } else { read(reading.stretched(way, change)) };
            let Some(next) = next.filter(|next| is_better(next, &reading, 1.0, size)) else {
                break;
            };
            reading = next;
        }
    }
    Some(Found { reading, sums, crop, factor })
}

/// The lattice of a board of `size` that fills the bitmap.
fn filling(bitmap: &Bitmap, size: Size) -> Option<Lattice> {
    let axis = |length: usize, cells: usize| {
        Axis::through(0.0, length as f32 / cells as f32, 0.0, length as f32)
    };
    let lattice = [axis(bitmap.width(), size.columns), axis(bitmap.height(), size.rows)];
    lattice.iter().all(|axis| (LEAST_PITCH..f32::MAX).contains(&axis.pitch)).then_some(lattice)
}
