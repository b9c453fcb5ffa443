//! Plays as JSON records, and their replay by the plain rules. `docs/records.md` has the format.
//!
//! ```
//! use dropsolve::{bubble::game::Outcome, record::{Reader, Verdict}};
//!
//! let text = r#"{"game":"bubble","board":["00"],"moves":[{"row":1,"column":1}]}"#;
//! let record = Reader::new(text.as_bytes()).next().unwrap()?;
//! assert_eq!(record.check()?.verdict, Ok(Verdict::Finished(Outcome::Points(2))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod asked;
mod bubble;
mod field;
mod read;
mod review;
mod rtetris;
mod schema;
mod verdict;

pub use self::{
    asked::Asked,
    read::{Reader, RecordError},
    schema::Record,
    verdict::{BadRecord, Checked, Fault, Mismatch, MoveFault, Played, Verdict},
};
