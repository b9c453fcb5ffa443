//! The tuned methods, for boards of up to 16 rows and five colours, under rules like the contest's.

pub mod beam;
mod job;
pub mod kernel;
mod polish;
mod position;
mod runner;
mod saturation;
mod search;
mod shared;
mod trail;

pub use self::{job::saturates, position::Scorer, runner::Runners};
