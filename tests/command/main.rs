//! The command, run as users run it.

#[path = "../drawn/mod.rs"]
mod drawn;
#[path = "../seeded/mod.rs"]
mod seeded;

mod answers;
mod arguments;
mod bad_input;
#[cfg(unix)]
mod check;
mod deal;
mod dump;
mod games;
mod package;
mod pasted;
mod pictures;
mod pieces;
#[cfg(unix)]
mod processes;
#[cfg(unix)]
mod readme;
mod replay;
mod resume;
mod review;
mod sandbox;
mod screenshots;
mod tables;
#[cfg(target_os = "linux")]
mod terminal;
mod unasked;
