//! Sorts a lattice's cells into kinds that look the same, and says which of those could be bubbles.

use std::collections::BTreeSet;

use super::{
    cells::{Cell, Cells, Spot},
    heap::Heap,
    look::{BLOCKS, Face, INSIDE, Look, MIDDLE, Silhouette},
    side::Side,
};

/// Cells of one kind have faces this near to its first.
const SAME_KIND: f32 = 20.0;
/// Silhouettes that correlate this well are of the same sort of thing.
const ALIKE: f32 = 0.72;

/// An index into [`Kinds::all`].
pub type KindId = usize;

pub struct Kind {
    pub spots: Vec<Spot>,
    pub face: Face,
    /// Whether its cells end at the lattice's lines, as bubbles do and the background does not.
    pub is_bounded: bool,
    /// Whether its cells are copies of each other, and not just patches of one texture.
    is_coherent: bool,
    is_plain: bool,
    unevenness: f32,
    /// Whether its cells mostly run into something.
    is_merged: bool,
    /// Whether those that are side by side have an outline between them.
    is_separate: bool,
    silhouette: Silhouette,
}

pub struct Kinds<'a> {
    pub cells: &'a Cells,
    pub all: Vec<Kind>,
    /// For each cell. One that is cut by the picture's edge has none.
    ids: Vec<Option<KindId>>,
}

impl<'a> Kinds<'a> {
    pub fn new(cells: &'a Cells) -> Self {
        let mut sorted: Vec<(&Cell, Vec<Spot>)> = Vec::new();
        let sort = |spot| {
            let cell = Some(cells.at(spot)).filter(|cell| cell.is_whole())?;
            let known = sorted.iter().position(|(first, _)| first.resembles(cell, SAME_KIND));
            let id = known.unwrap_or_else(|| {
                sorted.push((cell, Vec::new()));
                sorted.len() - 1
            });
            sorted[id].1.push(spot);
            Some(id)
        };
        let ids = cells.spots().map(sort).collect();
        let all = sorted.into_iter().map(|(_, spots)| Kind::new(cells, spots));
        Self { cells, all: all.collect(), ids }
    }

    pub fn id(&self, spot: Spot) -> Option<KindId> {
        self.ids[self.cells.index(spot)]
    }

    pub fn of(&self, heap: &Heap) -> BTreeSet<KindId> {
        heap.spots.iter().filter_map(|&spot| self.id(spot)).collect()
    }

    /// The kind that is likeliest to be bubbles: vivid, and often next to something else.
    pub fn seed(&self, is_allowed: impl Fn(KindId) -> bool) -> Option<KindId> {
        let promise = |&id: &KindId| {
            let kind = &self.all[id];
            let borders = |side: Side| {
                let beside = kind.spots.iter().filter_map(|&spot| self.cells.beside(spot, side));
                beside
                    .filter(|&it| !self.cells.at(it).face.is_within(SAME_KIND, &kind.face))
                    .count()
            };
            // A bar has few borders one way, and a button few either way.
            let across = borders(Side::Left) + borders(Side::Right);
            let down = borders(Side::Top) + borders(Side::Bottom);
            across.min(down).saturating_sub(2) * (kind.face.colour.chroma() as usize + 40)
        };
        let can_be = |&id: &KindId| {
            let kind = &self.all[id];
            is_allowed(id) && kind.is_repeated() && kind.is_bounded && kind.is_coherent
        };
        (0..self.all.len()).filter(can_be).max_by_key(promise)
    }
}

impl Kind {
    fn new(cells: &Cells, spots: Vec<Spot>) -> Self {
        let looks = || spots.iter().map(|&spot| &cells.at(spot).look);
        let look = Look::mean(looks());
        let scatter =
            looks().map(|own| own.mismatch(&look, MIDDLE)).sum::<f32>() / spots.len() as f32;
        let loose = spots.iter().filter(|&&spot| cells.is_loose(spot)).count();
        let runs_on =
            |&&spot: &&Spot| Side::ALL.iter().any(|&side| cells.run_on(spot, side).is_some());
        let pairs = spots.iter().flat_map(|&spot| [(spot, Side::Right), (spot, Side::Bottom)]);
        let is_own = |next: Spot| spots.binary_search(&next).is_ok();
        let (joined, apart): (Vec<_>, Vec<_>) = pairs
            .filter(|&(spot, side)| cells.beside(spot, side).is_some_and(is_own))
            .partition(|&(spot, side)| cells.run_on(spot, side).is_some());
        Self {
            is_separate: apart.len() > 4 * joined.len(),
            unevenness: look.unevenness(INSIDE),
            is_merged: 2 * spots.iter().filter(runs_on).count() > spots.len(),
            face: look.face(),
            is_bounded: 3 * loose <= spots.len(),
            is_coherent: scatter <= 10.0 + 0.4 * look.unevenness(0..BLOCKS),
            is_plain: look.is_plain(),
            silhouette: look.silhouette(),
            spots,
        }
    }

    pub fn is_repeated(&self) -> bool {
        self.spots.len() > 1
    }

    /// Whether it can be under a bubble of a board that has `bubble`, and not be a gap.
    pub fn can_hold_up(&self, bubble: &Self) -> bool {
        let is_drawn = bubble.is_separate || !bubble.is_plain;
        self.is_bounded && !(self.is_blank() && is_drawn)
    }

    /// Whether it is one flat colour, with nothing between its cells.
    pub fn is_blank(&self) -> bool {
        self.is_plain && self.is_merged
    }

    /// Whether it is the same sort of thing as `bubble`, in another colour.
    pub fn is_like(&self, bubble: &Self) -> bool {
        if !self.is_bounded || !self.is_coherent {
            return false;
        }
        if self.is_plain && bubble.is_plain && !bubble.is_separate {
            return self.unevenness < 8.0 + 2.0 * bubble.unevenness;
        }
        let stands_out = self.silhouette.height >= 0.25 * bubble.silhouette.height;
        let is_too_merged = self.is_merged && !bubble.is_merged;
        stands_out && !is_too_merged && self.silhouette.likeness(&bubble.silhouette) >= ALIKE
    }
}
