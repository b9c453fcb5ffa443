//! Generates the 6x7 Rtetris table that the library embeds.

use std::{env, fs, io, path::PathBuf};

// The generator and the little it depends on, at the paths they have in the library.
#[allow(dead_code)]
#[path = "src/rtetris"]
mod rtetris {
    pub mod piece;
    pub mod pit;
    pub mod table {
        pub mod format;
        pub mod generate;
        pub mod geometry;
        pub mod hot;
        pub mod ring;
        pub mod survival;
    }
}

fn main() -> io::Result<()> {
    // Cargo also reruns this script whenever a module above changes, as that rebuilds it.
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    let table = rtetris::table::generate::generate(rtetris::pit::Pit::CONTEST, &|_| {});
    fs::write(PathBuf::from(folder).join("contest-table.bin"), table)
}
