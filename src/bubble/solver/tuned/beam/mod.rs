//! A beam search: good plays quickly, with no proof.
//!
//! Positions compete only with those that have as many bubbles left, so that breaking a large
//! group early does not look like progress.

mod family;
mod features;
mod forecast;
mod guide;
mod history;
mod lineage;
mod moves;
mod network;
mod plan;
mod pool;
mod rater;
mod rounds;
mod run;
mod schedule;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "train"))]
pub mod train;
mod width;

pub use self::{guide::colours_to_save, plan::Plan, rounds::Rounds, width::Beam};

/// An odd multiplier for hashes.
const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
