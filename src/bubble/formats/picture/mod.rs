//! Reads a board from a screenshot, with no template of any game. `docs/screenshots.md` has the method.
//!
//! ```
//! use dropsolve::bubble::formats::picture::{self, Framing};
//!
//! let file = std::fs::File::open("samples/screenshot.png")?;
//! let board = picture::read(file, Framing::default())?.board;
//! assert_eq!((board.rows(), board.columns()), (6, 8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod artwork;
mod audit;
mod bitmap;
mod cells;
mod decode;
mod edges;
mod error;
mod framing;
mod heap;
mod kinds;
mod lattice;
mod look;
mod mask;
mod names;
mod paint;
mod palette;
mod patches;
mod pitch;
mod plausibility;
mod read;
mod reading;
mod rgb;
mod search;
mod side;
mod sky;
mod stacks;
mod sums;
mod survey;

#[cfg(feature = "record")]
pub(crate) use self::decode::is_picture;
pub use self::{
    artwork::{Artwork, Sprite},
    error::{Doubt, MAX_PIXELS, PictureError, Screenshot},
    framing::{Area, Framing, FramingError, Size},
    read::read,
};
