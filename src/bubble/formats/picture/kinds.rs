//! Sorts a lattice's cells into kinds that look the same, and says which of those could be bubbles.

use super::{
    cells::{Cell, Cells, Side, Spot},
    look::{BLOCKS, Face, Look, MIDDLE, Silhouette},
};

/// Cells of one kind have faces this near to its first.
const SAME_KIND: f32 = 20.0;
/// Cells that run into each other are one tile only if their faces are this near.
const SAME_TILE: f32 = 26.0;
/// A patch is background if more than one in this many of its sides leak.
const LEAKY: usize = 12;
/// Silhouettes that correlate this well are of the same sort of thing, and this well, may be.
const ALIKE: f32 = 0.72;
const MAYBE_ALIKE: f32 = 0.6;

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
    /// Whether its cells mostly run into each other.
    is_merged: bool,
    silhouette: Silhouette,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Unlike,
    Unsure,
    Alike,
}

pub struct Kinds<'a> {
    pub cells: &'a Cells,
    pub all: Vec<Kind>,
    /// For each cell. One that is cut by the picture's edge has none.
    ids: Vec<Option<KindId>>,
    is_loose: Vec<bool>,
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
        let is_loose = loose_cells(cells);
        let all = sorted.into_iter().map(|(_, spots)| Kind::new(cells, &is_loose, spots));
        Self { cells, all: all.collect(), ids, is_loose }
    }

    pub fn id(&self, spot: Spot) -> Option<KindId> {
        self.ids[self.cells.index(spot)]
    }

    /// Whether the cell is part of a patch of colour that takes no notice of the lattice.
    pub fn is_loose(&self, spot: Spot) -> bool {
        self.is_loose[self.cells.index(spot)]
    }

    /// The kind that is likeliest to be bubbles: vivid, and often next to something else.
    pub fn seed(&self, is_allowed: impl Fn(KindId) -> bool) -> Option<KindId> {
        let promise = |&id: &KindId| {
            let kind = &self.all[id];
            let is_other =
                |next: &Spot| !self.cells.at(*next).face.is_within(SAME_KIND, &kind.face);
            let borders = kind
                .spots
                .iter()
                .filter(|&&spot| self.cells.neighbours(spot).any(|it| is_other(&it)));
            // Two cells may well be one wide button.
            borders.count().saturating_sub(1) * (kind.face.colour.chroma() as usize + 20)
        };
        let can_be = |&id: &KindId| {
            let kind = &self.all[id];
            is_allowed(id) && kind.is_repeated() && kind.is_bounded && kind.is_coherent
        };
        (0..self.all.len()).filter(can_be).max_by_key(promise)
    }
}

impl Kind {
    fn new(cells: &Cells, is_loose: &[bool], spots: Vec<Spot>) -> Self {
        let looks = || spots.iter().map(|&spot| &cells.at(spot).look);
        let look = Look::mean(looks());
        let scatter =
            looks().map(|own| own.mismatch(&look, MIDDLE)).sum::<f32>() / spots.len() as f32;
        let loose = spots.iter().filter(|&&spot| is_loose[cells.index(spot)]).count();
        let runs_on =
            |&&spot: &&Spot| Side::ALL.iter().any(|&side| cells.run_on(spot, side).is_some());
        Self {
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

    /// Whether it is the same sort of thing as `bubble`, in another colour.
    pub fn likeness(&self, bubble: &Self) -> Likeness {
        if !self.is_bounded || !self.is_coherent {
            return Likeness::Unlike;
        }
        if self.is_plain && bubble.is_plain {
            return Likeness::Alike;
        }
        if self.is_merged && !bubble.is_merged {
            return Likeness::Unlike;
        }
        let stands_out = self.silhouette.height >= 0.25 * bubble.silhouette.height;
        match self.silhouette.likeness(&bubble.silhouette) {
            ALIKE.. if stands_out => Likeness::Alike,
            MAYBE_ALIKE.. if stands_out => Likeness::Unsure,
            _ => Likeness::Unlike,
        }
    }
}

/// Joins cells that run into each other in patches. A merged tile is a patch with one colour and an
/// outline all round. Any other leaks: into a cell of another colour, or out of the picture.
fn loose_cells(cells: &Cells) -> Vec<bool> {
    let run_ons = |spot| Side::ALL.map(|side| cells.run_on(spot, side));
    let run_ons: Vec<[Option<Spot>; 4]> = cells.spots().map(run_ons).collect();
    let is_one_tile = |spot: Spot, next: Spot| {
        cells.at(next).is_whole() && cells.at(next).face.is_within(SAME_TILE, &cells.at(spot).face)
    };
    let joined = |spot| {
        let next = run_ons[cells.index(spot)].into_iter().flatten();
        next.filter(move |&next| is_one_tile(spot, next))
    };
    let mut is_loose = cells.unmarked();
    let mut is_reached = cells.unmarked();
    for start in cells.spots().filter(|&spot| cells.at(spot).is_whole()) {
        let patch = cells.flood(start, &mut is_reached, joined);
        let joins: usize = patch.iter().map(|&spot| joined(spot).count()).sum();
        let open_sides =
            patch.iter().flat_map(|&spot| run_ons[cells.index(spot)]).flatten().count();
        let leaks = LEAKY * (open_sides - joins) > 4 * patch.len() - joins;
        let drifts = patch
            .iter()
            .any(|&spot| !cells.at(spot).face.is_within(2.0 * SAME_TILE, &cells.at(start).face));
        for spot in patch {
            is_loose[cells.index(spot)] = leaks || drifts;
        }
    }
    is_loose
}
