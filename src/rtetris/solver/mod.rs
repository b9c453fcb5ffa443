//! The best play of a hand, by look-ups in a [`Table`]. `docs/rtetris-solver.md` has the method.

mod alive;
mod bridge;
mod course;
mod endings;
mod goals;
mod naming;
mod openings;
mod owned;
mod prover;
mod review;
mod solve;
mod sweep;
mod walk;

pub use self::{
    alive::Layer,
    owned::OwnedSolver,
    solve::{Method, Solver},
};
