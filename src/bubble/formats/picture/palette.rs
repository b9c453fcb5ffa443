//! Sorts the bubbles of a board into its colours.

use std::{
    array,
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    cells::{Cells, Spot},
    look::{BLOCKS, INSIDE, Look, MIDDLE},
    mask::Mask,
    paint::{Paint, PerBlock},
    rgb::Rgb,
};

/// Two bubbles are of one colour if a chain of steps this small joins them.
const STEP: f32 = 11.0;
/// Noise can take a few bubbles this far from the rest of their colour, but no further.
const STRAY: f32 = 24.0;
/// A pointer covers no more cells, and leaves this share of each as it was.
const MOST_COVERED: usize = 4;
const UNCOVERED: f32 = 0.55;
/// A bubble with this share of its blocks as they should be is whole.
const WHOLE: f32 = 0.9;
/// No more sorts than this are told apart. So many are no board.
const MOST_PAINTS: usize = 30;

pub struct Palette {
    /// The commonest first.
    pub paints: Vec<Paint>,
    /// How many sorts of bubble there seemed to be at first.
    pub sorts: usize,
    /// How far the bubbles of any colour usually keep to its look.
    scatter: PerBlock,
    /// The blocks in which the colours differ.
    telling: Mask,
    paint_at: BTreeMap<Spot, usize>,
}

impl Palette {
    pub fn new(cells: &Cells, bubbles: &BTreeSet<Spot>) -> Option<Self> {
        let mut sorts = chains(cells, bubbles);
        sorts.sort_by_key(|sort| Reverse(sort.spots.len()));
        let rough = Self::of(sorts);
        let mut members: Vec<(&Paint, Vec<Spot>)> = Vec::new();
        for sort in &rough.paints {
            let mut homes = members.iter_mut().filter(|(paint, _)| rough.belongs(sort, paint));
            match (homes.next(), homes.next()) {
                (Some((_, spots)), None) => spots.extend(&sort.spots),
                _ => members.push((sort, sort.spots.clone())),
            }
            if members.len() > MOST_PAINTS {
                return None;
            }
        }
        let paints = members.into_iter().map(|(_, spots)| Paint::new(cells, spots));
        Some(Self { sorts: rough.sorts, ..Self::of(paints.collect()) })
    }

    fn of(paints: Vec<Paint>) -> Self {
        let places = |(index, paint): (usize, &Paint)| {
            paint.spots.iter().map(|&spot| (spot, index)).collect::<Vec<_>>()
        };
        let paint_at: BTreeMap<_, _> = paints.iter().enumerate().flat_map(places).collect();
        let repeats = |paint: &Paint| paint.spots.len() as f32 - 1.0;
        let all_repeats = paints.iter().map(repeats).sum::<f32>().max(1.0);
        let scatter = array::from_fn(|block| {
            paints.iter().map(|it| it.scatter[block] * repeats(it)).sum::<f32>() / all_repeats
        });
        let mean = Look::mean(paint_at.values().map(|&index| &paints[index].look));
        let variety: PerBlock = array::from_fn(|block| {
            Rgb::spread(paint_at.values().map(|&index| paints[index].look[block] - mean[block]))
        });
        let most_variety = variety.into_iter().fold(0.0, f32::max);
        let telling = Mask::of(|block| variety[block] >= 0.4 * most_variety);
        Self { sorts: paints.len(), paints, scatter, telling, paint_at }
    }

    /// An index into the paints, if there is a bubble at `spot`.
    pub fn paint_at(&self, spot: Spot) -> Option<usize> {
        self.paint_at.get(&spot).copied()
    }

    pub fn others(&self, paint: &Paint) -> impl Iterator<Item = &Paint> {
        let own = paint.spots[0];
        self.paints.iter().filter(move |other| other.spots[0] != own)
    }

    /// The blocks in which `look` could be a bubble of `paint`.
    pub fn agreement(&self, paint: &Paint, look: &Look) -> Mask {
        Mask::of(|block| look[block].distance(paint.look[block]) < self.slack(paint, block))
    }

    pub fn slack(&self, paint: &Paint, block: usize) -> f32 {
        paint.slack(block, self.scatter[block])
    }

    /// The share of what marks a bubble as one of `paint` that shows in `look`.
    pub fn showing(&self, paint: &Paint, look: &Look) -> f32 {
        let marks = self.marks(paint);
        let agreed = self.agreement(paint, look) & marks;
        if paint.is_exactly(look, agreed) { agreed.share_of(marks) } else { 0.0 }
    }

    /// The blocks that tell a bubble of `paint` from the others. Its rim depends on its neighbours.
    pub fn marks(&self, paint: &Paint) -> Mask {
        paint.body & self.telling & Mask::square(INSIDE)
    }

    /// Whether `sort` is only some more of a commoner `paint`: moved by noise, over another background,
    /// or partly covered.
    fn belongs(&self, sort: &Paint, paint: &Paint) -> bool {
        let is_few = 4 * sort.spots.len() <= paint.spots.len();
        let shift = sort.colour.distance(paint.colour);
        let is_near = shift < if is_few { STRAY } else { 1.5 * STEP };
        let agreement = self.agreement(paint, &sort.look);
        let is_shifted = agreement.share_of((paint.body | sort.body) & Mask::square(INSIDE)) > 0.8;
        let is_copy =
            sort.look.face().is_within(STRAY, &paint.look.face()) && paint.has_shape_of(sort);
        let is_twin = is_near && (is_copy || is_shifted);
        let is_on_other_ground = agreement.share_of(Mask::square(MIDDLE)) > WHOLE
            && sort.look.face().is_within(STRAY, &paint.look.face())
            && Look::CORNERS.iter().any(|&it| sort.look[it].distance(paint.look[it]) > 2.0 * STRAY);
        // Another shape in the same colours is not a covered bubble.
        let is_foreign = |block: usize| {
            let mut own = paint.look.square(0..BLOCKS);
            own.all(|own| own.distance(sort.look[block]) > 1.5 * STRAY)
        };
        let is_covered =
            || sort.spots.len() <= MOST_COVERED && (!agreement).blocks().any(is_foreign);
        is_twin
            || self.showing(paint, &sort.look) > UNCOVERED && (is_on_other_ground || is_covered())
    }
}

/// Single-linkage clusters, which follow a colour through any lighting across the board.
fn chains(cells: &Cells, bubbles: &BTreeSet<Spot>) -> Vec<Paint> {
    let covered = Look::mean(bubbles.iter().map(|&spot| &cells.at(spot).look)).covered();
    let with_colour = |&spot: &Spot| (spot, cells.at(spot).look.vivid_colour(covered));
    let mut unsorted: Vec<(Spot, Rgb)> = bubbles.iter().map(with_colour).collect();
    let mut sorts = Vec::new();
    while let Some(first) = unsorted.pop() {
        let mut chain = vec![first];
        let mut done = 0;
        while let Some(&(spot, colour)) = chain.get(done) {
            let is_next = |(other, others): &mut (Spot, Rgb)| {
                others.distance(colour) < 1.3 * STEP
                    && cells.at(*other).resembles(cells.at(spot), STEP)
            };
            chain.extend(unsorted.extract_if(.., is_next));
            done += 1;
        }
        sorts.push(Paint::new(cells, chain.into_iter().map(|(spot, _)| spot).collect()));
    }
    sorts
}
