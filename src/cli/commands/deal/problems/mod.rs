//! What a package has besides its dealt cases. Each game's folder holds its texts.

mod bubble;
mod problem;
mod rtetris;
mod sources;

pub use self::{bubble::BubbleProblem, problem::Problem};
