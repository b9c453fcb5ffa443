//! Builds the bytes of a table. `build.rs` includes this module too.
//!
//! The result depends on the pit alone: all arithmetic is on integers and every sort is total.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicUsize, Ordering},
};

use bytemuck::{Zeroable, cast_slice_mut};
use rayon::prelude::*;

use super::{
    format::{Aim, Header, Link, Row, Section, State, band_key},
    geometry::Placement,
};
use crate::rtetris::{
    piece::Piece,
    pit::{Pit, Profile},
};

/// Profiles in one unit of parallel work.
const BLOCK: usize = 2048;
/// How many pieces ahead survivability looks. More barely shortens the solver's walks.
const SURVIVAL_HORIZON: usize = 10;

/// Generates the table for `pit`, reporting the percentage done as it goes.
pub fn generate(pit: Pit, progress: &(dyn Fn(u8) + Sync)) -> Vec<u8> {
    let draft = Draft::new(pit, &|done, all| progress((done * 50 / all) as u8));
    let survival = draft.survivability();
    progress(60);
    let order = draft.numbering(&survival);
    progress(70);

    let header = Header::new(pit, draft.counts());
    let mut file = vec![0; header.file_size() as usize];
    let [codes, rows, links, aims, reverse_rows, reverse_links] = file
        .get_disjoint_mut(header.sections.map(Section::range))
        .expect("sections lie apart, inside the file");
    for (code, &index) in codes.as_chunks_mut().0.iter_mut().zip(&order) {
        *code = draft.codes[index as usize].to_le_bytes();
    }
    let (rows, links) = (cast_slice_mut(rows), cast_slice_mut(links));
    draft.write_forward(&order, &survival, rows, links, cast_slice_mut(aims));
    drop((draft, survival, order));
    progress(85);
    write_reverse(rows, links, cast_slice_mut(reverse_rows), cast_slice_mut(reverse_links));
    header.seal(&mut file);
    progress(100);
    file
}

/// The size of the table for `pit` to within a few percent, from a sample of its profiles.
pub fn estimate_size(pit: Pit) -> u64 {
    const SAMPLES: u64 = 20_000;
    // A prime stride visits codes with no pattern in any column.
    const STRIDE: u64 = 2_654_435_761;
    let codes = (0..SAMPLES).map(|index| (index * STRIDE % pit.gap_free_profiles()) as u32);
    let sample: Vec<Profile> = codes.filter_map(|code| Profile::from_code(pit, code)).collect();
    let transitions = Piece::ALL.map(|piece| {
        let legal =
            |placement: &Placement| sample.iter().flat_map(|p| placement.drop_on(p)).count();
        let found: usize = Placement::all(pit, piece).iter().map(legal).sum();
        found as u64 * pit.resting_profiles() / sample.len() as u64
    });
    Header::new(pit, transitions).file_size()
}

/// Every transition, with profiles still numbered in the order of their codes.
struct Draft {
    pit: Pit,
    codes: Vec<u32>,
    blocks: Vec<Block>,
}

/// The transitions of [`BLOCK`] consecutive profiles.
struct Block {
    rows: Vec<Row>,
    drops: Vec<(Link, Aim)>,
}

impl Draft {
    fn new(pit: Pit, progress: &(dyn Fn(usize, usize) + Sync)) -> Self {
        let codes: Vec<u32> = (0..pit.gap_free_profiles() as u32)
            .into_par_iter()
            .filter(|&code| Profile::from_code(pit, code).is_some())
            .collect();
        let index_of_code = inverse(&codes, pit.gap_free_profiles() as usize);
        let placements = Piece::ALL.map(|piece| Placement::all(pit, piece));
        let done = AtomicUsize::new(0);
        let blocks = codes.par_chunks(BLOCK).map(|chunk| {
            let profiles = chunk.iter().filter_map(|&code| Profile::from_code(pit, code));
            let block = Block::new(profiles, &placements, &index_of_code);
            progress(done.fetch_add(chunk.len(), Ordering::Relaxed), codes.len());
            block
        });
        Self { pit, blocks: blocks.collect(), codes }
    }

    fn row(&self, index: usize) -> &Row {
        &self.blocks[index / BLOCK].rows[index % BLOCK]
    }

    fn drops(&self, index: usize, piece: Piece) -> &[(Link, Aim)] {
        &self.blocks[index / BLOCK].drops[self.row(index).links(piece)]
    }

    fn counts(&self) -> [u64; 7] {
        let rows = || self.blocks.iter().flat_map(|block| &block.rows);
        Piece::ALL.map(|piece| rows().map(|row| row.links(piece).len() as u64).sum())
    }

    /// For each profile, in fixed point: the chance of surviving [`SURVIVAL_HORIZON`] random
    /// pieces for a perfect player who sees one piece at a time.
    fn survivability(&self) -> Vec<u32> {
        let mut chances = vec![u32::MAX / 7; self.codes.len()];
        for _ in 0..SURVIVAL_HORIZON {
            let chance = |(link, _): &(Link, Aim)| chances[link.state() as usize];
            let best =
                |index, piece| self.drops(index, piece).iter().map(chance).max().unwrap_or(0);
            let mean = |index| Piece::ALL.iter().map(|&piece| best(index, piece)).sum::<u32>() / 7;
            chances = (0..self.codes.len()).into_par_iter().map(mean).collect();
        }
        chances
    }

