//! Sorts the bubbles of a board into its colours, and says which it is not sure of.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    cells::{Cells, Spot},
    error::Doubt,
    kinds::Likeness,
    lens::Lens,
    look::{Face, INSIDE, Look},
    rgb::{Rgb, hue_distance},
    stacks::Stacks,
};
use crate::bubble::game::Colour;

/// Two bubbles are of one colour if a chain of steps this small joins them.
const STEP: f32 = 11.0;
/// Noise can take a few bubbles this far from the rest of their colour, but no further.
const STRAY: f32 = 24.0;
/// Two colours of one game are at least this far apart.
const APART: f32 = 34.0;
/// A highlight changes a colour's hue by fewer degrees.
pub const SAME_HUE: f32 = 12.0;
/// It may turn a whole group nearly white. Anything else is taken for a highlight only within this.
const HIGHLIGHT: f32 = 125.0;
/// Bubbles that are [redrawn](Look::redrawing) by less have one shape, and by less than this, exactly.
const SAME_SHAPE: f32 = 0.4;
const COPY: f32 = 0.1;
/// A pointer covers no more cells, and leaves this share of each as it was.
const MOST_COVERED: usize = 4;
const UNCOVERED: f32 = 0.55;

/// The bubbles of one colour.
pub struct Paint {
    pub spots: Vec<Spot>,
    pub look: Look,
    pub face: Face,
}

pub struct Palette {
    /// The commonest first. There are no more than a board can have.
    pub paints: Vec<Paint>,
    pub doubts: Vec<(Doubt, Spot)>,
    /// How many sorts of bubble there seemed to be at first.
    pub sorts: usize,
    paint_at: BTreeMap<Spot, usize>,
}

/// What a sort of bubble turns out to be. Each index is of a commoner paint.
enum Verdict {
    NewColour,
    SameAs(usize),
    PerhapsSameAs(usize, Doubt),
}

impl Palette {
    pub fn new(stacks: &Stacks<'_>) -> Self {
        let cells = stacks.kinds.cells;
        let mut sorts = chains(cells, &stacks.bubbles);
        sorts.sort_by_key(|sort| Reverse(sort.spots.len()));
        let mut palette = Self {
            paints: Vec::new(),
            doubts: Vec::new(),
            sorts: sorts.len(),
            paint_at: BTreeMap::new(),
        };
        for sort in sorts {
            match palette.judge(stacks, &sort) {
                Verdict::NewColour => {
                    palette.paints.push(Paint { spots: Vec::new(), ..sort });
                    palette.add(palette.paints.len() - 1, sort.spots);
                }
                Verdict::SameAs(index) => palette.add(index, sort.spots),
                Verdict::PerhapsSameAs(index, doubt) => {
                    palette.doubts.extend(sort.spots.iter().map(|&spot| (doubt, spot)));
                    palette.add(index, sort.spots);
                }
            }
        }
        palette
    }

    /// An index into the paints, if there is a bubble at `spot`.
    pub fn paint_at(&self, spot: Spot) -> Option<usize> {
        self.paint_at.get(&spot).copied()
    }

    pub fn bubbles(&self) -> usize {
        self.paint_at.len()
    }

    fn add(&mut self, index: usize, spots: Vec<Spot>) {
        self.paint_at.extend(spots.iter().map(|&spot| (spot, index)));
        self.paints[index].spots.extend(spots);
    }

    fn judge(&self, stacks: &Stacks<'_>, sort: &Paint) -> Verdict {
        let distance_to = |&index: &usize| self.paints[index].face.distance(&sort.face);
        let by_distance =
            |one: &usize, other: &usize| distance_to(one).total_cmp(&distance_to(other));
        let Some(nearest) = (0..self.paints.len()).min_by(by_distance) else {
            return Verdict::NewColour;
        };
        let has_its_shape =
            |&index: &usize| self.paints[index].look.redrawing(&sort.look) < SAME_SHAPE;
        let twin = (0..self.paints.len()).filter(has_its_shape).min_by(by_distance);
        let is_stray = |twin: &usize| {
            let paint = &self.paints[*twin];
            let is_few = 4 * sort.spots.len() <= paint.spots.len();
            let is_shifted = sort.face.colour.distance(paint.face.colour) < 1.5 * STEP;
            distance_to(twin) < STRAY && (is_few || is_shifted)
        };
        let shade = || {
            twin.filter(|twin| distance_to(twin) < APART)
                .or_else(|| self.highlighted(stacks.kinds.cells, sort))
        };
        if let Some(known) = twin.filter(is_stray).or_else(|| self.covered(sort)) {
            Verdict::SameAs(known)
        } else if let Some(base) = shade() {
            Verdict::PerhapsSameAs(base, Doubt::Shade)
        } else if self.paints.len() == Colour::COUNT {
            Verdict::PerhapsSameAs(nearest, Doubt::ManyColours)
        } else if is_odd(stacks, sort) || is_marked_twin(&self.paints[nearest], sort) {
            Verdict::PerhapsSameAs(nearest, Doubt::Odd)
        } else {
            Verdict::NewColour
        }
    }

