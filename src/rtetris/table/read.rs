//! A table's sections, read in place.

use bytemuck::cast_slice;

use super::{
    format::{BadEntry, Header, HotId, Routes},
    ring::{Graph, Ring},
};
use crate::rtetris::{Pit, Profile};

/// The rings follow from the pit, so they are not stored.
pub struct Rings {
    full: Ring,
    hot: Ring,
}

impl Rings {
    pub fn new(pit: Pit) -> Self {
        Self { full: Ring::full(pit), hot: Ring::hot(pit) }
    }
}

#[derive(Clone, Copy)]
pub struct View<'t> {
    pub pit: Pit,
    /// Every legal move.
    pub full: Graph<'t>,
    /// Those from one hot profile to another.
    pub hot: Graph<'t>,
    pub hot_codes: &'t [[u8; 4]],
    pub routes: &'t [Routes],
}

impl<'t> View<'t> {
    /// `header` must be the one that [`Header::read`] found in `file`, of the current version.
    pub fn new(file: &'t [u8], header: &Header, rings: &'t Rings) -> Self {
        let [masks @ .., hot_codes, routes] = header.sections.map(|section| &file[section.range()]);
        let [departures, arrivals, hot_departures, hot_arrivals] =
            masks.map(|section| section.as_chunks().0);
        Self {
            pit: rings.full.pit,
            full: Graph { ring: &rings.full, sections: [departures, arrivals] },
            hot: Graph { ring: &rings.hot, sections: [hot_departures, hot_arrivals] },
            hot_codes: hot_codes.as_chunks().0,
            routes: cast_slice(routes),
        }
    }

    pub fn id_of(&self, class: usize, hot_slot: usize) -> HotId {
        (class * self.hot.ring.slots + hot_slot) as HotId
    }

    pub fn slot_of(&self, id: HotId) -> usize {
        id as usize & (self.hot.ring.slots - 1)
    }

    pub fn hot_code(&self, id: HotId) -> Result<u32, BadEntry> {
        self.hot_codes.get(id as usize).map(|&code| u32::from_le_bytes(code)).ok_or(BadEntry)
    }

    pub fn hot_profile(&self, id: HotId) -> Result<Profile, BadEntry> {
        Profile::from_code(self.pit, self.hot_code(id)?).ok_or(BadEntry)
    }

    /// There is none if another profile has taken its slot.
    pub fn hot_id(&self, profile: &Profile) -> Option<HotId> {
        let id = self.id_of(profile.class(), self.hot.ring.slot(profile));
        (self.hot_code(id).ok() == Some(profile.code())).then_some(id)
    }
}