    /// The draft's profiles in the order of their final numbers: by band, most survivable first.
    fn numbering(&self, survival: &[u32]) -> Vec<u32> {
        let key = |(index, &code): (usize, &u32)| {
            let cells = Profile::from_code(self.pit, code).map_or(0, |profile| profile.cells());
            let (residue, cells) = band_key(self.pit, cells);
            (residue as u8, cells as u8, Reverse(survival[index]), index as u32)
        };
        let mut keys: Vec<_> = self.codes.par_iter().enumerate().map(key).collect();
        keys.par_sort_unstable();
        keys.iter().map(|&(.., index)| index).collect()
    }

    /// Writes each state's transitions for each piece, the most survivable result first.
    fn write_forward(
        &self,
        order: &[u32],
        survival: &[u32],
        rows: &mut [Row],
        mut links: &mut [Link],
        mut aims: &mut [Aim],
    ) {
        let mut first = 0u32;
        let mut shares = Vec::new();
        for (indices, rows) in order.chunks(BLOCK).zip(rows.chunks_mut(BLOCK)) {
            let block_start = first;
            for (&index, row) in indices.iter().zip(rows) {
                *row = Row { first: first.to_le_bytes(), ..*self.row(index as usize) };
                first += u32::from(row.bounds[7]);
            }
            let share = ..(first - block_start) as usize;
            let share = links.split_off_mut(share).zip(aims.split_off_mut(share));
            shares.push((indices, share.expect("the sections hold every transition")));
        }

        let state_of_index = inverse(order, order.len());
        shares.into_par_iter().for_each(|(indices, (links, aims))| {
            let mut drops = Vec::with_capacity(links.len());
            for &index in indices {
                for piece in Piece::ALL {
                    let start = drops.len();
                    drops.extend_from_slice(self.drops(index as usize, piece));
                    drops[start..].sort_unstable_by_key(|&(link, aim)| {
                        (Reverse(survival[link.state() as usize]), aim)
                    });
                }
            }
            for (slot, (link, aim)) in drops.into_iter().enumerate() {
                links[slot] = Link::to(state_of_index[link.state() as usize]);
                aims[slot] = aim;
            }
        });
    }
}

impl Block {
    fn new(
        profiles: impl Iterator<Item = Profile>,
        placements: &[Vec<Placement>; 7],
        index_of_code: &[u32],
    ) -> Self {
        let (mut rows, mut drops) = (Vec::with_capacity(BLOCK), Vec::new());
        for profile in profiles {
            let first = drops.len();
            let mut row = Row { first: (first as u32).to_le_bytes(), ..Row::zeroed() };
            for (placements, bound) in placements.iter().zip(&mut row.bounds[1..]) {
                drops.extend(placements.iter().filter_map(|placement| {
                    let next = index_of_code[placement.drop_on(&profile)?.0.code() as usize];
                    Some((Link::to(next), Aim::new(placement.rotation, placement.left)))
                }));
                // The widest pit has 162 placements in all.
                *bound = (drops.len() - first) as u8;
            }
            rows.push(row);
        }
        drops.shrink_to_fit();
        Self { rows, drops }
    }
}

/// Where each value stands in `values`.
fn inverse(values: &[u32], limit: usize) -> Vec<u32> {
    let mut places = vec![0; limit];
    for (place, &value) in (0..).zip(values) {
        places[value as usize] = place;
    }
    places
}

/// Sorts the transitions by where they lead, with the reverse rows' bounds as the counters.
///
/// A placement reaches a given profile from at most one other, since only one number of cleared
/// rows leaves that other with an empty column. So these counts fit a byte as the forward ones do.
fn write_reverse(rows: &[Row], links: &[Link], reverse_rows: &mut [Row], reverse: &mut [Link]) {
    let for_each_transition = |visit: &mut dyn FnMut(State, usize, usize)| {
        for (from, row) in (0..).zip(rows) {
            for piece in Piece::ALL {
                for link in &links[row.links(piece)] {
                    visit(from, piece as usize + 1, link.state() as usize);
                }
            }
        }
    };
    for_each_transition(&mut |_, bound, to| reverse_rows[to].bounds[bound] += 1);

    // Each piece's upper bound starts at its lower one, and rises as its links are written.
    let mut first = 0u32;
    for row in reverse_rows.iter_mut() {
        row.first = first.to_le_bytes();
        let mut total = 0;
        for bound in &mut row.bounds {
            (*bound, total) = (total, total + *bound);
        }
        first += u32::from(total);
    }
    for_each_transition(&mut |from, bound, to| {
        let row = &mut reverse_rows[to];
        let slot = u32::from_le_bytes(row.first) as usize + usize::from(row.bounds[bound]);
        reverse[slot] = Link::to(from);
        row.bounds[bound] += 1;
    });
}
