//! Whether a bubble is drawn as the board's others are, in a colour of its own.
//!
//! Most games have one drawing for all colours. Each of its blocks takes some share of the bubble's colour,
//! and the rest is ground, outline or gleam. Two common colours tell what the shares are.

use std::array;

use super::super::{
    look::{BLOCKS, INSIDE, Look},
    mask::Mask,
    paint::{Paint, PerBlock},
    palette::Palette,
    rgb::Rgb,
};

/// Drawings that fit each other worse than this have other shapes.
const SAME_DRAWING: f32 = 22.0;
/// How many blocks may be off, if the game has one drawing and if it has one for each colour.
const MOST_OFF: [usize; 2] = [3, 14];

pub enum Likeness {
    Unlike,
    /// Nothing is against it, but nothing would be if it were another bubble, tinted.
    Possible,
    /// It has the others' ground, outline or gleam, which a tint would have changed.
    Exact,
}

struct Drawing<'a> {
    first: &'a Look,
    shares: PerBlock,
}

impl<'a> Drawing<'a> {
    fn of(first: &'a Look, second: &Look) -> Self {
        let changes: PerBlock = array::from_fn(|block| second[block].distance(first[block]));
        let most = changes.into_iter().fold(1.0, f32::max);
        Self { first, shares: changes.map(|change| change / most) }
    }

    /// How far each block of `look` is from this drawing, in the colour that fits it best.
    fn misfit(&self, look: &Look) -> PerBlock {
        let change = |block: usize| look[block] - self.first[block];
        let weight =
            self.shares.iter().map(|share| share * share).sum::<f32>() / self.shares.len() as f32;
        let weighted = self.shares.iter().enumerate().map(|(block, &share)| change(block) * share);
        let colour = Rgb::mean(weighted) * (1.0 / weight);
        array::from_fn(|block| change(block).distance(colour * self.shares[block]))
    }
}

pub fn likeness(palette: &Palette, paint: &Paint) -> Likeness {
    let others: Vec<&Paint> = palette.others(paint).collect();
    let [first, second, ..] = others[..] else {
        let is_alike = others.iter().all(|other| {
            other.look.silhouette().likeness(&paint.look.silhouette()) > 0.7
                || other.has_shape_of(paint)
        });
        return if is_alike { Likeness::Possible } else { Likeness::Unlike };
    };
    let drawing = Drawing::of(&first.look, &second.look);
    let common = others.iter().filter(|other| other.spots.len() > 2).chain([&second]);
    let misfits: Vec<PerBlock> = common.map(|other| drawing.misfit(&other.look)).collect();
    let usual: PerBlock =
        array::from_fn(|block| misfits.iter().map(|it| it[block]).fold(0.0, f32::max));
    let has_many_drawings = usual.iter().sum::<f32>() > SAME_DRAWING * usual.len() as f32;
    let own = drawing.misfit(&paint.look);
    // The outline of a flat tile depends on its neighbours.
    let compared = Mask::square(if first.look.is_plain() { INSIDE } else { 0..BLOCKS });
    let off =
        Mask::of(|block| own[block] > 1.5 * usual[block] + palette.slack(first, block)) & compared;
    let shared = Mask::of(|block| drawing.shares[block] < 0.2) & compared;
    let mean = |misfit: &PerBlock| {
        shared.blocks().map(|it| misfit[it]).sum::<f32>() / shared.count() as f32
    };
    let is_tinted = shared.count() >= 4 && mean(&own) > 10.0 + 1.3 * mean(&usual);
    if is_tinted || off.count() > MOST_OFF[usize::from(has_many_drawings)] {
        Likeness::Unlike
    } else if !has_many_drawings
        && shared.count() >= BLOCKS
        && mean(&own) < 5.0 + 1.5 * mean(&usual)
    {
        Likeness::Exact
    } else {
        Likeness::Possible
    }
}
