//! Looks round a board for bubbles that were not read: whole ones, and parts of them.

use std::collections::BTreeSet;

use super::super::{
    cells::Spot,
    look::{BLOCKS, INSIDE, Look},
    mask::Mask,
    paint::Paint,
    reading::Reading,
    side::Side,
};

/// A look is a bubble's if this share of it is as that should be.
const MOST: f32 = 0.8;
/// A colour with less chroma is grey.
const GREY: f32 = 34.0;
/// Patches that differ by less are of one colour.
const SAME_COLOUR: f32 = 24.0;

/// Whole bubbles in the board's rows or columns that are not on it.
pub fn left_out(reading: &Reading) -> Vec<Spot> {
    let Reading { cells, heap, .. } = reading;
    let rows = heap.rows();
    let columns = heap.columns();
    // A few rows give the pitch too roughly to place those that are far above or below them.
    let is_stray = |&spot: &Spot| {
        let is_beside = spot.y <= heap.floor()
            && (columns.contains(&(spot.x + 1)) || spot.x == columns.end() + 1);
        let is_in_column = columns.contains(&spot.x) || is_beside;
        (is_in_column || rows.contains(&spot.y)) && has_bubble(reading, spot)
            || is_in_column && is_halfway(reading, spot, Side::Top)
    };
    let strays: Vec<Spot> = cells.spots().filter(|&it| !heap.has(it)).filter(is_stray).collect();
    // One alone, away from a full board, is a picture of a bubble beside the score.
    let is_alone = strays.iter().all(|it| it.x == strays[0].x && it.y <= strays[0].y + 1);
    if heap.is_full() && is_alone && strays.iter().all(|it| !rows.contains(&it.y)) {
        Vec::new()
    } else {
        strays
    }
}

/// Cells of the floor that a column is sliding across.
pub fn sliding(reading: &Reading) -> Vec<Spot> {
    let Reading { cells, heap, .. } = reading;
    let is_crossed = |&spot: &Spot| {
        spot.y == heap.floor()
            && [Side::Left, Side::Right].into_iter().any(|side| is_halfway(reading, spot, side))
    };
    heap.frontier(cells).into_iter().filter(is_crossed).collect()
}

fn has_bubble(reading: &Reading, spot: Spot) -> bool {
    let cell = reading.cells.at(spot);
    cell.is_whole() && !reading.cells.is_loose(spot) && is_bubble(reading, &cell.look)
}

/// Whether a bubble is partly in an empty cell, and partly in the one on this side of that.
fn is_halfway(reading: &Reading, spot: Spot, side: Side) -> bool {
    let Reading { cells, heap, .. } = reading;
    let Some(next) = cells.beside(spot, side).filter(|&it| !heap.has(it)) else { return false };
    let [own, beyond] = [spot, next].map(|it| &cells.at(it).look);
    let is_bounded = |look: &Look, blocks: usize| {
        let [middle, before, after] = [
            side.strip(look, BLOCKS / 2),
            side.opposite().strip(own, blocks - 1),
            side.opposite().strip(beyond, blocks),
        ];
        middle.distance(before).min(middle.distance(after)) > SAME_COLOUR
    };
    let is_there = |blocks: usize| {
        let look = side.between(own, beyond, blocks);
        is_bounded(&look, blocks) && is_bubble(reading, &look)
    };
    let is_copy =
        |it: Spot| cells.at(it).resembles(cells.at(spot), SAME_COLOUR / 2.0) && !heap.has(it);
    let is_bar = [side.turned(), side.turned().opposite()]
        .iter()
        .any(|&it| cells.run_on(spot, it).is_some_and(is_copy));
    !is_bar && (1..BLOCKS).any(is_there)
}

fn is_bubble(reading: &Reading, look: &Look) -> bool {
    let palette = &reading.palette;
    let is_of = |paint: &Paint| {
        let agreement = palette.agreement(paint, look);
        // Text and window frames are grey too.
        let least = if paint.colour.chroma() < GREY { 0.9 } else { 0.6 };
        let wholes = [Mask::square(0..BLOCKS), paint.body & Mask::square(INSIDE)];
        wholes.iter().all(|&whole| agreement.share_of(whole) > least)
            && palette.showing(paint, look) > least
    };
    palette.paints.iter().any(is_of)
}

/// Cells that touch the board and show the near side of a bubble. The rest of that is past the picture's
/// edge, or under something.
pub fn cut_off(reading: &Reading) -> Vec<Spot> {
    let Reading { cells, heap, .. } = reading;
    let mut cut_off = Vec::new();
    for outwards in Side::ALL {
        let with_paint = |&spot: &Spot| Some((spot, paint_begun(reading, spot, outwards)?));
        let exposed = heap.exposed(cells, outwards).into_iter();
        let (inner, outer): (Vec<Spot>, Vec<Spot>) =
            exposed.filter_map(|it| cells.beside(it, outwards)).partition(heap.within());
        cut_off.extend(inner.iter().filter_map(with_paint).map(|(spot, _)| spot));
        let (begun, paints): (Vec<Spot>, BTreeSet<usize>) =
            outer.iter().filter_map(with_paint).unzip();
        let is_bar =
            paints.len() == 1 && paints.iter().all(|&it| could_be_bar(&reading.palette.paints[it]));
        if !is_bar && begun.len() > 1 && 2 * begun.len() > outer.len() {
            cut_off.extend(begun);
        }
    }
    cut_off
}

/// Whether its edge is flat or dull, so that a plain bar can look like a row of them.
fn could_be_bar(paint: &Paint) -> bool {
    paint.look.is_plain() || paint.colour.chroma() < 100.0
}

/// The paint of a bubble that begins in a cell, as that is entered from the board.
fn paint_begun(reading: &Reading, spot: Spot, outwards: Side) -> Option<usize> {
    let Reading { cells, palette, .. } = reading;
    let cell = cells.at(spot);
    let look = &cell.look;
    let far_colour = look.mean_of(outwards.outermost(Mask::square(0..BLOCKS)));
    let begins = |paint: &Paint| {
        let edge = outwards.opposite().outermost(palette.marks(paint));
        let is_even = look.mean_of(edge).distance(far_colour) < SAME_COLOUR;
        let is_backdrop = is_even && cell.is_whole() && cells.is_loose(spot);
        let shown = palette.agreement(paint, look).share_of(edge);
        let has_edge = shown > MOST && paint.is_exactly(look, edge);
        let has_corner = shown > 0.3 && (0.2..MOST).contains(&palette.showing(paint, look));
        let is_grey = paint.look.mean_of(edge).chroma() < GREY && !reading.heap.within()(&spot);
        !is_backdrop && !is_grey && (has_edge || has_corner)
    };
    palette.paints.iter().position(begins)
}
