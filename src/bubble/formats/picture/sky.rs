//! Tells the pit from the bubbles, where its own colour fits the lattice as well as a tile does.

use std::collections::BTreeSet;

use super::{
    cells::Spot,
    heap::Heap,
    kinds::{KindId, Kinds},
};

/// A kind is dull if its chroma is below this share of the most vivid on the board.
const DULL: f32 = 0.4;
/// Fewer dull cells than this may well be grey bubbles that happen to be on top.
const MANY_DULL: usize = 5;
/// The pit has something above fewer than one in this many of its cells.
const SELDOM: usize = 8;

/// The kinds in `heap` that are the pit. Hardly anything is above them, and they are dull, or else blank
/// and over much of the top.
pub fn among(kinds: &Kinds<'_>, heap: &Heap) -> BTreeSet<KindId> {
    let colours = kinds.of(heap);
    let chroma = |id: &KindId| kinds.all[*id].face.colour.chroma();
    let most_chroma = colours.iter().map(chroma).fold(0.0, f32::max);
    let dull = colours.iter().copied().filter(|id| chroma(id) < DULL * most_chroma);
    let dull = on_top(kinds, heap, dull.collect());
    let dull_cells = spots_of(kinds, heap, &dull).count();
    if dull_cells >= MANY_DULL || dull_cells > 0 && heap.is_full() {
        return dull;
    }
    let top = *heap.rows().start();
    let is_most_of_top = |sky: &BTreeSet<KindId>| {
        2 * spots_of(kinds, heap, sky).filter(|spot| spot.y == top).count() > heap.columns().count()
    };
    let blank = colours.iter().filter(|&&id| kinds.all[id].is_blank());
    blank.map(|&id| on_top(kinds, heap, [id].into())).find(is_most_of_top).unwrap_or_default()
}

/// Those of `some` kinds that are seldom under another. A margin below the floor does not count.
fn on_top(kinds: &Kinds<'_>, heap: &Heap, mut some: BTreeSet<KindId>) -> BTreeSet<KindId> {
    loop {
        let is_other = |spot: &&Spot| kinds.id(**spot).is_none_or(|id| !some.contains(&id));
        let others = heap.spots.iter().filter(is_other);
        let Some(floor) = others.clone().map(|spot| spot.y).max() else { return BTreeSet::new() };
        let kind_under = |&Spot { y, x }: &Spot| kinds.id(Spot { y: y + 1, x });
        let under: Vec<KindId> =
            others.filter(|spot| spot.y < floor).filter_map(kind_under).collect();
        let is_covered = |id: &KindId| {
            let covered = under.iter().filter(|&it| it == id).count();
            SELDOM * covered > spots_of(kinds, heap, &[*id].into()).count()
        };
        let Some(covered) = some.iter().copied().find(is_covered) else { return some };
        some.remove(&covered);
    }
}

fn spots_of(kinds: &Kinds<'_>, heap: &Heap, some: &BTreeSet<KindId>) -> impl Iterator<Item = Spot> {
    heap.spots.iter().copied().filter(|&spot| kinds.id(spot).is_some_and(|id| some.contains(&id)))
}
