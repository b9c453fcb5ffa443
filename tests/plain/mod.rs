//! Both games on plain grids, solved by brute force. Nothing here uses the crate.

pub mod bubble;
pub mod rtetris;
