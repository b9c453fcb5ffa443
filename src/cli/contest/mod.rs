//! The two contest problems as a judge sees them, for `check` and for packages.

mod dealt;
mod games;
mod positions;
pub mod traps;

pub use self::{
    dealt::{Dealt, cases_of},
    games::{Bubble, Contest, MOST_COLUMNS, MOST_PIECES, MOST_ROWS, Rtetris, in_contest},
    positions::PositionCounter,
};
