//! Cuts a bubble of each colour out of the picture, for drawings to use.

use super::{
    cells::Spot, lattice::Axis, look::BLOCKS, paint::Paint, reading::Reading, rgb::Rgb, sums::Sums,
};
use crate::bubble::game::Colour;

/// The most pixels that a sprite has each way.
const SPRITE: f32 = 48.0;
/// A background must be this far from each colour.
const CONTRAST: f32 = 60.0;

/// How a board looked in the picture that it was read from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Artwork {
    /// One for each colour.
    pub sprites: Vec<Sprite>,
    /// The red, green and blue of what lies behind the bubbles.
    pub background: [u8; 3],
}

/// One bubble, cut out of a picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprite {
    /// The board's colour for it.
    pub colour: Colour,
    /// Its red, green and blue.
    pub rgb: [u8; 3],
    /// A PNG file of it.
    pub png: Vec<u8>,
}

/// `colours` has the colour of each of the reading's paints.
pub fn cut_out(sums: &Sums, reading: &Reading, colours: impl Iterator<Item = Colour>) -> Artwork {
    let sprite = |(index, colour): (usize, Colour)| {
        let paint = &reading.palette.paints[index];
        let png = png_of(sums, reading, model(reading, paint)?)?;
        Some(Sprite { colour, rgb: paint.colour.to_bytes(), png })
    };
    Artwork {
        sprites: colours.enumerate().filter_map(sprite).collect(),
        background: background(sums, reading).to_bytes(),
    }
}

/// The bubble that is most like all of its others.
fn model(reading: &Reading, paint: &Paint) -> Option<Spot> {
    let oddness =
        |spot: &Spot| reading.cells.at(*spot).look.mismatch(&paint.look, 0..BLOCKS) as u32;
    paint.spots.iter().copied().min_by_key(oddness)
}

/// Lines that divide a cell, as far as it is in the picture, into `parts`.
fn lines(axis: &Axis, cell: usize, parts: usize) -> Vec<f32> {
    let start = axis.at(cell as f32).max(axis.start);
    let end = axis.at(cell as f32 + 1.0).min(axis.end);
    (0..=parts).map(|line| start + (end - start) * line as f32 / parts as f32).collect()
}

fn png_of(sums: &Sums, reading: &Reading, spot: Spot) -> Option<Vec<u8>> {
    let [across, down] = &reading.lattice;
    let side = across.pitch.min(SPRITE) as usize;
    let pixels = sums.means(&lines(across, spot.x, side), &lines(down, spot.y, side));
    let samples: Vec<u8> = pixels.into_iter().flat_map(Rgb::to_bytes).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side as u32, side as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().ok()?.write_image_data(&samples).ok()?;
    Some(file)
}

/// What shows in the empty cells, or else between the bubbles, or else anything that sets them off.
fn background(sums: &Sums, reading: &Reading) -> Rgb {
    const PARTS: usize = 24;
    let [across, down] = &reading.lattice;
    let corner = |spot: &Spot| {
        sums.means(&lines(across, spot.x, PARTS)[..2], &lines(down, spot.y, PARTS)[..2])
    };
    let corners = reading.heap.spots.iter().flat_map(corner).collect();
    let empties = reading.heap.frontier(&reading.cells).into_iter().filter(reading.heap.within());
    let empties = empties.map(|spot| reading.cells.at(spot).face.colour).collect();
    let seen = [empties, corners].into_iter().filter_map(median);
    let sets_off = |ground: &Rgb| {
        reading.palette.paints.iter().all(|paint| paint.colour.distance(*ground) > CONTRAST)
    };
    seen.chain([Rgb([235.0; 3])]).find(sets_off).unwrap_or_default()
}

fn median(mut colours: Vec<Rgb>) -> Option<Rgb> {
    colours.sort_by(|one, other| one.brightness().total_cmp(&other.brightness()));
    colours.get(colours.len() / 2).copied()
}
