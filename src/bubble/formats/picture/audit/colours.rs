//! Asks of each colour whether it is one of the game's.
//!
//! A colour that is found all over the board is. One that is found in a single place could be anything
//! that lies over the bubbles there, so it needs evidence.

use super::{
    super::{
        cells::Spot,
        error::Doubt,
        heap::Heap,
        paint::{Paint, quantile},
        reading::Reading,
        side::Side,
    },
    family::{self, Likeness},
    tints::{is_shade, is_tint},
};

/// Two colours of one game are at least this far apart.
const APART: f32 = 34.0;
/// A deal that is less likely than this did not happen.
const FLUKE: f32 = 0.002;
/// A colour that is rarer than this chance allows needs more evidence.
const UNLIKELY: f32 = 0.1;

/// Each colour that is in doubt, with its bubbles.
pub fn doubts(reading: &Reading) -> impl Iterator<Item = (Doubt, Vec<Spot>)> {
    let paints = reading.palette.paints.iter();
    paints.filter_map(|paint| Some((doubt_of(reading, paint)?, paint.spots.clone())))
}

fn doubt_of(reading: &Reading, paint: &Paint) -> Option<Doubt> {
    let is_local = is_local(reading, paint);
    let is_state_of = |base: &Paint| {
        let is_suspect = is_local || never_touch(reading, paint, base);
        let is_near = base.colour.distance(paint.colour) < APART;
        let is_rarer = paint.spots.len() <= base.spots.len();
        is_rarer && (is_near && is_suspect || is_twin(paint, base))
            || is_suspect && is_shade(paint.colour, base.colour) && paint.has_shape_of(base)
    };
    let is_commonest = paint.spots == reading.palette.paints[0].spots;
    if is_blank(reading, paint) {
        Some(Doubt::Background)
    } else if reading.palette.others(paint).any(is_state_of) {
        Some(Doubt::Shade)
    } else if is_local && !is_commonest && !is_vouched_for(reading, paint) {
        Some(Doubt::Odd)
    } else {
        None
    }
}

/// Whether two colours differ too little for a player, or only in what is behind them.
fn is_twin(paint: &Paint, other: &Paint) -> bool {
    let is_near = paint.colour.distance(other.colour) < APART;
    let has_its_face = paint.look.face().colour.chroma() > APART
        && paint.look.face().is_within(APART, &other.look.face());
    let has_other_ground = paint.look.ground().distance(other.look.ground()) > APART;
    is_near && paint.has_shape_of(other) || has_its_face && has_other_ground
}

/// Whether its bubbles are very few, or one group, or in less of the board than chance would put them.
fn is_local(reading: &Reading, paint: &Paint) -> bool {
    let cells = &reading.cells;
    let own = Heap { spots: paint.spots.iter().copied().collect() };
    let joined = |spot| cells.neighbours(spot).filter(|&next| own.has(next));
    let group = cells.flood(paint.spots[0], &mut cells.unmarked(), joined);
    let among = reading.heap.spots.iter().copied().filter(own.within()).count();
    let share = among as f32 / reading.heap.len() as f32;
    let count = own.len();
    count <= 2 || group.len() == count || share < 0.5 && share.powi(count as i32 - 2) < FLUKE
}

/// Two colours of a game touch often. Two states of one colour, such as alone and in a group, never do.
fn never_touch(reading: &Reading, paint: &Paint, other: &Paint) -> bool {
    let mut beside = paint.spots.iter().flat_map(|&spot| reading.cells.neighbours(spot));
    let share = other.spots.len() as f32 / reading.heap.len() as f32;
    let expected = 3.0 * paint.spots.len() as f32 * share;
    chance_of_at_most(0, expected) < FLUKE && !beside.any(|next| other.spots.contains(&next))
}

/// Whether a paint is nothing but the ground that shows between the other bubbles, or is a plain grey
/// that they hardly ever stand on.
fn is_blank(reading: &Reading, paint: &Paint) -> bool {
    const FEATURELESS: f32 = 10.0;
    let Reading { cells, heap, palette, .. } = reading;
    let is_its_ground = |other: &Paint| {
        let ground = other.look.ground();
        ground.distance(other.colour) > 2.0 * APART && ground.distance(paint.colour) < APART
    };
    let is_ground = palette.paints.iter().any(is_its_ground);
    let above = paint.spots.iter().filter_map(|&spot| cells.beside(spot, Side::Top));
    let under_others = above.filter(|&it| heap.has(it) && !paint.spots.contains(&it)).count();
    let count = paint.spots.len() as f32;
    let expected = count * (1.0 - count / heap.len() as f32);
    let is_on_top = expected > 4.0 && (under_others as f32) < 0.3 * expected;
    let is_sky = is_on_top && paint.look.is_plain() && paint.colour.chroma() < 2.0 * APART;
    is_sky || is_ground && paint.look.silhouette().height < FEATURELESS
}

/// Whether a colour that is found in one place has the evidence that it needs.
fn is_vouched_for(reading: &Reading, paint: &Paint) -> bool {
    let Reading { cells, heap, palette, .. } = reading;
    let expected = heap.len() as f32 / palette.paints.len() as f32;
    let chance = chance_of_at_most(paint.spots.len(), expected);
    let common = || palette.others(paint).filter(|other| other.spots.len() > 2);
    let is_undealt = heap.is_full() && chance < FLUKE;
    let hides_another = common().any(|other| palette.showing(other, &paint.look) > 0.3);
    let may_be_tint = palette.others(paint).any(|other| is_tint(paint.colour, other.colour));
    let is_credible = match family::likeness(palette, paint) {
        Likeness::Unlike => false,
        Likeness::Possible => !may_be_tint || chance > UNLIKELY && paint.spots.len() > 1,
        Likeness::Exact => !may_be_tint || chance > FLUKE,
    };
    // What covers a cell seldom ends exactly at its edge.
    let is_marred = |next: Spot| {
        let Some(own) = palette.paint_at(next).map(|index| &palette.paints[index]) else {
            return false;
        };
        palette.agreement(own, &cells.at(next).look).share_of(palette.marks(own)) < 0.8
    };
    let spills = paint.spots.iter().flat_map(|&spot| cells.neighbours(spot)).any(is_marred);
    is_credible && !is_undealt && !hides_another && !spills
}

/// Bubbles that are further from their colour than noise would take them, and could be of another, tinted.
pub fn tinted(reading: &Reading) -> Vec<Spot> {
    let Reading { cells, palette, .. } = reading;
    let mut tinted = Vec::new();
    for paint in &palette.paints {
        let offset = |spot: Spot| {
            let look = &cells.at(spot).look;
            let shown = palette.agreement(paint, look) & palette.marks(paint);
            look.mean_of(shown) - paint.look.mean_of(shown)
        };
        let noise = quantile(paint.spots.iter().map(|&spot| offset(spot).length()), 0.6);
        let is_tinted = |&spot: &Spot| {
            let own = paint.colour + offset(spot);
            offset(spot).length() > 8.0 + 3.0 * noise
                && palette.others(paint).any(|other| is_tint(own, other.colour))
        };
        tinted.extend(paint.spots.iter().copied().filter(is_tinted));
    }
    tinted
}

/// By Poisson's law.
fn chance_of_at_most(count: usize, expected: f32) -> f32 {
    let mut chance = (-f64::from(expected)).exp();
    let mut total = chance;
    for fewer in 1..=count {
        chance *= f64::from(expected) / fewer as f64;
        total += chance;
    }
    total as f32
}
