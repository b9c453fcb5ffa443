//! Bubble Breaker and its family.

mod open;
mod play;
mod rules;
pub mod search;
mod setup;
mod view;
