//! Owns the memory that searches reuse from board to board, and shares it and the threads out.

mod lane;
mod must_clear;
mod queue;
mod resources;
mod side_by_side;
mod task;

pub use self::{
    lane::{Attempt, HeadStart, Lane, Settings},
    queue::Queue,
    resources::Engine,
    side_by_side::Receiver,
    task::{BestPlay, Task},
};
