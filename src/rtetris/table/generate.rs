//! Builds the bytes of a table. `build.rs` includes this module too.
//!
//! The result depends on the pit alone: all arithmetic is on integers and every sort is total.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::cast_slice;
use rayon::prelude::*;

use super::{
    format::{Header, Section, VERSION},
    hot,
    ring::{Graph, Ring, TurnWriter},
};
use crate::rtetris::pit::Pit;

/// Generates the table for `pit`, reporting the percentage done as it goes.
pub fn generate(pit: Pit, progress: &(dyn Fn(u8) + Sync)) -> Vec<u8> {
    let full_ring = Ring::full(pit);
    let hot_ring = Ring::hot(pit);
    let mut header = Header::new(VERSION, pit, [0; 7]);
    let mut file = vec![0; header.file_size() as usize];
    let [departures, arrivals, hot_departures, hot_arrivals, hot_codes, routes] = file
        .get_disjoint_mut(header.sections.map(Section::range))
        .expect("sections lie apart, inside the file");

    let writers = TurnWriter::all(&full_ring, [departures, arrivals]);
    let done = AtomicUsize::new(0);
    writers.into_par_iter().with_max_len(1).for_each(|mut writer| {
        writer.add_all(|placement, profile| placement.drop_on(profile).is_some());
        progress((done.fetch_add(1, Relaxed) * 10 / pit.width()) as u8);
    });
    let full =
        Graph { ring: &full_ring, sections: [departures.as_chunks().0, arrivals.as_chunks().0] };

    let codes = hot::choose_profiles(full, &hot_ring);
    hot_codes
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(&codes)
        .for_each(|(bytes, code)| *bytes = code.to_le_bytes());
    hot::write_moves(full, &hot_ring, &codes, [hot_departures, hot_arrivals]);
    let hot = Graph {
        ring: &hot_ring,
        sections: [hot_departures.as_chunks().0, hot_arrivals.as_chunks().0],
    };
    routes.copy_from_slice(cast_slice(&hot::routes(hot)));

    header.transitions = full.counts(0);
    header.seal(&mut file);
    progress(100);
    file
}
