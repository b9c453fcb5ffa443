//! Test data in the problem package format of Kattis and DOMjudge: a case to a file, the first as the sample.

use std::{fmt::Display, fs, io, path::PathBuf};

use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
    interrupt,
};

pub struct Package {
    data: PathBuf,
    /// How many cases may come, and how many have.
    planned: usize,
    written: usize,
}

impl Package {
    pub fn create(folder: PathBuf, planned: usize) -> Result<Self> {
        let data = folder.join("data");
        for group in ["sample", "secret"].map(|name| data.join(name)) {
            let listed = fs::create_dir_all(&group).and_then(|()| fs::read_dir(&group));
            // Old cases would be overwritten, or judged with the new.
            if listed.map_err(|error| Failure::writing(&group, &error))?.next().is_some() {
                let failure =
                    Failure::new(Exit::File, format_args!("{} is not empty", group.display()));
                return Err(failure.help("empty it, or name another folder"));
            }
        }
        Ok(Self { data, planned, written: 0 })
    }

    pub fn add(&mut self, input: io::Result<Vec<u8>>, answer: impl Display) -> Result {
        self.written += 1;
        let group = if self.written == 1 && self.planned > 1 { "sample" } else { "secret" };
        // Judges take files in the order of their names.
        let digits = self.planned.to_string().len().clamp(3, 9);
        let files = ["ans", "in"]
            .map(|ending| self.data.join(format!("{group}/{:0digits$}.{ending}", self.written)));
        interrupt::uninterrupted(|| {
            let written = fs::write(&files[0], format!("{answer}\n"))
                .and_then(|()| fs::write(&files[1], input?));
            written.map_err(|error| {
                files.iter().for_each(|file| drop(fs::remove_file(file)));
                Failure::writing(&files[1], &error)
            })
        })
    }

    pub fn finish(self) -> Result {
        console::print(format!(
            "Wrote {} .in and .ans pairs under {}\n",
            self.written,
            self.data.display()
        ))
    }
}
