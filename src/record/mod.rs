//! Plays as JSON records, and their replay by the plain rules. `docs/records.md` has the format.
//!
//! ```
//! use dropsolve::record::Reader;
//!
//! let text = r#"{"game":"bubble","board":["00"],"moves":[{"row":1,"column":1}]}"#;
//! let record = Reader::new(text.as_bytes()).next().unwrap()?;
//! assert_eq!(record.replay()?.verdict, Ok("scores 2".to_owned()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bubble;
mod field;
mod read;
mod replay;
mod rtetris;
mod schema;

pub use self::{
    read::{Reader, RecordError},
    replay::{BadField, Play, Replay},
    schema::Record,
};
