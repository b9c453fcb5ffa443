//! The library, held to plain versions of the rules.

#[cfg(feature = "picture")]
#[path = "../drawn/mod.rs"]
mod drawn;
#[path = "../plain/mod.rs"]
mod plain;
#[path = "../seeded/mod.rs"]
mod seeded;

mod any_rules;
mod bubble_input;
mod bubble_limits;
mod bubble_solver;
mod bubble_support;
mod damaged_tables;
#[cfg(feature = "deal")]
mod dealt_hands;
mod elimination;
#[cfg(feature = "record")]
mod records;
mod review;
mod rtetris_input;
mod rtetris_solver;
mod saved_forms;
#[cfg(feature = "picture")]
mod screenshots;
mod session;
mod table;
