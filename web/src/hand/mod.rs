//! Rtetris.

mod play;
mod setup;
mod view;
