//! Judges a finished reading against its picture. Every refusal of a board that was found starts here.
//!
//! A reading must account for the whole board:
//!
//! - each bubble stands on another, and looks like the rest of its colour;
//! - each colour is one of the game's, and not another that is tinted (`colours.rs`);
//! - each empty cell is empty (`empties.rs`);
//! - no more of the board shows (`strays.rs`, `traces.rs`), or could be hidden (`panels.rs`), next to what was read.

mod colours;
mod empties;
mod family;
mod panels;
mod strays;
mod tints;
mod traces;

use super::{
    cells::Spot,
    error::Doubt,
    framing::{Framing, Size},
    look::INSIDE,
    mask::Mask,
    reading::Reading,
    side::Side,
};
use crate::bubble::game::{Colour, Slide};

/// Something that a reading does not account for. The gravest sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub doubt: Doubt,
    pub spot: Spot,
}

impl Finding {
    /// A board that has all the rows or columns that were asked for has no room for what is beyond them.
    pub fn is_settled_by(&self, size: Size, reading: &Reading) -> bool {
        let is_beyond_rows = !reading.heap.rows().contains(&self.spot.y);
        let is_beyond_columns = !reading.heap.columns().contains(&self.spot.x);
        is_beyond_rows && reading.size.rows == size.rows
            || is_beyond_columns && reading.size.columns == size.columns
    }
}

pub fn audit(reading: &Reading, framing: Framing) -> Vec<Finding> {
    let surplus = reading.palette.paints.iter().skip(Colour::COUNT);
    let checks = [
        (Doubt::Cut, strays::cut_off(reading)),
        (Doubt::Hidden, strays::left_out(reading)),
        (Doubt::Hidden, traces::in_line(reading)),
        (Doubt::Hidden, panels::along_sides(reading)),
        (Doubt::Hidden, panels::edges(reading)),
        (Doubt::Gap, reading.heap.gaps().into_iter().collect()),
        (Doubt::Gap, strays::sliding(reading)),
        (Doubt::OpenColumn, open_columns(reading, framing.slide)),
        (Doubt::Background, empties::occupied(reading)),
        (Doubt::Shade, colours::tinted(reading)),
        (Doubt::Odd, covered(reading)),
        (Doubt::ManyColours, surplus.flat_map(|paint| paint.spots.clone()).collect()),
    ];
    let mut findings: Vec<Finding> = checks
        .into_iter()
        .chain(colours::doubts(reading))
        .flat_map(|(doubt, spots)| spots.into_iter().map(move |spot| Finding { doubt, spot }))
        .filter(|finding| !framing.size.is_some_and(|size| finding.is_settled_by(size, reading)))
        .collect();
    findings.sort();
    findings.dedup();
    findings
}

/// The floor of each empty column that the game would have closed.
fn open_columns(reading: &Reading, slide: Option<Slide>) -> Vec<Spot> {
    let heap = &reading.heap;
    let floor = heap.columns().map(|x| Spot { y: heap.floor(), x });
    let does_close = slide.is_some_and(|slide| slide != Slide::None);
    floor.filter(|&spot| does_close && !heap.has(spot)).collect()
}

/// Bubbles that are partly covered, on a side where the same thing could hide a whole one. Among other
/// bubbles, it is enough that the colour shows.
fn covered(reading: &Reading) -> Vec<Spot> {
    let Reading { cells, heap, palette, .. } = reading;
    let mut covered = Vec::new();
    for paint in &palette.paints {
        let is_covered = |&spot: &Spot| {
            let agreement = palette.agreement(paint, &cells.at(spot).look);
            let is_covered_from = |side: Side| {
                let is_exposed = cells.beside(spot, side).is_some_and(|next| !heap.has(next));
                let edge = side.outermost(paint.body & Mask::square(INSIDE));
                is_exposed && agreement.share_of(edge) < 0.3
            };
            let is_mostly_there = agreement.share_of(paint.body) > 0.45;
            !is_mostly_there || Side::ALL.into_iter().any(is_covered_from)
        };
        covered.extend(paint.spots.iter().copied().filter(is_covered));
    }
    covered
}
