//! An exact search and a beam for any board under any rules. `docs/general.md` has the methods.

mod beam;
mod cells;
mod hunt;
mod job;
mod pool;
mod position;
mod rating;
mod search;
mod spelling;
mod worth;

pub use self::{job::solve, spelling::play_anyhow};
