//! Asks of each cell where a bubble could be, and none was read, whether it is truly empty.

use super::super::{
    cells::Spot,
    look::{INSIDE, Look},
    paint::Paint,
    reading::Reading,
    side::Side,
};
use super::tints::{is_shade, is_tint};

/// Cells whose faces differ by less are copies.
const COPY: f32 = 12.0;
/// The pit's own look is found in at least this many cells.
const COMMON: usize = 6;

/// Those with something in them that the pit's other cells do not have.
pub fn occupied(reading: &Reading) -> Vec<Spot> {
    let Reading { cells, heap, palette, sky, .. } = reading;
    let mut frontier = heap.frontier(cells);
    frontier.retain(|&spot| cells.at(spot).is_whole());
    let is_within = heap.within();
    let is_backdrop =
        |spot: &Spot| cells.is_loose(*spot) || sky.contains(spot) && is_sky(reading, *spot);
    let inner: Vec<&Spot> = frontier.iter().filter(|it| is_within(it)).collect();
    let plain = inner.iter().filter(|it| is_backdrop(it)).count();
    let is_calm = 3 * plain >= 2 * inner.len() || inner.len() <= 3;
    let are_merged = are_merged(reading);
    let is_occupied = |&spot: &Spot| {
        let look = &cells.at(spot).look;
        let is_rare =
            copies(reading, spot).take(COMMON).count() < COMMON.min(heap.columns().count());
        let is_odd_one = is_within(&spot) && is_rare;
        // A move leaves more than one cell empty.
        if is_odd_one && inner.len() == 1 || is_within(&spot) && hides_the_ground(reading, spot) {
            return true;
        }
        let is_drawn_alike = match are_merged {
            true => {
                is_rare && look.unevenness(INSIDE) < 4.0 + palette.paints[0].look.unevenness(INSIDE)
            }
            false => palette.paints.iter().any(|paint| has_shape_of(paint, look, is_within(&spot))),
        };
        let has_a_colour = palette.paints.iter().any(|paint| palette.showing(paint, look) > 0.35);
        // Round a full board are the score and the menus.
        let has_something = !heap.is_full() && (look.is_centred() || has_a_colour);
        let signs = [is_drawn_alike, has_something, is_odd_one && is_calm, sky.contains(&spot)];
        signs.contains(&true) && !is_backdrop(&spot)
    };
    frontier.iter().copied().filter(is_occupied).collect()
}

/// Whether a cell that passes for a bubble is the pit all the same. A group on top that is lit up is not.
fn is_sky(reading: &Reading, spot: Spot) -> bool {
    let Reading { cells, heap, palette, .. } = reading;
    let colour = cells.at(spot).face.colour;
    let is_changed =
        |paint: &Paint| is_shade(colour, paint.colour) || is_tint(colour, paint.colour);
    let copies: Vec<Spot> = copies(reading, spot).collect();
    let is_outside_too = copies.iter().any(|it| !heap.columns().contains(&it.x));
    let is_black_or_white = colour.chroma() < COPY && !(60.0..200.0).contains(&colour.brightness());
    let is_unrelated = is_black_or_white || !palette.paints.iter().any(is_changed);
    let is_plain = cells.at(spot).look.is_plain();
    is_outside_too
        || copies.len() > heap.len()
        || is_plain && (is_unrelated || 3 * copies.len() > heap.len())
}

/// Whether the ground that shows round a bubble stops short at the empty cell above it.
fn hides_the_ground(reading: &Reading, spot: Spot) -> bool {
    const OTHER: f32 = 45.0;
    let Reading { cells, heap, .. } = reading;
    let Some(below) = cells.beside(spot, Side::Bottom).filter(|&it| heap.has(it)) else {
        return false;
    };
    let bubble = &cells.at(below).look;
    let colour = Side::Bottom.strip(&cells.at(spot).look, 1);
    // A tile's corner shows its outline, and a ball's the ground.
    let is_round = |corner: &usize| {
        bubble.slope(*corner) < 0.35 * bubble[*corner].distance(bubble.face().colour)
    };
    let is_new = |&other: &Spot| {
        Look::CORNERS.iter().all(|&corner| cells.at(other).look[corner].distance(colour) > OTHER)
    };
    !bubble.is_plain() && Look::CORNERS.iter().all(is_round) && heap.spots.iter().all(is_new)
}

/// Whether the bubbles of a group are drawn as one tile. They then have no shape of their own.
fn are_merged(reading: &Reading) -> bool {
    let Reading { cells, heap, .. } = reading;
    let joins = |&&spot: &&Spot| {
        Side::ALL.iter().any(|&side| cells.run_on(spot, side).is_some_and(|next| heap.has(next)))
    };
    8 * heap.spots.iter().filter(joins).count() > heap.len()
}

fn copies(reading: &Reading, spot: Spot) -> impl Iterator<Item = Spot> {
    let Reading { cells, heap, .. } = reading;
    let is_copy =
        move |&other: &Spot| !heap.has(other) && cells.at(other).resembles(cells.at(spot), COPY);
    cells.spots().filter(is_copy)
}

/// However faint it is. Among the stacks, less is enough than outside them, where there is text.
fn has_shape_of(paint: &Paint, look: &Look, is_among_stacks: bool) -> bool {
    let own = look.silhouette();
    let model = paint.look.silhouette();
    own.likeness(&model) > if is_among_stacks { 0.72 } else { 0.82 }
        && own.height > 0.1 * model.height
}
