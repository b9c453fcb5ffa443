//! Chooses the hot profiles, which good play visits, and the two best moves from each.
//!
//! They only make the solver fast: any choice of profiles and of legal moves would be right.

use std::{array, cmp::Reverse};

use rayon::prelude::*;

use super::{
    format::{HotId, HotSlot, NO_CODE, NO_SLOT, Routes},
    ring::{Graph, Ring, Turn, TurnWriter},
    survival::{CERTAIN, HORIZON, survivability},
};
use crate::rtetris::{piece::Piece, pit::Profile};

/// For each hot slot, the code of the most survivable profile that falls on it.
pub fn choose_profiles(full: Graph<'_>, hot: &Ring) -> Vec<u32> {
    let choose = |(class, chances): (usize, Vec<u32>)| {
        let mut owners = vec![(0, Reverse(usize::MAX), NO_CODE); hot.slots];
        hot.pit.for_each_in_class(class, |profile| {
            // Play starts in the empty pit and may have to end low, however unsafe those are.
            let chance =
                if profile.cells() == class { CERTAIN } else { chances[full.ring.slot(profile)] };
            let owner = &mut owners[hot.slot(profile)];
            if (chance, Reverse(profile.cells())) > (owner.0, owner.1) {
                *owner = (chance, Reverse(profile.cells()), profile.code());
            }
        });
        owners.into_iter().map(|(.., code)| code)
    };
    survivability(full, HORIZON).into_par_iter().enumerate().flat_map_iter(choose).collect()
}

/// Writes the legal moves that lead from one hot profile to another.
pub fn write_moves(full: Graph<'_>, hot: &Ring, codes: &[u32], sections: [&mut [u8]; 2]) {
    let full_slots: Vec<_> = codes
        .par_iter()
        .map(|&code| Profile::from_code(hot.pit, code).map(|profile| full.ring.slot(&profile)))
        .collect();
    TurnWriter::all(hot, sections).into_par_iter().for_each(|mut writer| {
        let turn = writer.turn;
        let [sources, targets] = [turn.class, turn.next_class(hot.pit)]
            .map(|class| &full_slots[class * hot.slots..][..hot.slots]);
        for (from, full_slot) in sources.iter().enumerate() {
            for (placement, to) in full_slot.iter().flat_map(|&slot| full.moves_from(turn, slot)) {
                if targets[hot.after(from, hot.shifts(turn)[placement])] == Some(to) {
                    writer.add(placement, from);
                }
            }
        }
    });
}

/// For each hot profile and piece, the two hot profiles that it is best to go to.
pub fn routes(hot: Graph<'_>) -> Vec<Routes> {
    let pit = hot.ring.pit;
    let slots = hot.ring.slots;
    let successors: Vec<[Vec<HotId>; 7]> = (0..pit.width() * slots)
        .into_par_iter()
        .map(|id| {
            Piece::ALL.map(|piece| {
                let turn = Turn { class: id / slots, piece };
                let moves = hot.moves_from(turn, id % slots);
                moves.map(|(_, slot)| (turn.next_class(pit) * slots + slot) as HotId).collect()
            })
        })
        .collect();
    let ratings = foresighted_chances(&successors);
    let best_two = |mut ids: Vec<HotId>| {
        ids.sort_by_key(|&id| (Reverse(ratings[id as usize]), id));
        ids.dedup();
        [0, 1].map(|rank| {
            ids.get(rank).map_or(NO_SLOT, |&id| (id as usize % slots) as HotSlot).to_le_bytes()
        })
    };
    let routes = |mut by_piece: [Vec<HotId>; 7]| {
        array::from_fn(|piece| {
            best_two(by_piece.get_mut(piece).map(std::mem::take).unwrap_or_default())
        })
    };
    successors.into_par_iter().map(routes).collect()
}

/// As [`survivability`], among hot profiles, for a player who also sees the piece after the next:
/// the walk can take moves back, which is much like seeing ahead.
fn foresighted_chances(successors: &[[Vec<HotId>; 7]]) -> Vec<u32> {
    // By the piece that comes next.
    let mut chances = vec![[CERTAIN; 7]; successors.len()];
    for _ in 0..HORIZON {
        let of_piece = |ids: &Vec<HotId>| {
            let higher = |best: [u32; 7], &id: &HotId| {
                array::from_fn(|next| best[next].max(chances[id as usize][next]))
            };
            ids.iter().fold([0; 7], higher).iter().sum::<u32>() / 7
        };
        chances = successors.par_iter().map(|by_piece| by_piece.each_ref().map(of_piece)).collect();
    }
    chances.iter().map(|by_piece| by_piece.iter().sum()).collect()
}
