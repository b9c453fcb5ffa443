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
mod bitmap;
mod cells;
mod decode;
mod edges;
mod error;
mod framing;
mod kinds;
mod lattice;
mod lens;
mod look;
mod names;
mod outskirts;
mod palette;
mod pitch;
mod read;
mod reading;
mod rgb;
mod search;
mod stacks;
mod sums;

#[cfg(feature = "record")]
#[cfg(feature = "record")]
pub(crate) use self::decode::is_picture;
pub use self::{
    artwork::{Artwork, Sprite},
    error::{Doubt, MAX_PIXELS, PictureError, Screenshot},
    framing::{Area, Framing, FramingError, Size},
    read::read,
};
