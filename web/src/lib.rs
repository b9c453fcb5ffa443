//! The library, as the page's workers call it. Cases come in as text, and views go out as plain
//! objects, whose TypeScript types are generated from the ones here.

mod board;
mod contest;
mod hand;
mod problem;
mod rating;
mod record;
mod review;
mod table;
