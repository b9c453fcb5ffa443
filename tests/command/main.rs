//! The command, run as users run it.

#[path = "../seeded/mod.rs"]
mod seeded;

mod answers;
mod arguments;
mod bad_input;
mod deal;
mod dump;
mod pictures;
#[cfg(unix)]
mod processes;
#[cfg(unix)]
mod readme;
#[cfg(unix)]
mod released;
mod replay;
mod sandbox;
mod tables;
