//! The best play of a [`Game`](super::game::Game), under any rules. `docs/bubble-solver.md` has the
//! methods.

mod elimination;
mod engine;
mod general;
mod helpers;
mod hints;
mod incumbent;
mod monitor;
mod request;
mod review;
mod solution;
mod solve;
mod stop;
pub(super) mod tuned;
mod work;

pub use self::{
    monitor::Monitor,
    review::Play,
    solution::{Method, Solution, Stats},
    solve::Solver,
    stop::TimeLimit,
    tuned::kernel::{InstructionSet, UnavailableKernel},
};
