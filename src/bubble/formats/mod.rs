//! Games as text: read as people save them, written as the contest does, and described in words.

mod describe;
mod game_id;
#[cfg(feature = "picture")]
pub mod picture;
mod read;
mod write;

pub use self::{
    describe::describe,
    read::{Format, Layout, Reader, is_game_id},
    write::{WriteError, Writer},
};
