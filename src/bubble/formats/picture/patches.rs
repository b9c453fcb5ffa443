//! Finds the patches of colour that take no notice of a lattice, and so are background.

use super::{
    cells::{Cells, Spot},
    side::Side,
};

/// Cells that run into each other are one tile only if their faces are this near.
const SAME_TILE: f32 = 26.0;
/// A patch is background if more than one in this many of its sides leak.
const LEAKY: usize = 12;

/// Joins cells that run into each other in patches. A merged tile is a patch with one colour and an
/// outline all round. Any other leaks: into a cell of another colour, or out of the picture.
pub fn loose_cells(cells: &Cells) -> Vec<bool> {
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
