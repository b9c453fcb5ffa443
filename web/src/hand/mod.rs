//! Rtetris.

mod play;
pub mod setup;
mod view;
