//! One file for each subcommand.

pub mod bubble;
pub mod check;
pub mod deal;
pub mod dump;
pub mod generate;
pub mod manual;
pub mod pieces;
pub mod play;
pub mod replay;
pub mod review;
pub mod rtetris;
pub mod verify;