    /// The one colour that shows in most of `sort`, as it does round a mouse pointer.
    fn covered(&self, sort: &Paint) -> Option<usize> {
        let shows = |&index: &usize| {
            let blocks = self.paints[index].look.square(INSIDE).zip(sort.look.square(INSIDE));
            // A ball's white stripes say nothing of its colour.
            let vivid = blocks.filter(|(own, _)| own.chroma() > 2.0 * APART);
            let matches: Vec<bool> = vivid.map(|(own, seen)| own.distance(seen) < STRAY).collect();
            let matching = matches.iter().filter(|&&it| it).count();
            matching >= 2 * INSIDE.len() && matching as f32 > UNCOVERED * matches.len() as f32
        };
        let mut showing = (0..self.paints.len()).filter(shows);
        showing.next().filter(|_| sort.spots.len() <= MOST_COVERED && showing.next().is_none())
    }

    /// The colour of which `sort` may be a group that is lit up under the pointer.
    fn highlighted(&self, cells: &Cells, sort: &Paint) -> Option<usize> {
        let own = sort.face.colour;
        let is_group = is_one_group(cells, sort);
        let is_base = |paint: &Paint| {
            let base = paint.face.colour;
            let are_grey = own.chroma().max(base.chroma()) < APART;
            let is_same_hue = are_grey || hue_distance(own.hue(), base.hue()) < SAME_HUE;
            let most_redrawn = if are_grey { COPY } else { SAME_SHAPE };
            let reach = if is_group && sort.spots.len() > 1 && own.brightness() > base.brightness()
            {
                f32::MAX
            } else if is_group || is_one_group(cells, paint) {
                HIGHLIGHT
            } else {
                HIGHLIGHT / 2.0
            };
            is_same_hue
                && own.distance(base) < reach
                && paint.look.redrawing(&sort.look) < most_redrawn
        };
        self.paints.iter().position(is_base)
    }
}

/// Single-linkage clusters, which follow a colour through any lighting across the board.
fn chains(cells: &Cells, bubbles: &BTreeSet<Spot>) -> Vec<Paint> {
    let lens = Lens::of(bubbles.iter().map(|&spot| &cells.at(spot).look));
    let with_colour = |&spot: &Spot| (spot, lens.face(&cells.at(spot).look).colour);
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
        let spots: Vec<Spot> = chain.into_iter().map(|(spot, _)| spot).collect();
        let look = Look::mean(spots.iter().map(|&spot| &cells.at(spot).look));
        sorts.push(Paint { face: lens.face(&look), look, spots });
    }
    sorts
}

/// Whether `sort` differs from `paint` only in shape. Games that go by shape are grey, so a vivid one is
/// more likely marked, or out of place.
fn is_marked_twin(paint: &Paint, sort: &Paint) -> bool {
    sort.face.colour.chroma() > APART && sort.face.colour.distance(paint.face.colour) < APART
}

fn is_one_group(cells: &Cells, sort: &Paint) -> bool {
    let joined = |spot| cells.neighbours(spot).filter(|next| sort.spots.contains(next));
    cells.flood(sort.spots[0], &mut cells.unmarked(), joined).len() == sort.spots.len()
}

/// Whether `sort` is on the board only because something stands on it, and in only one place.
fn is_odd(stacks: &Stacks<'_>, sort: &Paint) -> bool {
    let is_unlike = |id| stacks.likeness(id) != Likeness::Alike;
    stacks.kinds.id(sort.spots[0]).is_some_and(is_unlike) && is_one_group(stacks.kinds.cells, sort)
}
